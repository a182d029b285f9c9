//! `docs/rules.md` gives each rule a basis and a scenario, and `www/rules` holds just those
//! scenarios.

use std::collections::BTreeSet;
use std::fs;

const FOLDER: &str = "www/rules";

#[test]
fn every_rule_has_a_basis_and_a_scenario_and_every_scenario_a_rule() {
    let page = fs::read_to_string("docs/rules.md").unwrap();
    let rows = page
        .lines()
        .filter(|line| line.starts_with("| ") && *line != "| Rule | Basis | Shown by |");
    let mut linked = BTreeSet::new();
    for row in rows {
        let ["", _, basis, shown_by, ""] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("A rule has three cells: {row}");
        };
        assert!(
            basis.starts_with("Assumed") || basis.starts_with("[Documented](http"),
            "A basis begins with `Assumed` or `[Documented](its source)`: {row}"
        );
        let link = format!("](../{FOLDER}/");
        assert!(shown_by.contains(&link), "No scenario in {FOLDER} shows this rule: {row}");
        linked.extend(
            shown_by.split(&link).skip(1).map(|rest| rest.split(')').next().unwrap().to_string()),
        );
    }
    let files = fs::read_dir(FOLDER)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(
        linked.difference(&files).next(),
        None,
        "docs/rules.md links to a file that {FOLDER} lacks"
    );
    assert_eq!(
        files.difference(&linked).next(),
        None,
        "no rule in docs/rules.md links to this file"
    );
}

#[test]
fn every_scenario_explains_itself_and_needs_no_other_file() {
    for path in fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        for key in ["title", "about", "say", "expect"] {
            assert!(text.contains(&format!("\n{key} = ")), "{} has no `{key}`", path.display());
        }
        assert!(!text.contains("\nfile = "), "{} needs a data file", path.display());
    }
}
