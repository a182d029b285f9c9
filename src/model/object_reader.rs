//! Reads the definition of a source table, DataSource or store: its columns, and then its settings.

use std::rc::Rc;

use super::extractor::{read_extractor, read_timestamp};
use super::{Diagnostic, Fix, Model, Node, Object, ObjectKind, Role, Section, SidTiming};
use crate::data::{Field, RecordMode};

pub(super) const MAX_KEY_FIELDS: usize = 16;
const MAX_ADSO_KEY_FIELDS: usize = 120;
const MAX_DATA_FIELDS: usize = 749;
const MAX_FIELDS: usize = 1000;
pub(super) const PACKAGE_SIZES: std::ops::RangeInclusive<usize> = 1..=1_000_000_000;
pub(super) const PROCESSES: std::ops::RangeInclusive<usize> = 1..=64;

pub(super) fn read_object(model: &Model, table: &str, name: &str, section: Section) -> Object {
    let kind = match table {
        "datasource" => ObjectKind::DataSource,
        "cube" => ObjectKind::Cube,
        "source_table" => ObjectKind::SourceTable,
        "dso" => section.choice("type", ObjectKind::DSO_TYPES),
        _ => section.choice("type", ObjectKind::ADSO_TYPES),
    };
    let mut object = Object::new(name, kind);
    read_layout(model, &section, &mut object);
    match table {
        "dso" | "adso" => read_settings(&section, &mut object),
        "datasource" => object.extractor = read_extractor(model, &section, &object).map(Rc::new),
        "source_table" => object.timestamp = read_timestamp(model, &section, &object),
        _ => {}
    }
    section.finish();
    object
}

fn read_layout(model: &Model, section: &Section, object: &mut Object) {
    let (name, problems) = (&object.name, section.problems);
    let resolve = |key: &'static str| -> Vec<(Rc<Field>, &Node)> {
        let find = |(name, node)| {
            Some((model.find(&model.fields, "field", name, node, problems)?.clone(), node))
        };
        section.names(key).into_iter().filter_map(find).collect()
    };
    let count = |key: &str| section.node.get(key).map_or(0, |node| node.items().len());
    let limit = |key: &str, most: usize| {
        if count(key) > most {
            let message = format!(
                "`{key}` lists {} fields, and {} can have {most}",
                count(key),
                object.kind.with_article()
            );
            let in_form = format!(
                "{} are ticked, and {} can have {most}",
                count(key),
                object.kind.with_article()
            );
            problems
                .push(section.fault(key, message, "Remove some.").about(key).form_message(in_form));
        }
    };
    let (key, mut data) = if matches!(object.kind, ObjectKind::DataSource | ObjectKind::Cube) {
        limit("fields", MAX_FIELDS);
        (Vec::new(), resolve("fields"))
    } else {
        limit("key", if object.kind.is_advanced() { MAX_ADSO_KEY_FIELDS } else { MAX_KEY_FIELDS });
        limit("data", MAX_DATA_FIELDS);
        (resolve("key"), resolve("data"))
    };
    if matches!(object.role(), Role::Keyed | Role::Direct) && count("key") == 0 {
        let message = format!("{name} is {}, which needs a key", object.kind.with_article());
        let problem = section.fault(
            "key",
            message,
            "List the fields that tell its rows apart, as in `key = [\"ORDER\"]`.",
        );
        problems.push(problem.form_hint("Under Key fields, tick those that tell its rows apart."));
    } else if count("key") + count("data") + count("fields") == 0 {
        let list = if matches!(object.kind.section().keyword(), "dso" | "adso" | "source_table") {
            "data"
        } else {
            "fields"
        };
        let problem = section.fault(
            list,
            format!("{name} has no fields"),
            format!("List them, as in `{list} = [\"ORDER\"]`."),
        );
        problems.push(problem.form_hint("Tick at least one. New fields are added under Model."));
    }
    for (field, node) in &key {
        if field.kind.is_key_figure() || field.is_record_mode() {
            let message = format!("{} cannot be part of a key", field.name);
            let problem = Diagnostic::at(
                node,
                message,
                "A key is made of characteristics. Move it to `data`.",
            );
            problems.push(problem.form_hint(format!(
                "A key is made of characteristics. Make it a data field of {name}."
            )));
        }
        if let Some(twin) = data.iter().position(|(other, _)| other.name == field.name) {
            let problem = Diagnostic::at(
                data.remove(twin).1,
                format!("{} is in both `key` and `data`", field.name),
                "List it once.",
            );
            problems.push(
                problem
                    .form_message(format!("{} is both a key field and a data field", field.name))
                    .form_hint("Tick it once."),
            );
        }
    }
    let listed: Vec<Rc<Field>> = key.iter().chain(&data).map(|(field, _)| field.clone()).collect();
    let mut fields: Vec<Rc<Field>> =
        listed.iter().filter(|field| !field.is_record_mode()).cloned().collect();
    if object.role() != Role::Source {
        // As in BW, a key figure brings its currency or unit along.
        for unit in listed.iter().filter_map(|field| model.fields.get(field.options.unit.as_ref()?))
        {
            if !fields.iter().any(|field| field.name == unit.name) {
                fields.push(unit.clone());
            }
        }
    }
    object.key_width = key.iter().filter(|(field, _)| !field.is_record_mode()).count();
    // A compounded characteristic means nothing without its parents, so it brings them along too.
    for (at, field) in listed.iter().enumerate().filter(|_| object.kind.is_provider()) {
        for parent in model.identity(field).filter(|parent| parent.name != field.name) {
            let place = fields.iter().position(|own| own.name == parent.name);
            if at < key.len() && place.is_none_or(|place| place >= object.key_width) {
                place.into_iter().for_each(|place| drop(fields.remove(place)));
                fields.insert(0, parent.clone());
                object.key_width += 1;
            } else if place.is_none() {
                fields.push(parent.clone());
            }
        }
    }
    if object.role() == Role::Additive {
        fields.sort_by_key(|field| field.kind.is_key_figure());
        object.key_width = fields.iter().filter(|field| !field.kind.is_key_figure()).count();
    }
    fields.push(model.fields[RecordMode::FIELD].clone());
    object.fields = fields;
    object.listed = listed.iter().filter_map(|field| object.column(&field.name)).collect();
}

