//! All descriptions, and the scenarios to try them in.

use std::collections::BTreeMap;
use std::fs;

use stagelab::model::format::selection::SELECTION;
use stagelab::model::format::{KeyTable, ValueShape};
use stagelab::model::{Node, SectionKind};
use stagelab::scenario::Scenario;
use stagelab::scenario::format::SCENARIO;

/// Every table of keys that a scenario can have, by name.
pub fn tables() -> BTreeMap<&'static str, &'static KeyTable> {
    let mut found = BTreeMap::new();
    collect_tables(&ValueShape::Table(&SCENARIO), &mut found);
    found
}

fn collect_tables(shape: &ValueShape, found: &mut BTreeMap<&'static str, &'static KeyTable>) {
    if let ValueShape::Table(table) = *shape
        && found.insert(table.name, table).is_none()
    {
        table.keys().for_each(|key| collect_tables(&key.shape, found));
    }
    inner_shapes(shape).iter().for_each(|inner| collect_tables(inner, found));
}

/// The shapes that a shape is made of, apart from those of a table's keys.
pub fn inner_shapes(shape: &ValueShape) -> Vec<ValueShape> {
    match *shape {
        ValueShape::List { items: inner, .. }
        | ValueShape::Map { values: inner, .. }
        | ValueShape::Named(_, inner) => vec![*inner],
        ValueShape::AnyOf(shapes) => shapes.to_vec(),
        ValueShape::Selection(_) => vec![SELECTION],
        _ => Vec::new(),
    }
}

/// The sound scenarios of the project, the shortest first.
pub fn scenarios() -> Vec<Scenario> {
    let folders = ["tests/acceptance", "tests/scenarios", "www/rules", "www/examples"];
    let paths = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = paths.map(|entry| entry.unwrap().path());
    let mut texts: Vec<String> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    texts.sort_by_key(|text| (text.len(), text.clone()));
    texts.iter().filter_map(|text| Scenario::parse(text, &[]).ok()).collect()
}

/// Each definition of a scenario's starting model, with its section and its name.
pub fn definitions(scenario: &Scenario) -> Vec<(SectionKind, &str, &Node)> {
    let mut all = Vec::new();
    for section in SectionKind::ALL {
        match scenario.model.document.get(section.keyword()) {
            Some(settings) if section == SectionKind::Settings => all.push((section, "", settings)),
            Some(table) => {
                all.extend(table.entries().iter().map(|(name, node)| (section, &**name, node)));
            }
            None => {}
        }
    }
    all
}
