//! The schema, the templates and the manual's examples agree with the product.

use std::collections::BTreeSet;

use serde_json::Value;
use stagelab::model::{RULE_TYPES, SECTIONS};
use stagelab::scenario::{Outcome, Scenario, Verb};

use crate::support::{outcomes, parse, texts};

const MODEL: &str = r#"format = 1
field = { K = "CHAR(3)", N = "INT" }
source_table.T = { key = ["K"], data = ["N"] }
datasource.S = { fields = ["K", "N"], table = "T" }
dso.D = { key = ["K"], data = ["N"] }
"#;

/// The keys that the product lists where `@` stands.
fn product_keys(part: &str) -> BTreeSet<String> {
    let text = if part.starts_with("field") { "format = 1\n" } else { MODEL }.to_owned()
        + &part.replace('@', "'§' = 1");
    let problems = Scenario::parse(&text, &[]).err().unwrap();
    let keys = problems.iter().find_map(|problem| {
        problem.hint.to_string().strip_prefix("The keys here are ").map(String::from)
    });
    keys.unwrap_or_else(|| panic!("{part}: {problems:?}"))
        .trim_end_matches('.')
        .split(", ")
        .map(String::from)
        .collect()
}

fn schema() -> Value {
    serde_json::from_str(&texts(&["www"], "scenario.schema.json")[0].1).unwrap()
}

fn assert_keys(table: &Value, known: BTreeSet<String>) {
    let properties =
        table["properties"].as_object().unwrap_or_else(|| panic!("the schema lacks {known:?}"));
    assert_eq!(properties.keys().cloned().collect::<BTreeSet<_>>(), known);
    assert_eq!(table["additionalProperties"], false, "{known:?}");
    assert!(properties.values().all(|key| key["description"].is_string()), "{known:?}");
}

#[test]
fn the_schema_has_the_keys_of_each_table() {
    let schema = schema();
    let check =
        |name: &str, part: String| assert_keys(&schema["definitions"][name], product_keys(&part));
    assert_keys(&schema, product_keys("@"));
    for section in SECTIONS {
        check(
            section,
            format!("{section}{} = {{ @ }}", if section == "settings" { "" } else { ".X" }),
        );
    }
    check("lesson", "lesson = { @ }".into());
    check("join", "composite.X = { parts = ['D'], joins = [{ @ }] }".into());
    check("chain_step", "chain.X.steps = [{ @ }]".into());
    check("range", "dtp.X = { source = 'S', target = 'D', filter.K = { from = 'A', @ } }".into());
    for kind in RULE_TYPES {
        let rule = format!(
            "transformation.X = {{ source = 'S', target = 'D', rules.N = {{ {kind} = 'N', @ }} }}"
        );
        // The product lists every type of rule, and takes one.
        let mut keys = product_keys(&rule);
        keys.retain(|key| key == kind || !RULE_TYPES.contains(&key.as_str()));
        assert_keys(&schema["definitions"][format!("rule_{kind}")], keys);
    }
}

#[test]
fn the_reader_of_each_verb_takes_the_keys_that_are_described() {
    for verb in Verb::ALL {
        // A load asks for the keys of a file only if it has one, and else for a `mode`.
        let forms: &[&str] = if verb == Verb::Load { &["", "file = 'a',"] } else { &[""] };
        let step = |form| format!("step = [{{ {} = 'S', {form} @ }}]", verb.keyword());
        let read: BTreeSet<String> =
            forms.iter().flat_map(|form| product_keys(&step(form))).collect();
        let described = verb.keys().keys().map(|key| key.name.to_owned()).collect();
        assert_eq!(read, described, "{verb:?}");
        assert_eq!(verb.subject_key().name, verb.keyword());
    }
}

#[test]
fn a_misspelt_verb_is_told_apart_from_a_key_that_lacks_its_verb() {
    let hint = |keys: &str| {
        let text = format!("{MODEL}step = [{{ {keys} }}]");
        Scenario::parse(&text, &[]).err().unwrap()[0].hint.to_string()
    };
    assert_eq!(hint("condense = false, activat = 'D'"), "Did you mean `activate`?");
    // These keys of other verbs look like `change`, `delete` and `repair_chain`.
    for keys in ["changes = 5", "deletions = 5", "repair = { K = 'A' }"] {
        assert!(hint(keys).starts_with("Add one of load, run, "), "{keys}: {}", hint(keys));
    }
}

#[test]
fn templates_are_small_and_run() {
    for (file, text) in texts(&["www/templates"], ".toml") {
        let scenario = parse(&text);
        assert!(
            !scenario.title.is_empty() && !scenario.about.is_empty() && scenario.steps.len() <= 1,
            "{file}"
        );
        assert!(outcomes(&text).iter().all(|step| *step == (Outcome::Green, true)), "{file}");
    }
}

#[test]
fn the_examples_of_the_manual_run() {
    let mut count = 0;
    for (file, page) in texts(&["docs"], ".md") {
        let blocks = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.filter(|block| block.starts_with("format = 1")) {
            let steps = outcomes(example);
            assert!(steps.iter().all(|step| step.1), "{file}: {steps:?}\n{example}");
            count += 1;
        }
    }
    assert!(count >= 3);
}
