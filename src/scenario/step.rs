//! Reads one `[[step]]` against the warehouse as it is. The same reader checks a whole scenario
//! beforehand, against an empty one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::rows::{Inline, file_options};
use super::verbs::find_verb;
use super::{Action, Expectation, Labels, Verb};
use crate::data::calendar::Date;
use crate::data::words::quoted;
use crate::data::{Field, Selection, Unfit};
use crate::engine::report::Query;
use crate::engine::store::{ActivationOptions, WriteCall};
use crate::engine::transfer::RunMode;
use crate::engine::{RequestId, Status, Warehouse};
use crate::model::{
    Diagnostic, Dtp, Model, Node, Object, Problems, Section, TableKind, TableName,
    read_assignments, read_selection,
};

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
        let Some((verb, section)) = Section::new("a step", node, self.problems).and_then(find_verb)
        else {
            return step;
        };
        section.text("say");
        step.outcome = section.optional_choice("outcome", Outcome::CHOICES);
        step.label = section.text("as").map(String::from);
        let subject = section.get(verb.keyword()).unwrap_or(node);
        step.action =
            self.action(verb, subject, section.text_of(subject).unwrap_or_default(), &section);
        section.finish();
        step
    }

    /// Asks for every key of the verb before giving up, so that none is reported as unknown.
    fn action(
        &self,
        verb: Verb,
        node: &'a Node,
        name: &str,
        section: &Section<'a>,
    ) -> Option<Action> {
        let model = self.model();
        let object = || {
            model.find(&model.objects, "DataSource or store", name, node, self.problems).cloned()
        };
        let dtp = || model.find(&model.dtps, "DTP", name, node, self.problems).cloned();
        let conditions = || self.conditions(section);
        match verb {
            Verb::Load => self.load(object(), section),
            Verb::Run => self.run(dtp(), section),
            Verb::RunErrorDtp => Some(Action::Transfer(dtp()?, RunMode::Errors)),
            Verb::Activate | Verb::Compress => {
                let condense = verb == Verb::Compress || section.flag("condense", true);
                let zero_elimination =
                    verb == Verb::Compress && section.flag("zero_elimination", false);
                let until = section.get("until").map(|until| self.request(section, until));
                let object = object()?;
                let until = match until {
                    Some(request) => Some(request?),
                    None => None,
                };
                let options = ActivationOptions { condense, zero_elimination, until };
                Some(if verb == Verb::Compress {
                    Action::Compress(object, options)
                } else {
                    Action::Activate(object, options)
                })
            }
            Verb::Correct => {
                let (conditions, values, dtp) = (conditions(), self.values(section), dtp()?);
                let selection = self.selection(
                    conditions?,
                    &self.warehouse.correction_fields(&dtp),
                    &TableName::new(name, TableKind::ErrorStack).to_string(),
                );
                Some(Action::Correct(
                    dtp.clone(),
                    selection,
                    read_assignments(values?, &dtp.source.fields, &dtp.source.name, self.problems),
                ))
            }
            Verb::Edit => {
                let (conditions, values, object) = (conditions(), self.values(section), object()?);
                let selection = self.selection(
                    conditions?,
                    &self.warehouse.fields_with_technical_key(&object),
                    name,
                );
                Some(Action::Edit(
                    object.clone(),
                    selection,
                    read_assignments(values?, &object.fields, name, self.problems),
                ))
            }
            Verb::Delete => {
                let (conditions, object) = (conditions(), object()?);
                let by_request =
                    object.kind.inbound_table().is_some() && !object.kind.has_changelog();
                let fields = if by_request {
                    self.warehouse.fields_with_technical_key(&object)
                } else {
                    object.own_fields().into()
                };
                Some(Action::DeleteRows(object, self.selection(conditions?, &fields, name)))
            }
            Verb::SetStatus => {
                let status = section.required("to", "\"green\"").and(
                    section
                        .optional_choice("to", &[("green", Status::Green), ("red", Status::Red)]),
                );
                Some(Action::SetStatus(self.request(section, node)?, status?))
            }
            Verb::DeleteRequest => Some(Action::DeleteRequest(self.request(section, node)?)),
            Verb::ChangeRun => Some(Action::ChangeRun(object()?)),
            Verb::Empty => Some(Action::Empty(object()?)),
            Verb::CleanUp => {
                let keep = section.number("keep", 0..=1_000_000).unwrap_or(0);
                Some(Action::CleanUp(object()?, keep))
            }
            Verb::Insert | Verb::Update | Verb::Modify => {
                let (rows, object) =
                    (section.required("rows", "\"\"\" a header line and rows \"\"\""), object()?);
                let call = match verb {
                    Verb::Insert => WriteCall::Insert,
                    Verb::Update => WriteCall::Update,
                    _ => WriteCall::Modify,
                };
                let source = Inline::read(section, rows?, model, name, object.own_fields())?
                    .into_source(&object.fields);
                Some(Action::Write(object, call, source))
            }
            Verb::Read => {
                let (limit, object) =
                    (section.number("limit", 1..=1_000_000).unwrap_or(1000), object());
                let fields = object.as_ref().map(|object| object.own_fields());
                let conditions = section.get("where");
                let columns = self.projection(section, name, fields)?;
                let selection = conditions
                    .zip(fields)
                    .map(|(node, fields)| self.selection(node, fields, name))
                    .unwrap_or_default();
                Some(Action::Read(object?, columns, selection, limit))
            }
            Verb::Query => {
                let key_date = section.text("key_date").and_then(|text| {
                    let date = Date::parse_written(text);
                    if date.is_none() {
                        let message = format!("{} is not a date", quoted(text));
                        self.problems.add(
                            &section.place("key_date"),
                            message,
                            "Write it as YYYY-MM-DD.",
                        );
                    }
                    date.map(Date::digits)
                });
                let fields = self.provider(name, node);
                let conditions = section.get("where");
                let mut columns = self.projection(section, name, fields)?;
                let read = |(node, fields)| {
                    read_selection(node, fields, name, self.problems, Field::values_shown_as)
                };
                let filter = conditions.zip(fields).map(read).unwrap_or_default();
                if section.node.get("fields").is_none_or(|fields| fields.items().is_empty()) {
                    columns.truncate(model.offers[name].own_width);
                }
                Some(Action::Query(Query { provider: name.into(), columns, filter, key_date }))
            }
            Verb::Change => self.change(section, name, node),
            Verb::CreateAdso => self.create_adso(section, name, node),
            Verb::Expect => Expectation::read(self, section, name, node)
                .map(|expectation| Action::Expect(Box::new(expectation))),
            _ => self.time_action(verb, node, name, section),
        }
    }

    fn conditions(&self, section: &Section<'a>) -> Option<&'a Node> {
        let conditions = section.get("where");
        if conditions.is_none() {
            let problem = section.missing("where", "{ FIELD = \"value\" }");
            self.problems
                .push(problem.form_message("no rows are chosen").form_hint("Add a condition."));
        }
        conditions
    }

    fn values(&self, section: &Section<'a>) -> Option<&'a Node> {
        let values = section.get("set");
        let problem = match values {
            None => section.missing("set", "{ FIELD = \"value\" }"),
            Some(values) if values.value == crate::model::Value::Table(Vec::new()) => {
                Diagnostic::at(values, "`set` changes nothing", "Give a field and its new value.")
            }
            Some(_) => return values,
        };
        self.problems.push(
            problem.form_message("no value has been changed").form_hint("Change at least one."),
        );
        values
    }

    fn load(&self, object: Option<Rc<Object>>, section: &Section<'a>) -> Option<Action> {
        match (section.get("rows"), section.get("file")) {
            (Some(rows), None) => {
                let object = object?;
                let delivered =
                    if object.carries_mode() { &object.fields } else { object.own_fields() };
                let source = Inline::read(section, rows, self.model(), &object.name, delivered)?
                    .into_source(&object.fields);
                Some(Action::LoadRows(object, source))
            }
            (None, Some(file)) => {
                let options = file_options(section);
                Some(Action::LoadFile(object?, section.text_of(file)?.into(), options))
            }
            (None, None) if object.as_ref().is_some_and(|source| source.extractor.is_some()) => {
                Some(Action::Extract(
                    object?,
                    section.optional_choice("mode", &[("delta", true), ("full", false)]),
                ))
            }
            _ => {
                let problem = section.fault(
                    "load",
                    "a load needs either `rows` or `file`",
                    "Give exactly one of them.",
                );
                self.problems.push(
                    problem
                        .form_message("no file is chosen")
                        .form_hint("Choose one, or drop it here."),
                );
                None
            }
        }
    }

    fn run(&self, dtp: Option<Rc<Dtp>>, section: &Section<'a>) -> Option<Action> {
        let (without_data, repair, dtp) =
            (section.flag("without_data", false), section.get("repair"), dtp?);
        let run = match (without_data, repair) {
            (false, None) => RunMode::Normal,
            (true, None) => RunMode::WithoutData,
            (false, Some(filter)) => {
                RunMode::Repair(self.selection(filter, &dtp.source.fields, &dtp.source.name))
            }
            (true, Some(filter)) => {
                self.problems.add(
                    filter,
                    "a repair cannot run without data",
                    "Remove `repair` or `without_data`.",
                );
                return None;
            }
        };
        Some(Action::Transfer(dtp, run))
    }

    fn provider(&self, name: &str, node: &Node) -> Option<&'a [Rc<Field>]> {
        let (model, fields) = (self.model(), self.warehouse.provider_fields(name));
        if fields.is_none() && !model.is_unsound(name) {
            let stores = model
                .objects
                .values()
                .filter(|object| object.kind.is_provider())
                .map(|object| &object.name);
            self.problems.unknown(
                node,
                format!("there is no provider {}", quoted(name)),
                name,
                stores.chain(model.providers.keys()).map(String::as_str),
            );
        }
        fields
    }

    /// The `fields` of a read or a query: all, if they are left out.
    fn projection(
        &self,
        section: &Section<'a>,
        owner: &str,
        fields: Option<&[Rc<Field>]>,
    ) -> Option<Vec<usize>> {
        let names = section.names("fields");
        let fields = fields?;
        let column = |(name, node): &(&str, &Node)| self.problems.column(node, name, fields, owner);
        Some(if names.is_empty() {
            (0..fields.len()).collect()
        } else {
            names.iter().filter_map(column).collect()
        })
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
                let request =
                    self.labels.resolve(text, self.warehouse).map_err(|_| Unfit::Request)?;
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
}
