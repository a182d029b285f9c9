//! Each key is in the JSON Schema, and the site's copy of that is up to date.

use serde_json::Value;
use stagelab::model::format::{ValueShape, json_schema};
use stagelab::scenario::format::SCENARIO;

use crate::descriptions::tables;

#[test]
fn the_sites_schema_is_the_generated_one() {
    let committed = std::fs::read_to_string("www/scenario.schema.json").unwrap();
    let is_same = committed.replace("\r\n", "\n") == json_schema(&SCENARIO);
    assert!(is_same, "run: cargo run -- schema > www/scenario.schema.json");
}

#[test]
fn each_key_is_in_the_schema_with_its_meaning_and_limits() {
    let schema: Value = serde_json::from_str(&json_schema(&SCENARIO)).unwrap();
    for (name, table) in tables() {
        let object = if name == SCENARIO.name { &schema } else { &schema["definitions"][name] };
        let properties = object["properties"].as_object().unwrap();
        assert_eq!(properties.len(), table.keys().count(), "{name} has a key twice");
        for key in table.keys() {
            let property = &properties[key.name];
            let meaning = property["description"].as_str().unwrap_or_default();
            assert!(meaning.ends_with('.'), "{name}.{} needs `.means(…)`", key.name);
            match key.shape {
                ValueShape::Number { least, .. } => assert_eq!(property["minimum"], least),
                ValueShape::Choice(keywords) => {
                    assert_eq!(property["enum"].as_array().unwrap().len(), keywords.len());
                }
                _ => {}
            }
        }
    }
}
