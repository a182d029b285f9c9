//! The project's scenarios, and a way to run one.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::{Lab, Tick};
use stagelab::scenario::{Outcome, Scenario};

/// The name and text of each file with this ending.
pub fn texts(folders: &[&str], ending: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = paths
        .map(|entry| entry.unwrap().path().display().to_string())
        .filter(|path| path.ends_with(ending));
    let texts: Vec<_> =
        paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    assert!(!texts.is_empty());
    texts
}

pub fn scenarios() -> Vec<(String, String)> {
    texts(
        &["tests/acceptance", "tests/scenarios", "www/rules", "www/examples", "www/templates"],
        ".toml",
    )
}

pub fn parse(text: &str) -> Scenario {
    Scenario::parse(text, &[]).unwrap_or_else(|problems| panic!("{}\n{text}", problems[0]))
}

/// How each step ends, and whether it should.
pub fn outcomes(text: &str) -> Vec<(Outcome, bool)> {
    let samples: [(&str, &[u8]); 3] = [
        ("sales.csv", b"order,qty\n1,5\n"),
        ("../files/list-export.txt", include_bytes!("../files/list-export.txt")),
        ("../files/spreadsheet-export.xls", include_bytes!("../files/spreadsheet-export.xls")),
    ];
    let files = MemoryFiles(samples.map(|(name, bytes)| (name.to_owned(), bytes.into())).into());
    let mut lab = Lab::new(parse(text), Rc::new(files));
    while !matches!(lab.tick().unwrap(), Tick::End) {}
    lab.reports().map(|report| (report.outcome, report.ok)).collect()
}

/// One scenario with tables between its steps, with dotted keys, and inline; each with both line
/// ends.
pub fn styles() -> Vec<String> {
    let tables = r#"format = 1

[field]
ORDER = "CHAR(10)" # kept
QTY = "INT"

[datasource.SALES]
fields = ["ORDER", "QTY"]

# The load.
[[step]]
load = "SALES"
file = "sales.csv"

[dso.ORDERS]
key = ["ORDER"]
data = ["QTY"]

[[step]]
run = "FILL"

[[step]]
expect = "ORDERS.queue"

[dtp.FILL]
source = "SALES"
target = "ORDERS"
mode = "full"

[step.total]
QTY = 5
"#;
    let dotted = r#"format = 1
field.ORDER = "CHAR(10)" # kept
dso.ORDERS.key = ["ORDER"]
field.QTY.type = "INT"
datasource.SALES.fields = ["ORDER", "QTY"]
dtp.FILL.source = "SALES"
dso . 'ORDERS' . data = ["QTY"]
dtp.FILL.target = "ORDERS"
dtp.FILL.mode = "full"

[[step]]
load = "SALES"
file = "sales.csv"

[[step]]
run = "FILL"

[[step]]
expect = "ORDERS.queue"
total.QTY = 5
"#;
    let inline = r#"format = 1
field = { ORDER = "CHAR(10)", QTY = "INT" } # kept
datasource = { SALES = { fields = ["ORDER", "QTY"] } }
dso = { ORDERS = { key = ["ORDER"], data = ["QTY"] } }
dtp = { FILL = { source = "SALES", target = "ORDERS", mode = "full" } }
step = [
    { load = "SALES", file = "sales.csv" },
    { run = "FILL" },
    { expect = "ORDERS.queue", total = { QTY = 5 } },
]
"#;
    [tables, dotted, inline]
        .into_iter()
        .flat_map(|text| [text.into(), text.replace('\n', "\r\n")])
        .collect()
}

/// Parses an edited text, which must have kept its comment and its line ends.
pub fn kept(original: &str, edited: &str) -> Scenario {
    let returns = if original.contains('\r') { edited.matches('\n').count() } else { 0 };
    assert!(edited.contains("# kept") && edited.matches("\r\n").count() == returns, "{edited:?}");
    parse(edited)
}
