//! Labs that have run, and inquiries with their answers unwrapped.

use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::Lab;
use stagelab::lab::insight::*;
use stagelab::scenario::Scenario;

/// An order of 50 that changes to 70, loaded straight into a cube.
pub const DOUBLED: &str = r#"format = 1
field = { ORDER = "CHAR(10)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
cube.CUBE.fields = ["ORDER", "QTY"]

[dtp.TO_CUBE]
source = "SALES" # straight from the PSA
target = "CUBE"

[[step]]
load = "SALES"
rows = "ORDER | QTY\n1 | 50"
[[step]]
run = "TO_CUBE"
[[step]]
load = "SALES"
rows = "ORDER | QTY\n1 | 70"
[[step]]
run = "TO_CUBE"
"#;

pub fn played(text: &str) -> Lab {
    let mut lab = Lab::new(Scenario::parse(text, &[]).unwrap(), Rc::new(MemoryFiles::default()));
    while let Ok(Some(_)) = lab.step() {}
    lab
}

pub fn scenario(name: &str) -> Lab {
    played(&std::fs::read_to_string(format!("{name}.toml")).unwrap())
}

pub fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

macro_rules! ask {
    ($lab:expr, $inquiry:expr, $kind:ident) => {
        match Investigation::answer($lab, &$inquiry).unwrap() {
            Insight::$kind(answer) => answer,
            other => panic!("{other:?}"),
        }
    };
}

pub fn why(lab: &Lab, table: &str, row: usize, column: Option<&str>) -> Explanation {
    ask!(lab, Inquiry::Why { table: table.into(), row, column: column.map(String::from) }, Why)
}

pub fn total(lab: &Lab, provider: &str, figure: &str, filter: &[(&str, &str)]) -> Explanation {
    ask!(
        lab,
        Inquiry::Total { provider: provider.into(), figure: figure.into(), filter: pairs(filter) },
        Why
    )
}

pub fn follow(lab: &Lab, values: &[(&str, &str)]) -> Journey {
    ask!(lab, Inquiry::Follow { values: pairs(values) }, Follow)
}

pub fn reconcile(lab: &Lab) -> Reconciliation {
    ask!(lab, Inquiry::Reconcile, Reconcile)
}

pub fn compare(lab: &Lab, variant: &Variant) -> Comparison {
    *ask!(lab, Inquiry::Compare { variant: variant.clone(), steps: None }, Compare)
}

pub fn sweep(lab: &Lab, path: &str, values: &[&str]) -> Sweep {
    ask!(
        lab,
        Inquiry::Sweep {
            path: path.into(),
            values: values.iter().map(|&value| value.into()).collect(),
            steps: None
        },
        Sweep
    )
}

pub fn advice(lab: &Lab) -> Vec<Finding> {
    ask!(lab, Inquiry::Advice, Advice)
}

pub fn story(explanation: &Explanation) -> String {
    explanation
        .story
        .iter()
        .map(|entry| format!("{}{}\n", "  ".repeat(entry.depth), entry.sentence))
        .collect()
}

pub fn marked<'a>(explanation: &'a Explanation, table: &str) -> &'a [usize] {
    explanation
        .marks
        .iter()
        .find(|marks| marks.table.to_string() == table)
        .map_or(&[], |marks| &marks.rows)
}
