//! Lists the settings of a model that are worth a comparison or a *sweep*, which replays the steps
//! once for each of several values. Each key's description says whether it is such a setting, and
//! which values to propose.

use super::SweepableSetting;
use super::variant::toml;
use crate::lab::Lab;
use crate::model::format::{FormDraft, Inventory, SweepOffer};
use crate::model::{Model, Node, SectionKind};
use crate::scenario::model_history::{Assignment, ModelHistory};

/// The settings as the steps taken so far have left them.
pub fn settings_at_position(lab: &Lab) -> Vec<SweepableSetting> {
    let history = ModelHistory::of(lab.scenario());
    let mut all = settings(lab.warehouse().model());
    for setting in &mut all {
        if let Ok(assignment) = Assignment::parse(&setting.path, setting.value.as_str().into()) {
            setting.steps = history.steps_that_set(&assignment);
        }
    }
    all
}

/// The model's settings. The values proposed for each include its present value.
pub fn settings(model: &Model) -> Vec<SweepableSetting> {
    let inventory = Inventory::of(model);
    let empty = Node::empty_table();
    let mut all = Vec::new();
    // Most what-ifs are about a DTP, so the DTPs come first.
    let others = SectionKind::ALL.into_iter().filter(|section| *section != SectionKind::Dtp);
    for section in std::iter::once(SectionKind::Dtp).chain(others) {
        let table = model.document.get(section.keyword()).unwrap_or(&empty);
        let definitions: Vec<(&str, &Node)> = match section {
            SectionKind::Settings => vec![("", table)],
            _ => table.entries().iter().map(|(name, node)| (name.as_str(), node)).collect(),
        };
        for (name, definition) in definitions {
            let offers = section.keys().sweeps(name, &FormDraft::new(definition, &inventory));
            all.extend(offers.into_iter().map(|offer| setting(&section.path_of(name), offer)));
        }
    }
    all
}

fn setting(definition_path: &str, offer: SweepOffer) -> SweepableSetting {
    let value = toml(&offer.value);
    let mut values: Vec<String> = offer.values.iter().map(toml).collect();
    if !values.contains(&value) {
        // Comparing the lengths first keeps numbers in their order.
        let is_smaller = |other: &&String| (other.len(), *other) < (value.len(), &value);
        values.insert(values.iter().take_while(is_smaller).count(), value.clone());
    }
    SweepableSetting {
        path: format!("{definition_path}.{}", offer.key),
        label: offer.title,
        value,
        values,
        steps: Vec::new(),
    }
}
