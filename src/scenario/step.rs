//! Reads one `[[step]]` against the warehouse as it is. The same reader checks a whole scenario
//! beforehand, against an empty one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::rows::{Inline, file_options};
use super::syntax::to_toml;
use super::{Action, Expectation, Labels};
use crate::data::words::{nearest, quoted};
use crate::data::{Field, Selection, Unfit};
use crate::engine::report::Query;
use crate::engine::store::{ActivationOptions, WriteCall};
use crate::engine::transfer::Run;
use crate::engine::{RequestId, Status, Warehouse};
use crate::language::calendar::Date;
use crate::model::{Dtp, Model, Node, Object, Problems, Section, read_assignments, read_selection};

/// Each verb with its caption on the timeline.
const VERBS: [(&str, &str); 21] = [
    ("load", "Load"),
    ("run", "Run"),
    ("activate", "Activate"),
    ("expect", "Check"),
    ("correct", "Correct"),
    ("run_error_dtp", "Error DTP"),
    ("set_status", "Set status"),
    ("change", "Change"),
    ("insert", "Insert"),
    ("update", "Update"),
    ("modify", "Modify"),
    ("read", "Read"),
    ("delete", "Delete rows"),
    ("delete_request", "Delete request"),
    ("compress", "Compress"),
    ("edit", "Edit PSA"),
    ("empty", "Empty"),
    ("clean_up", "Clean up"),
    ("query", "Query"),
    ("create_adso", "Create ADSO"),
    ("change_run", "Change run"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Green,
    Red,
    Refused,
}

impl Outcome {
    pub const CHOICES: crate::model::Choices<Outcome> =
        &[("green", Self::Green), ("red", Self::Red), ("refused", Self::Refused)];

    pub fn name(self) -> &'static str {
        crate::model::name_of(Self::CHOICES, self)
    }
}

pub struct Step {
    /// Missing if a problem was reported.
    pub action: Option<Action>,
    pub outcome: Option<Outcome>,
    pub label: Option<String>,
}

fn verbs() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    VERBS.iter().chain(&super::time_steps::VERBS)
}

/// A step's verb, and what it applies to.
pub fn verb(step: &Node) -> (&'static str, &str) {
    verbs().find_map(|(verb, _)| Some((*verb, step.get(verb)?.scalar().unwrap_or_default()))).unwrap_or_default()
}

pub fn caption(verb: &str) -> &'static str {
    verbs().find(|known| known.0 == verb).map_or("", |known| known.1)
}

pub struct StepReader<'a> {
    pub warehouse: &'a Warehouse,
    pub labels: &'a Labels,
    /// In the check beforehand no request has been made yet.
    pub rehearsal: bool,
    pub problems: &'a Problems,
}

