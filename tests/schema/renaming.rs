//! Each key that refers to a name follows when that name changes.

use std::collections::BTreeSet;

use stagelab::model::format::{Description, FormDraft, Inventory, Noun, ValueShape};
use stagelab::model::keys::field;
use stagelab::model::{Node, SectionKind, Value};
use stagelab::scenario::Scenario;
use stagelab::scenario::editing::{rename, set_definition};
use stagelab::scenario::format::SCENARIO;

use crate::descriptions::{definitions, inner_shapes, scenarios, tables};

/// Uses the keys that the project's scenarios may lack.
const RARE_KEYS: &str = r#"format = 1
field.K = "CHAR(3)"
field.N = "INT"
field.DAY = "DATS"
field.V = "CHAR(2)"
field.M = { type = "CHAR(3)", time_dependent = ["K"] }
source_table.T = { key = ["K"], data = ["N"] }
datasource.S = { fields = ["K", "N"], table = "T", update_mode = "queued" }
dso.D = { key = ["K"], data = ["N"] }
dtp.TO_D = { source = "S", target = "D", errors = "request-red" }
chain.C.steps = [{ collect = "S" }, { load = "S" }, { run_error_dtp = "TO_D" }, { empty = "D" }]

datasource.ROWS.fields = ["K", "M", "N", "DAY", "V"]
field.UOM = "UNIT"
field.WEIGHT = { type = "QUAN(15,3)", unit = "UOM" }
field.PERIOD = "NUMC(7)"
field.CUR = "CUKY"
field.CUR_TO = "CUKY"
field.AMOUNT = { type = "CURR(15,2)", currency = "CUR" }
dso.RATES = { key = ["CUR", "CUR_TO", "DAY"], data = ["N"] }
datasource.MONEY.fields = ["K", "AMOUNT", "CUR", "DAY", "V"]
dso.SUMS = { key = ["K"], data = ["AMOUNT", "PERIOD"] }
step = [{ read = "D", fields = ["K"] }]

[transformation.LOOKUPS]
source = "ROWS"
target = "D"
rules.K = { master_data = "M", field = "K", key_date = "DAY", variant = "V" }
rules.N = { read_dso = "D", field = "N", key_date = "DAY", variant = "V" }

[transformation.CURRENCIES]
source = "MONEY"
target = "SUMS"

[transformation.CURRENCIES.rules]
AMOUNT = { translate = "AMOUNT", to = "EUR", rates = "RATES", key_date = "DAY", variant = "V" }
PERIOD = { time = "DAY", variant = "V" }
"#;

fn refers_to_name(key: &Description) -> bool {
    match key.shape {
        ValueShape::Name(referent) | ValueShape::Names(referent) => referent.noun != Noun::Process,
        _ => false,
    }
}

/// The scenario with a name changed, if that is allowed. The new name keeps what the old one says
/// about a field's kind of time.
fn renamed(scenario: &Scenario, name: &str) -> Option<(Scenario, String)> {
    let new = format!("{name}9");
    let text = rename(&scenario.text, name, &new).ok()?;
    Some((Scenario::parse(&text, &[]).ok()?, new))
}

fn tree(scenario: &Scenario) -> Node {
    let mut root = scenario.model.document.clone();
    root.set(&["format"], 1.into());
    root.set(&["step"], Value::List(scenario.steps.clone()).into());
    root
}

/// Each use of a key that refers to a name: `table.key`, and its value.
fn uses<'a>(shape: &ValueShape, node: &'a Node, found: &mut Vec<(String, &'a Node)>) {
    match *shape {
        ValueShape::Table(table) => {
            let mut required = table.keys().filter(|key| key.is_required());
            if required.any(|key| key.get(node).is_none()) {
                return;
            }
            for (key, value) in table.keys().filter_map(|key| Some((key, key.get(node)?))) {
                if refers_to_name(key) {
                    found.push((format!("{}.{}", table.name, key.name), value));
                }
                uses(&key.shape, value, found);
            }
        }
        ValueShape::List { items, .. } => {
            node.items().iter().for_each(|item| uses(items, item, found));
        }
        ValueShape::Map { values, .. } => {
            node.entries().iter().for_each(|(_, value)| uses(values, value, found));
        }
        _ => inner_shapes(shape).iter().for_each(|inner| uses(inner, node, found)),
    }
}

/// All names that a scenario has under one key.
fn names_under(key: &str, scenario: &Scenario) -> Vec<String> {
    let root = tree(scenario);
    let mut found = Vec::new();
    uses(&ValueShape::Table(&SCENARIO), &root, &mut found);
    found.iter().filter(|(known, _)| known == key).flat_map(|(_, value)| value.names()).collect()
}

/// Renames one name under each key that the scenario uses and that is still `untried`.
fn try_written_keys(scenario: &Scenario, untried: &mut BTreeSet<String>) {
    let root = tree(scenario);
    let mut found = Vec::new();
    uses(&ValueShape::Table(&SCENARIO), &root, &mut found);
    for (key, value) in found {
        if untried.contains(&key)
            && let Some(name) = value.names().first()
            && let Some((renamed, new)) = renamed(scenario, name)
        {
            let names = names_under(&key, &renamed);
            assert!(names.contains(&new) && !names.contains(name), "{key}: {names:?}");
            untried.remove(&key);
        }
    }
}

/// The scenario with a key set to a name that its form offers, if the model then is sound.
fn with_key_set(scenario: &Scenario, section: SectionKind, key: &Description) -> Option<Scenario> {
    let (ValueShape::Name(referent) | ValueShape::Names(referent)) = key.shape else { return None };
    let inventory = Inventory::of(&scenario.model);
    let (_, name, node) = definitions(scenario).into_iter().find(|found| found.0 == section)?;
    let offered = (referent.offered)(&FormDraft::new(&field::as_table(node), &inventory));
    offered.iter().find_map(|offered| {
        let path = [section.keyword(), name];
        let mut definition = field::as_table(node);
        key.set(&mut definition, offered.as_str());
        let text = set_definition(&scenario.text, &path, Some(node), &definition);
        Scenario::parse(&text, &[]).ok()
    })
}

#[test]
fn each_key_that_refers_to_a_name_follows_a_rename() {
    let mut untried = BTreeSet::new();
    for (name, table) in tables() {
        let keys = table.keys().filter(|key| refers_to_name(key));
        untried.extend(keys.map(|key| format!("{name}.{}", key.name)));
    }
    let mut scenarios = scenarios();
    scenarios.push(Scenario::parse(RARE_KEYS, &[]).unwrap_or_else(|found| panic!("{found:?}")));
    for scenario in &scenarios {
        try_written_keys(scenario, &mut untried);
    }

    // A setting that no scenario uses yet is set here, as a form would.
    for section in SectionKind::ALL {
        for key in section.keys().keys() {
            if untried.contains(&format!("{}.{}", section.keys().name, key.name))
                && let Some(scenario) =
                    scenarios.iter().find_map(|plain| with_key_set(plain, section, key))
            {
                try_written_keys(&scenario, &mut untried);
            }
        }
    }
    assert!(untried.is_empty(), "no scenario uses these with a name: {untried:?}");
}
