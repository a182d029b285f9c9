//! Edits of steps and definitions, in every style of TOML.

use std::collections::BTreeSet;

use stagelab::model::{Node, Value};
use stagelab::scenario::editing::{
    insert_step, move_step, remove_step, replace_step, set_definition, step_text,
};

use crate::support::{kept, parse, scenarios, styles};

#[test]
fn steps_are_inserted_removed_and_moved_anywhere() {
    let step = Node::table([("activate", "ORDERS".into())]);
    for text in styles() {
        let steps = parse(&text).steps;
        for at in 0..=3 {
            let edited = insert_step(&text, at, &step);
            let mut expected = steps.clone();
            expected.insert(at, step.clone());
            assert_eq!(kept(&text, &edited).steps, expected);
            assert_eq!(remove_step(&edited, at), text);
        }
        for (from, to) in (0..9).map(|pair| (pair / 3, pair % 3)) {
            let mut expected = steps.clone();
            let moved = expected.remove(from);
            assert_eq!(kept(&text, &remove_step(&text, from)).steps, expected);
            expected.insert(to, moved);
            assert_eq!(kept(&text, &move_step(&text, from, to)).steps, expected);
        }
        let emptied = (0..3).fold(text.clone(), |text, _| remove_step(&text, 0));
        assert_eq!(
            kept(&text, &insert_step(&emptied, 0, &step)).steps,
            std::slice::from_ref(&step)
        );
        assert_eq!(move_step(&text, 7, 0), text);
    }
    assert!(
        move_step(&styles()[0], 0, 2)
            .ends_with("# The load.\n[[step]]\nload = \"SALES\"\nfile = \"sales.csv\"\n")
    );
}

#[test]
fn a_step_is_replaced_by_its_keys() {
    for text in styles() {
        assert_eq!(step_text(&text, 1), "run = \"FILL\"\n");
        assert_eq!(
            kept(&text, &replace_step(&text, 2, &step_text(&text, 2)).unwrap()).steps,
            parse(&text).steps
        );
        let edited = replace_step(&text, 2, "activate = 'ORDERS'").unwrap();
        assert_eq!(kept(&text, &edited).steps[2], Node::table([("activate", "ORDERS".into())]));
        for bad in ["run = ", "run = 'NONE'", "run = 'FILL'\n[[step]]\nrun = 'FILL'", ""] {
            assert!(replace_step(&text, 1, bad).is_err(), "{bad}");
        }
        assert!(replace_step(&text, 3, "run = 'FILL'").is_err());
    }
    assert_eq!(
        replace_step(&styles()[1], 1, "say = ''\nrun = 'NONE'").unwrap_err().detail.line,
        Some(2)
    );
}

#[test]
fn every_step_of_the_project_survives_its_own_text() {
    for (file, text) in scenarios() {
        let steps = parse(&text).steps;
        for index in 0..steps.len() {
            assert_eq!(
                parse(&replace_step(&text, index, &step_text(&text, index)).unwrap()).steps,
                steps,
                "{file}"
            );
        }
    }
}

#[test]
fn definitions_are_changed_and_added() {
    let filter = Node::table([("ORDER", "1".into())]);
    let cases: [(&[&str], Node); 6] = [
        (
            &["dtp", "FILL"],
            Node::table([
                ("source", "SALES".into()),
                ("target", "ORDERS".into()),
                ("filter", filter),
            ]),
        ),
        (&["dso", "MORE"], Node::table([("key", Node::list(["ORDER"]))])),
        (&["cube", "A/B"], Node::table([("fields", Node::list(["QTY"]))])),
        (&["field", "ITEM"], "NUMC(6)".into()),
        (
            &["field", "ORDER"],
            Node::table([("type", "CHAR(10)".into()), ("lowercase", true.into())]),
        ),
        (&["settings"], Node::table([("language", "D".into())])),
    ];
    for text in styles() {
        let before = parse(&text);
        for (path, node) in &cases {
            let after =
                kept(&text, &set_definition(&text, path, before.model.document.at(path), node));
            assert_eq!((after.model.document.at(path), &after.steps), (Some(node), &before.steps));
        }
    }
}

#[test]
fn a_list_keeps_its_lines_and_comments() {
    let text = "[cube.C]\nfields = [\n    'A', # first\n    'B',\n    'C', # last\n]\n";
    let set = |names: &[&str]| {
        let old = Node::list(["A", "B", "C"]);
        set_definition(
            text,
            &["cube", "C", "fields"],
            Some(&old),
            &Node::list(names.iter().copied()),
        )
    };
    assert_eq!(set(&["A", "C"]), text.replace("    'B',\n", ""));
    assert_eq!(set(&["A", "D", "E", "C"]), text.replace("'B',", "\"D\",\n    \"E\","));
    assert_eq!(set(&["A", "B", "C", "D"]), text.replace("# last", "# last\n    \"D\","));
}

#[test]
fn every_definition_of_the_project_can_be_changed_and_changed_back() {
    for (file, text) in scenarios() {
        let before = parse(&text);
        for (section, all) in
            before.model.document.entries().iter().filter(|section| section.0 != "settings")
        {
            for ((name, old), (_, new)) in all.entries().iter().zip(all.entries().iter().rev()) {
                let edited = set_definition(&text, &[section, name], Some(old), new);
                let restored = parse(&set_definition(&edited, &[section, name], Some(new), old));
                let definition = restored.model.document.at(&[section, name]).unwrap();
                assert_eq!(
                    (leaves(definition), &restored.steps),
                    (leaves(old), &before.steps),
                    "{file} {name}"
                );
            }
        }
    }
}

/// Each value with its keys, whatever their order.
fn leaves(node: &Node) -> BTreeSet<String> {
    let under =
        |key: String, node| leaves(node).into_iter().map(move |leaf| format!("{key}.{leaf}"));
    match &node.value {
        Value::Table(entries) => {
            entries.iter().flat_map(|(key, node)| under(key.clone(), node)).collect()
        }
        Value::List(items) => {
            items.iter().enumerate().flat_map(|(at, node)| under(at.to_string(), node)).collect()
        }
        value => [format!("{value:?}")].into(),
    }
}
