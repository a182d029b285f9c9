//! Definitions for the page's forms, with their defaults spelled out.
//!
//! A default that follows from other settings is left to the form, which shows it as they change.

use serde::{Deserialize, Serialize};

use crate::lab::Lab;
use crate::model::{
    Costs, Dtp, ErrorHandling, Model, Node, Object, ObjectKind, Overlap, Role, SidTiming,
    TEXTS_SUFFIX, name_of,
};
use crate::scenario::model_history::ModelHistory;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    /// As in `dtp.TO_ORDERS`.
    pub path: String,
    pub settings: Node,
}

pub(super) fn of_system(model: &Model) -> Definition {
    let own = model.settings.costs;
    let costs = Costs::KEYS
        .iter()
        .zip([own.request, own.package, own.load_row, own.transfer_row, own.activation_row])
        .map(|(key, cost)| (key.0, (cost as usize).into()));
    Definition {
        path: "settings".into(),
        settings: Node::table(
            [
                ("permitted_characters", model.settings.permitted_characters.as_str().into()),
                ("language", model.settings.language.as_str().into()),
                ("start", model.settings.start_text.as_str().into()),
            ]
            .into_iter()
            .chain(costs)
            .chain(
                model
                    .document
                    .at(&["settings", "fiscal_variants"])
                    .map(|variants| ("fiscal_variants", variants.clone())),
            ),
        ),
    }
}

pub(super) fn of(model: &Model, name: &str) -> Option<Definition> {
    let name =
        if model.section_of(name).is_some() { name } else { name.strip_suffix(TEXTS_SUFFIX)? };
    let section = model.section_of(name)?.keyword();
    let mut settings = model.document.at(&[section, name])?.clone();
    let effective = match (model.objects.get(name), model.dtps.get(name), model.fields.get(name)) {
        (Some(object), _, None) => of_object(object),
        (_, Some(dtp), _) => of_dtp(dtp),
        (.., Some(field)) => {
            vec![
                ("type", field.kind.to_string().into()),
                ("lowercase", field.options.lowercase.into()),
            ]
        }
        _ => Vec::new(),
    };
    effective.into_iter().for_each(|(key, node)| settings.set(&[key], node));
    Some(Definition { path: format!("{section}.{name}"), settings })
}

fn of_object(object: &Object) -> Vec<(&'static str, Node)> {
    let mut settings =
        vec![("package_size", object.package_size.into()), ("processes", object.processes.into())];
    match object.kind.section().keyword() {
        "dso" => {
            settings.push(("type", name_of(ObjectKind::DSO_TYPES, object.kind).into()));
            if object.role() == Role::Keyed {
                settings.push(("sids", name_of(SidTiming::CHOICES, object.sids).into()));
            }
        }
        "adso" => settings.push(("type", name_of(ObjectKind::ADSO_TYPES, object.kind).into())),
        _ => settings.clear(),
    }
    settings
}

fn of_dtp(dtp: &Dtp) -> Vec<(&'static str, Node)> {
    vec![
        ("mode", if dtp.delta { "delta" } else { "full" }.into()),
        ("package_size", dtp.package_size.into()),
        ("processes", dtp.processes.into()),
        ("errors", name_of(ErrorHandling::CHOICES, dtp.errors).into()),
        ("max_errors", dtp.max_errors.into()),
        ("delete_overlapping", name_of(Overlap::CHOICES, dtp.delete_overlapping).into()),
    ]
}

/// The DTP's transformation, whether or not the model names one.
pub(super) fn rules(lab: &Lab, dtp: &Dtp) -> Definition {
    let model = lab.warehouse().model();
    let (source, target) = (&dtp.source, &dtp.target);
    let name = match model.transformation(&source.name, &target.name) {
        Some((name, _)) => name.into(),
        None => {
            ModelHistory::of(lab.scenario()).transformation_name(&source.name, &target.name, model)
        }
    };
    let ends = Node::table([
        ("source", source.name.as_str().into()),
        ("target", target.name.as_str().into()),
    ]);
    Definition {
        settings: model.document.at(&["transformation", &name]).cloned().unwrap_or(ends),
        path: format!("transformation.{name}"),
    }
}
