//! What an InfoObject has beyond its type: compounding, attributes and texts.
//!
//! Attributes are an object under the field's own name, and texts one under `FIELD/TEXTS`.

use std::rc::Rc;

use super::{Model, Node, Object, ObjectKind, Problems, Section, SidTiming};
use crate::data::{Field, Kind, RecordMode};

/// The options of a field that are read here, once all fields are known.
pub(super) const OPTIONS: [&str; 5] =
    ["compounding", "attributes", "time_dependent", "texts", "language"];
pub const TEXTS_SUFFIX: &str = "/TEXTS";
/// The period of a time-dependent attribute. They need no definition.
pub(super) const PERIOD_FIELDS: [&str; 2] = ["DATETO", "DATEFROM"];

fn listed(model: &Model, section: &Section, key: &'static str) -> Vec<Rc<Field>> {
    section
        .names(key)
        .into_iter()
        .filter_map(|(name, node)| {
            model.find(&model.fields, "field", name, node, section.problems).cloned()
        })
        .collect()
}

/// As in a store, a key figure brings its currency or unit along, unless that is among the `others`.
fn with_units(
    model: &Model,
    mut attributes: Vec<Rc<Field>>,
    others: &[Rc<Field>],
) -> Vec<Rc<Field>> {
    for attribute in attributes.clone() {
        let unit = attribute.options.unit.as_ref().and_then(|name| model.fields.get(name));
        let is_missing = |unit: &&Rc<Field>| {
            attributes.iter().chain(others).all(|field| field.name != unit.name)
        };
        attributes.extend(unit.filter(is_missing).cloned());
    }
    attributes
}

/// Reads the compounding of a field, and returns the objects that hold its master data.
pub(super) fn read_master_data(
    model: &mut Model,
    name: &str,
    node: &Node,
    problems: &Problems,
) -> Vec<Object> {
    let (Some(field), Some(_)) = (model.fields.get(name).cloned(), node.get("type")) else {
        return Vec::new();
    };
    let Some(section) = Section::new(format!("field.{name}"), node, problems) else {
        return Vec::new();
    };
    let [parents, attributes, dated, texts, language] =
        OPTIONS.map(|key| listed(model, &section, key));
    let mut identity = [parents.clone(), vec![field]].concat();
    let dated = with_units(model, dated, &[&identity[..], &attributes].concat());
    let attributes = with_units(model, attributes, &[&identity[..], &dated].concat());
    let is_repeated = |fields: &[Rc<Field>]| {
        (1..fields.len())
            .any(|at| fields[..at].iter().any(|earlier| earlier.name == fields[at].name))
    };
    if identity.len() + attributes.len() + dated.len() + texts.len() == 1 {
        return Vec::new();
    }
    if identity
        .iter()
        .chain(&language)
        .any(|field| field.kind.is_key_figure() || field.is_record_mode())
        || is_repeated(&[&identity[..], &language].concat())
    {
        problems.add(
            &node.key(),
            format!("{name} cannot have this master data"),
            "Its key is the field itself, with other characteristics as compounding and language.",
        );
        return Vec::new();
    }
    model.parents.insert(name.into(), parents);
    let period: Vec<Rc<Field>> = PERIOD_FIELDS
        .iter()
        .filter(|_| !dated.is_empty())
        .filter_map(|name| model.fields.get(*name).cloned())
        .collect();
    if !dated.is_empty()
        && (period.len() < 2 || period.iter().any(|field| field.kind != Kind::Dats))
    {
        problems.add(
            &section.place("time_dependent"),
            "DATEFROM and DATETO must be DATS",
            "Change their type, or leave their definitions out.",
        );
        return Vec::new();
    }
    let build = |name: String, kind, key_width, mut fields: Vec<Rc<Field>>, key: &str| {
        fields.push(model.fields[RecordMode::FIELD].clone());
        if is_repeated(&fields) {
            problems.add(
                &section.place(key),
                format!("the master data of {name} would have a field twice"),
                "Leave out what is part of its key already.",
            );
            return None;
        }
        Some(Object { fields, key_width, sids: SidTiming::Load, ..Object::new(&name, kind) })
    };
    let mut objects = Vec::new();
    if attributes.len() + dated.len() > 0 {
        let steady = attributes
            .iter()
            .filter(|attribute| dated.iter().all(|dated| dated.name != attribute.name))
            .cloned();
        let fields = [identity.clone(), period.clone(), dated.clone(), steady.collect()].concat();
        let first = identity.len() + period.len();
        let object = build(
            name.into(),
            ObjectKind::Attributes,
            identity.len() + period.len() / 2,
            fields,
            "attributes",
        );
        objects.extend(
            object.map(|object| Object { time_dependent: first..first + dated.len(), ..object }),
        );
    }
    if !texts.is_empty() {
        identity.extend(language.into_iter().take(1));
        let name = format!("{name}{TEXTS_SUFFIX}");
        match model.section_of(&name) {
            Some(_) => problems.add(
                &section.place("texts"),
                format!("the name {name} is taken"),
                "The texts need it. Rename the other.",
            ),
            None => objects.extend(build(
                name,
                ObjectKind::Texts,
                identity.len(),
                [identity, texts].concat(),
                "texts",
            )),
        }
    }
    objects
}

impl Model {
    /// The fields that a field is compounded with, then the field itself.
    pub fn identity<'a>(&'a self, field: &'a Rc<Field>) -> impl Iterator<Item = &'a Rc<Field>> {
        self.parents.get(&field.name).into_iter().flatten().chain([field])
    }

    /// A field's texts and attributes, as far as it has them.
    pub fn master_data(&self, field: &str) -> impl Iterator<Item = &Rc<Object>> + use<'_> {
        let stores = [self.objects.get(&format!("{field}{TEXTS_SUFFIX}")), self.objects.get(field)];
        stores.into_iter().flatten().filter(|store| store.role() == super::Role::Master)
    }
}