fn read_settings(section: &Section, object: &mut Object) {
    let kind = object.kind;
    object.unique =
        section.flag("unique", kind == ObjectKind::WriteOptimizedDso && object.key_width > 0);
    object.package_size =
        section.number("package_size", PACKAGE_SIZES).unwrap_or(object.package_size);
    object.processes = section.number("processes", PROCESSES).unwrap_or(object.processes);
    if !kind.is_advanced() {
        let sids = section.choice("sids", SidTiming::CHOICES);
        object.sids = if kind.role() == Role::Keyed { sids } else { object.sids };
        object.delta_consistency = section.flag("delta_consistency", false);
        return;
    }
    object.snapshot = section.flag("snapshot", false);
    object.keep_inbound = section.flag("keep_inbound", false);
    object.field_based = section.flag("field_based", false);
    if object.field_based {
        object.sids = SidTiming::Unchecked;
    }
    let misplaced = [
        (
            "unique",
            object.unique && kind.role() != Role::Keyed,
            "a standard or corporate-memory ADSO",
        ),
        (
            "snapshot",
            object.snapshot && (!kind.has_changelog() || object.unique),
            "a standard ADSO without unique records",
        ),
        (
            "keep_inbound",
            object.keep_inbound && kind != ObjectKind::CorporateMemoryAdso,
            "a corporate-memory ADSO",
        ),
    ];
    for (key, _, home) in misplaced.into_iter().filter(|flag| flag.1) {
        let message =
            format!("{} is {}, and `{key}` is for {home}", object.name, kind.with_article());
        let problem = section.fault(key, message, "Switch it off, or change the type.").about(key);
        let problem = problem.form_message(format!("this is only for {home}"));
        section.problems.push(problem.fixed_by(Fix::set(
            "Switch it off",
            &object.name,
            key,
            false,
        )));
    }
}
