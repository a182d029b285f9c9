//! Providers without data of their own. All three kinds are a union of parts, then joins.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Choices, Model, Node, Object, Role, Section, SectionKind};
use crate::data::{Field, Kind, PROVIDER_FIELD};

/// Only 1:1 makes a difference. With any other, a query counts each stored row once.
const CARDINALITIES: Choices<bool> =
    &[("n:m", false), ("1:n", false), ("n:1", false), ("1:1", true)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProviderKind {
    Multi,
    InfoSet,
    Composite,
}

impl ProviderKind {
    pub const ALL: [ProviderKind; 3] = [Self::Multi, Self::InfoSet, Self::Composite];

    pub fn section(self) -> SectionKind {
        match self {
            Self::Multi => SectionKind::MultiProvider,
            Self::InfoSet => SectionKind::InfoSet,
            Self::Composite => SectionKind::Composite,
        }
    }

    pub fn title(self) -> &'static str {
        ["MultiProvider", "InfoSet", "CompositeProvider"][self as usize]
    }

    pub fn label(self) -> crate::message::Message {
        self.section().title()
    }
}

#[derive(Debug)]
pub struct VirtualProvider {
    pub name: String,
    pub kind: ProviderKind,
    pub parts: Vec<Rc<Object>>,
    pub joins: Vec<Join>,
    /// The fields of the union, then those that each join adds.
    pub fields: Vec<Rc<Field>>,
    pub union_width: usize,
}

#[derive(Debug)]
pub struct Join {
    pub with: Rc<Object>,
    pub left_outer: bool,
    /// Whether it is declared to give each row one partner at most. A query then takes no care to count a row once.
    pub is_one_to_one: bool,
    /// Pairs of a column of the provider and a column of `with`.
    pub on: Vec<(usize, usize)>,
    /// Pairs of the same form for the fields that this join adds.
    pub adds: Vec<(usize, usize)>,
}

impl VirtualProvider {
    fn column(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Every store that it reads.
    pub fn stores(&self) -> impl Iterator<Item = &Rc<Object>> {
        self.parts.iter().chain(self.joins.iter().map(|join| &join.with))
    }
}

fn find_part(
    model: &Model,
    kind: ProviderKind,
    name: &str,
    node: &Node,
    section: &Section,
) -> Option<Rc<Object>> {
    let part = model.find(&model.objects, "store", name, node, section.problems)?;
    let hint = if !part.kind.is_provider() {
        "Load it into a store, and use that."
    } else if part.kind.is_advanced() && kind != ProviderKind::Composite {
        "Use a CompositeProvider for advanced DSOs."
    } else {
        return Some(part.clone());
    };
    section.problems.add(
        node,
        format!("{name} is {}, which no {} can read", part.kind.with_article(), kind.title()),
        hint,
    );
    None
}

pub(super) fn read_provider(
    model: &Model,
    kind: ProviderKind,
    name: &str,
    section: Section,
) -> VirtualProvider {
    let names = section.names("parts");
    if names.is_empty() || (kind == ProviderKind::InfoSet && names.len() > 1) {
        let hint = match kind {
            ProviderKind::InfoSet => "Name one store in `parts`, and the others in `joins`.",
            _ => "List its stores, as in `parts = [\"ACTUAL\", \"PLAN\"]`.",
        };
        let problem =
            section.fault("parts", format!("{name} cannot have {} parts", names.len()), hint);
        section.problems.push(match names.is_empty() {
            true => {
                problem.form_message(format!("{name} has no store to read")).form_hint("Tick one.")
            }
            false => problem
                .form_message("an InfoSet has one left store")
                .form_hint("Add a join for each of the others."),
        });
    }
    let parts: Vec<_> = names
        .iter()
        .filter_map(|(name, node)| find_part(model, kind, name, node, &section))
        .collect();
    let mut provider = VirtualProvider {
        name: name.into(),
        kind,
        parts: parts.clone(),
        joins: Vec::new(),
        fields: Vec::new(),
        union_width: 0,
    };
    if kind == ProviderKind::Multi || parts.len() > 1 {
        provider.fields.push(Field::plain(PROVIDER_FIELD, Kind::Char(60)));
    }
    for field in parts.iter().flat_map(|part| part.own_fields()) {
        match provider.column(&field.name) {
            None => provider.fields.push(field.clone()),
            // A key figure that keeps its minimum or maximum in one part does so in the union.
            Some(column) if field.extreme.is_some() => provider.fields[column] = field.clone(),
            Some(_) => {}
        }
    }
    provider.union_width = provider.fields.len();
    for cube in parts.iter().filter(|part| part.role() == Role::Additive) {
        let differs = |field: &&Rc<Field>| {
            provider
                .column(&field.name)
                .is_some_and(|column| provider.fields[column].extreme != field.extreme)
        };
        if let Some(field) = cube.fields.iter().find(differs) {
            let message = format!(
                "{} aggregates {} in another way than a further part of {name}",
                cube.name, field.name
            );
            section.problems.add(
                &section.place("parts"),
                message,
                "Give it the same aggregation in both, or two names.",
            );
        }
    }
    if kind != ProviderKind::Multi {
        for node in section.items("joins") {
            if let Some(join) = Section::new(format!("a join of {name}"), node, section.problems) {
                read_join(model, &mut provider, &join);
                join.finish();
            }
        }
    }
    section.finish();
    provider
}

fn read_join(model: &Model, provider: &mut VirtualProvider, section: &Section) -> Option<()> {
    let (left_outer, names) =
        (section.choice("type", &[("inner", false), ("left-outer", true)]), section.names("on"));
    let is_one_to_one = section.choice("cardinality", CARDINALITIES);
    let node = section.required("with", "\"STORE\"")?;
    let with = find_part(model, provider.kind, section.text_of(node)?, node, section)?;
    if names.is_empty() {
        let problem = section.fault(
            "on",
            "this join has no condition",
            "List the shared fields, as in `on = [\"ORDER\"]`.",
        );
        section.problems.push(
            problem
                .form_message(format!("the join with {} has no condition", with.name))
                .form_hint("Tick the fields that both sides share."),
        );
    }
    let mut on = Vec::new();
    for (name, node) in names {
        let right = model.find_column(&with, name, node, section.problems)?;
        match provider.column(name).filter(|_| !with.fields[right].kind.is_key_figure()) {
            Some(left) => on.push((left, right)),
            None => section.problems.add(
                node,
                format!("{name} is not a characteristic of both sides"),
                "Join on one that is.",
            ),
        }
    }
    // A name that is taken gets the store's name in front, as in PLAN_QTY.
    let is_condition = |name: &str| on.iter().any(|&(_, right)| with.fields[right].name == name);
    let taken: Vec<String> = provider.fields.iter().map(|field| field.name.clone()).collect();
    let rename = |name: &String| match taken.contains(name) && !is_condition(name) {
        true => format!("{}_{name}", with.name),
        false => name.clone(),
    };
    let mut adds = Vec::new();
    for (right, field) in
        with.own_fields().iter().enumerate().filter(|(_, field)| !is_condition(&field.name))
    {
        let name = rename(&field.name);
        if provider.column(&name).is_some() {
            section.problems.add(
                node,
                format!("{} would have two fields named {name}", provider.name),
                "Join each store once.",
            );
        }
        adds.push((provider.fields.len(), right));
        provider.fields.push(Rc::new(field.alias(name, field.options.unit.as_ref().map(rename))));
    }
    provider.joins.push(Join { with, left_outer, is_one_to_one, on, adds });
    Some(())
}