impl<'a> StepReader<'a> {
    pub(super) fn model(&self) -> &'a Model {
        self.warehouse.model()
    }

    pub fn read(&self, node: &'a Node) -> Step {
        let mut step = Step { action: None, outcome: None, label: None };
        let Some((verb, section)) =
            Section::new("a step", node, self.problems).and_then(|section| self.find_verb(section))
        else {
            return step;
        };
        section.text("say");
        step.outcome = section.optional_choice("outcome", Outcome::CHOICES);
        if matches!(verb, "load" | "run" | "run_error_dtp" | "activate" | "compress") {
            step.label = section.text("as").map(String::from);
        }
        let subject = section.get(verb).unwrap_or(node);
        step.action = self.action(verb, subject, section.text_of(subject).unwrap_or_default(), &section);
        section.finish();
        step
    }

    fn find_verb(&self, mut section: Section<'a>) -> Option<(&'static str, Section<'a>)> {
        let (node, all) = (section.node, || verbs().map(|verb| verb.0));
        let mut verbs = all().filter(|verb| node.get(verb).is_some());
        match (verbs.next(), verbs.next()) {
            (Some(verb), None) => {
                section.title = format!("the `{verb}` step");
                return Some((verb, section));
            }
            (Some(verb), Some(second)) => {
                self.problems.add(
                    &section.place(second),
                    format!("this step has two verbs, `{verb}` and `{second}`"),
                    "Start each with its own [[step]].",
                );
            }
            _ => {
                let keys = node
                    .entries()
                    .iter()
                    .filter(|(key, _)| !["say", "as", "outcome", "rows", "where", "set", "to"].contains(&key.as_str()));
                let near = keys.filter_map(|(key, node)| Some((key, node, nearest(key, all())?))).next();
                match near {
                    Some((key, node, near)) => self.problems.add(
                        &node.key(),
                        format!("a step has an unknown key {}", quoted(key)),
                        format!("Did you mean `{near}`?"),
                    ),
                    None => self.problems.add(
                        node,
                        "this step has no verb",
                        format!("Add one of {}.", all().collect::<Vec<_>>().join(", ")),
                    ),
                }
            }
        }
        None
    }

    /// Asks for every key of the verb before giving up, so that none is reported as unknown.
    fn action(&self, verb: &str, node: &'a Node, name: &str, section: &Section<'a>) -> Option<Action> {
        let model = self.model();
        let object = || model.find(&model.objects, "DataSource or store", name, node, self.problems).cloned();
        let dtp = || model.find(&model.dtps, "DTP", name, node, self.problems).cloned();
        let conditions = || section.required("where", "{ FIELD = \"value\" }");
        match verb {
            "load" => self.load(object(), section),
            "run" => self.run(dtp(), section),
            "run_error_dtp" => Some(Action::Transfer(dtp()?, Run::Errors)),
            "activate" | "compress" => {
                let condense = verb == "compress" || section.flag("condense", true);
                let zero_elimination = verb == "compress" && section.flag("zero_elimination", false);
                let until = section.get("until").map(|until| self.request(section, until));
                let (object, options) = (
                    object()?,
                    ActivationOptions {
                        condense,
                        zero_elimination,
                        until: until.map_or(Some(None), |id| id.map(Some))?,
                    },
                );
                Some(if verb == "compress" {
                    Action::Compress(object, options)
                } else {
                    Action::Activate(object, options)
                })
            }
            "correct" => {
                let (conditions, values, dtp) = (conditions(), self.values(section), dtp()?);
                let selection =
                    self.selection(conditions?, &self.warehouse.error_fields(&dtp), &format!("{name}.errors"));
                Some(Action::Correct(
                    dtp.clone(),
                    selection,
                    read_assignments(values?, &dtp.source.fields, &dtp.source.name, self.problems),
                ))
            }
            "edit" => {
                let (conditions, values, object) = (conditions(), self.values(section), object()?);
                let selection = self.selection(conditions?, &self.warehouse.fields_with_technical_key(&object), name);
                Some(Action::Edit(
                    object.clone(),
                    selection,
                    read_assignments(values?, &object.fields, name, self.problems),
                ))
            }
            "delete" => {
                let (conditions, object) = (conditions(), object()?);
                let by_request = object.kind.inbound_table().is_some() && !object.kind.has_changelog();
                let fields = if by_request {
                    self.warehouse.fields_with_technical_key(&object)
                } else {
                    object.own_fields().into()
                };
                Some(Action::DeleteRows(object, self.selection(conditions?, &fields, name)))
            }
            "set_status" => {
                let status = section
                    .required("to", "\"green\"")
                    .and(section.optional_choice("to", &[("green", Status::Green), ("red", Status::Red)]));
                Some(Action::SetStatus(self.request(section, node)?, status?))
            }
            "delete_request" => Some(Action::DeleteRequest(self.request(section, node)?)),
            "change_run" => Some(Action::ChangeRun(object()?)),
            "empty" => Some(Action::Empty(object()?)),
            "clean_up" => {
                let keep = section.number("keep", 0..=1_000_000).unwrap_or(0);
                Some(Action::CleanUp(object()?, keep))
            }
            "insert" | "update" | "modify" => {
                let (rows, object) = (section.required("rows", "\"\"\" a header line and rows \"\"\""), object()?);
                let call = [("insert", WriteCall::Insert), ("update", WriteCall::Update)]
                    .iter()
                    .find(|call| call.0 == verb)
                    .map_or(WriteCall::Modify, |call| call.1);
                let source =
                    Inline::read(section, rows?, model, name, object.own_fields())?.into_source(&object.fields);
                Some(Action::Write(object, call, source))
            }
            "read" => {
                let (limit, object) = (section.number("limit", 1..=1_000_000).unwrap_or(1000), object());
                let (columns, selection) =
                    self.projection(section, name, object.as_ref().map(|object| object.own_fields()))?;
                Some(Action::Read(object?, columns, selection, limit))
            }
            "query" => {
                let key_date = section.text("key_date").and_then(|text| {
                    let date = Date::parse(&text.replace('-', ""));
                    date.is_none().then(|| {
                        self.problems.add(
                            &section.place("key_date"),
                            format!("{} is not a date", quoted(text)),
                            "Write it as YYYY-MM-DD.",
                        )
                    });
                    date.map(Date::digits)
                });
                let (mut columns, filter) = self.projection(section, name, self.provider(name, node))?;
                if section.node.get("fields").is_none_or(|fields| fields.items().is_empty()) {
                    columns.truncate(model.offers[name].own_width);
                }
                Some(Action::Query(Query { provider: name.into(), columns, filter, key_date }))
            }
            "change" => self.change(section, name, node),
            "create_adso" => self.create_adso(section, name, node),
            "expect" => {
                Expectation::read(self, section, name, node).map(|expectation| Action::Expect(Box::new(expectation)))
            }
            _ => self.time_action(verb, node, name, section),
        }
    }

    fn values(&self, section: &Section<'a>) -> Option<&'a Node> {
        let values = section.required("set", "{ FIELD = \"value\" }")?;
        if values.value == crate::model::Value::Table(Vec::new()) {
            self.problems.add(values, "`set` changes nothing", "Give a field and its new value.");
        }
        Some(values)
    }

    fn load(&self, object: Option<Rc<Object>>, section: &Section<'a>) -> Option<Action> {
        match (section.get("rows"), section.get("file")) {
            (Some(rows), None) => {
                let object = object?;
                let delivered = if object.carries_mode() { &object.fields } else { object.own_fields() };
                let source =
                    Inline::read(section, rows, self.model(), &object.name, delivered)?.into_source(&object.fields);
                Some(Action::LoadRows(object, source))
            }
            (None, Some(file)) => {
                let options = file_options(section);
                Some(Action::LoadFile(object?, section.text_of(file)?.into(), options))
            }
            (None, None) if object.as_ref().is_some_and(|source| source.extractor.is_some()) => {
                Some(Action::Extract(object?, section.optional_choice("mode", &[("delta", true), ("full", false)])))
            }
            _ => {
                self.problems.add(
                    &section.place("load"),
                    "a load needs either `rows` or `file`",
                    "Give exactly one of them.",
                );
                None
            }
        }
    }

    fn run(&self, dtp: Option<Rc<Dtp>>, section: &Section<'a>) -> Option<Action> {
        let (without_data, repair, dtp) = (section.flag("without_data", false), section.get("repair"), dtp?);
        let run = match (without_data, repair) {
            (false, None) => Run::Normal,
            (true, None) => Run::WithoutData,
            (false, Some(filter)) => Run::Repair(self.selection(filter, &dtp.source.fields, &dtp.source.name)),
            (true, Some(filter)) => {
                self.problems.add(filter, "a repair cannot run without data", "Remove `repair` or `without_data`.");
                return None;
            }
        };
        Some(Action::Transfer(dtp, run))
    }

    fn provider(&self, name: &str, node: &Node) -> Option<&'a [Rc<Field>]> {
        let (model, fields) = (self.model(), self.warehouse.provider_fields(name));
        if fields.is_none() && !model.is_unsound(name) {
            let stores = model.objects.values().filter(|object| object.kind.is_provider()).map(|object| &object.name);
            self.problems.unknown(
                node,
                format!("there is no provider {}", quoted(name)),
                name,
                stores.chain(model.providers.keys()).map(String::as_str),
            );
        }
        fields
    }

    /// The `fields` (all, if left out) and the `where` of a read or a query.
    fn projection(
        &self,
        section: &Section<'a>,
        owner: &str,
        fields: Option<&[Rc<Field>]>,
    ) -> Option<(Vec<usize>, Selection)> {
        let (names, conditions, fields) = (section.names("fields"), section.get("where"), fields?);
        let selection = conditions.map(|node| self.selection(node, fields, owner)).unwrap_or_default();
        let column = |(name, node): &(&str, &Node)| {
            let column = fields.iter().position(|field| field.name == *name);
            if column.is_none() {
                self.problems.unknown(
                    node,
                    format!("{owner} has no field {name}"),
                    name,
                    fields.iter().map(|field| field.name.as_str()),
                );
            }
            column
        };
        Some((
            if names.is_empty() { (0..fields.len()).collect() } else { names.iter().filter_map(column).collect() },
            selection,
        ))
    }

    fn request(&self, section: &Section<'a>, node: &'a Node) -> Option<RequestId> {
        let name = section.text_of(node)?;
        match self.labels.resolve(name, self.warehouse) {
            Err((message, hint)) => self.problems.add(node, message, hint),
            Ok(Some(id @ 1..)) => return Some(id),
            Ok(_) if self.rehearsal => return Some(0),
            Ok(_) => self.problems.add(
                node,
                format!("there is no request {}", quoted(name)),
                "The step that would make it has not done so.",
            ),
        }
        None
    }

    /// A `where` can name a request by label, and a value that its field could not hold.
    pub fn selection(&self, node: &Node, fields: &[Rc<Field>], owner: &str) -> Selection {
        let read = |field: &Field, text: &str| -> Result<Vec<i64>, Unfit> {
            if field.name == "REQUEST" {
                let request = self.labels.resolve(text, self.warehouse).map_err(|_| Unfit::Request)?;
                return Ok(vec![request.map_or(-1, i64::from)]);
            }
            let can_hold_rejects = fields.iter().any(|field| field.name == "REQUEST");
            match field.parse(text) {
                Ok(value) => Ok(std::iter::once(value).chain(field.find_reject(text)).collect()),
                Err(_) if can_hold_rejects => Ok(vec![field.reject(text)]),
                Err(cause) => Err(cause),
            }
        };
        read_selection(node, fields, owner, self.problems, read)
    }

    fn change(&self, section: &Section<'a>, path: &str, node: &Node) -> Option<Action> {
        let to = section.required("to", "VALUE")?;
        let report = |hint| self.problems.add(node, format!("{} is no part of a model", quoted(path)), hint);
        let document = Model::changed_document(&self.model().document, path, to).map_err(report).ok()?;
        let value = Some(to_toml(to).to_string()).filter(|value| !value.contains('\n') && value.len() <= 200);
        let news = value.map_or("has a new definition".into(), |value| format!("is {value}"));
        let sentence = format!("From now on, {path} {news}. Earlier steps stay as they ran.");
        self.remodel(&document, node, path.split('.').nth(1).unwrap_or_default(), sentence)
    }

    fn create_adso(&self, section: &Section<'a>, name: &str, node: &Node) -> Option<Action> {
        let (model, kind, key) = (self.model(), section.get("type"), section.get("key"));
        let template = section.required("template", "\"DATASOURCE\"")?;
        let source = model.find(&model.objects, "DataSource", section.text_of(template)?, template, self.problems)?;
        let (transformation, dtp) = (format!("T_{name}"), format!("TO_{name}"));
        if let Some(taken) = [name, &transformation, &dtp].into_iter().find(|name| model.section_of(name).is_some()) {
            self.problems.add(node, format!("the name {taken} is taken"), "Choose another name for the ADSO.");
            return None;
        }
        let key = key.cloned().unwrap_or(Node::list::<Node>([]));
        let data = source
            .own_fields()
            .iter()
            .map(|field| field.name.as_str())
            .filter(|&name| key.items().iter().all(|key| key.scalar() != Some(name)));
        let kind = kind.cloned().unwrap_or(if key.items().is_empty() { "staging" } else { "standard" }.into());
        let adso = Node::table([
            ("type", kind),
            ("data", Node::list(data)),
            ("key", key.clone()),
            ("field_based", true.into()),
        ]);
        let ends = Node::table([("source", source.name.as_str().into()), ("target", name.into())]);
        let mut document = model.document.clone();
        document.set(&["adso", name], adso);
        document.set(&["transformation", &transformation], ends.clone());
        document.set(&["dtp", &dtp], ends);
        let sentence = format!(
            "{name} is made from the fields of {}, with the 1:1 transformation {transformation} and the DTP {dtp}.",
            source.name
        );
        self.remodel(&document, node, name, sentence)
    }

    /// Reports at this step what the change breaks elsewhere in the model.
    fn remodel(&self, document: &Node, node: &Node, subject: &str, sentence: String) -> Option<Action> {
        let (before, after) = (Problems::default(), Problems::default());
        let model = Model::read(document, Some(self.model()), &after);
        if after.count() > 0 {
            Model::read(&self.model().document, None, &before);
        }
        let known = before.into_vec();
        for mut problem in after.into_vec().into_iter().filter(|problem| !known.contains(problem)) {
            if problem.span.as_ref().map(|span| span.start) < node.span.as_ref().map(|span| span.start) {
                (problem.span, problem.message) =
                    (node.span.clone(), format!("after this change, {}", problem.message));
            }
            self.problems.push(problem);
        }
        Some(Action::Remodel(Rc::new(model), subject.into(), sentence))
    }
}
