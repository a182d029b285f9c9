//! Reads the `[field]` table.

use std::rc::Rc;

use super::{Fix, Model, Node, Problems, Section, Value};
use crate::data::words::quoted;
use crate::data::{Field, FieldOptions, Kind};

const TYPES: &str = "The types are CHAR(n), NUMC(n), DATS, TIMS, CUKY, UNIT, INT, DEC(15,3), QUAN(15,3) and CURR(15,2).";

pub(super) fn read_field(
    name: &str,
    node: &Node,
    earlier: Option<&Rc<Field>>,
    problems: &Problems,
) -> Option<Field> {
    let long_form = match node.value {
        Value::Table(_) => node.clone(),
        _ => Node::table([("type", node.clone())]),
    };
    let section = Section::new(format!("field.{name}"), &long_form, problems)?;
    let kind = section.required("type", "\"CHAR(10)\"").and_then(|node| {
        let text = section.text_of(node)?;
        let report = |cause| {
            problems.add(
                node,
                format!("{name} cannot have the type {}: {cause}", quoted(text)),
                TYPES,
            )
        };
        text.parse::<Kind>().map_err(report).ok()
    });
    let (currency, unit) = (section.text("currency"), section.text("unit"));
    let options = FieldOptions {
        alpha: section
            .optional_choice("conversion", &[("ALPHA", true), ("none", false)])
            .unwrap_or(false),
        lowercase: section.flag("lowercase", false),
        unit: currency.or(unit).map(String::from),
        caption: section.text("caption").map(String::from),
    };
    if let Some(kind) = kind {
        let misplaced = [
            (
                "conversion",
                options.alpha && !matches!(kind, Kind::Char(_) | Kind::Numc(_)),
                "CHAR fields",
            ),
            ("lowercase", options.lowercase && !kind.is_text(), "fields that hold text"),
            ("currency", currency.is_some() && !kind.is_key_figure(), "key figures"),
            (
                "unit",
                unit.is_some() && (!kind.is_key_figure() || currency.is_some()),
                "key figures without a currency",
            ),
        ];
        for (key, _, home) in misplaced.into_iter().filter(|option| option.1) {
            let problem = section.fault(
                key,
                format!("{name} is {kind}, and `{key}` is for {home}"),
                "Remove it, or change the type.",
            );
            let problem = problem
                .about(key)
                .form_message(format!("this is for {home}, and {name} is {kind}"));
            problems.push(problem.fixed_by(Fix::remove("Remove it", name, key)));
        }
    }
    super::master::OPTIONS.into_iter().for_each(|key| _ = section.get(key));
    section.text("transfer_routine");
    section.finish();
    Some(match earlier {
        Some(earlier) => earlier.redefine(kind?, options),
        None => Field::new(name, kind?, options),
    })
}

/// Checks that a key figure's currency or unit is a fitting field.
pub(super) fn check_unit(model: &Model, node: &Node, problems: &Problems) {
    for (key, kind) in [("currency", Kind::Cuky), ("unit", Kind::Unit)] {
        if let Some(node) = node.get(key)
            && let Some(name) = node.scalar()
            && let Some(field) = model.find(&model.fields, "field", name, node, problems)
            && field.kind != kind
            && !matches!(field.kind, Kind::Char(_))
        {
            problems.add(
                node,
                format!("{name} is {}, so it cannot hold a {key}", field.kind),
                format!("Name a {kind} field."),
            );
        }
    }
}
