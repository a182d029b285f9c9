//! Every table has one documented name, which reads back as that table.

use std::collections::BTreeSet;

use stagelab::model::{PackageAddress, PackageStage, TableKind, TableName};

use crate::case::Run;

/// It has an owner for every kind of table.
const MODEL: &str = "format = 1
field = { KEY = { type = 'CHAR(1)', attributes = ['COLOUR'] }, COLOUR = 'CHAR(1)', QTY = 'INT' }
source_table.TABLE = { key = ['KEY'], data = ['QTY'] }
datasource.IN = { fields = ['KEY', 'QTY', 'RECORDMODE'], table = 'TABLE' }
dso.STORE = { key = ['KEY'], data = ['QTY'] }
adso.ADVANCED = { key = ['KEY'], data = ['QTY'] }
cube.CUBE.fields = ['KEY', 'QTY']
dtp.TO_STORE = { source = 'IN', target = 'STORE' }
";

#[test]
fn every_listed_table_opens_by_its_written_name() {
    let run = Run::new(MODEL);
    let warehouse = run.0.warehouse();
    let names = warehouse.table_names();
    for name in &names {
        assert_eq!(TableName::parse(&name.to_string()).as_ref(), Some(name));
        assert!(warehouse.table(&name.to_string()).is_ok(), "{name}");
    }
    let stages = PackageStage::ALL.map(|stage| TableKind::Stage(stage, None));
    let all: BTreeSet<_> = TableKind::WITHOUT_STAGES.into_iter().chain(stages).collect();
    assert_eq!(names.iter().map(|name| name.kind).collect::<BTreeSet<_>>(), all);
}

#[test]
fn an_owner_has_no_table_that_is_not_listed() {
    let run = Run::new(MODEL);
    let warehouse = run.0.warehouse();
    let names = warehouse.table_names();
    for owner in names.iter().map(|name| &name.owner) {
        for kind in TableKind::WITHOUT_STAGES {
            let name = TableName::new(owner, kind);
            assert_eq!(warehouse.open_table(&name).is_ok(), names.contains(&name), "{name}");
        }
    }
}

#[test]
fn a_package_is_named_by_its_request_and_number() {
    let address = PackageAddress { request: 6, package: 1 };
    let name = TableName::new("TO_STORE", TableKind::Stage(PackageStage::Merged, Some(address)));
    assert_eq!(name.to_string(), "TO_STORE.merged#6.1");
    assert_eq!(TableName::parse("TO_STORE.merged#6.1"), Some(name));
}

#[test]
fn a_misspelt_name_is_refused_with_the_tables_of_its_owner() {
    let run = Run::new(MODEL);
    for written in ["CUBE", "CUBE.", "CUBE.F", "CUBE.active", "CUBE.f#1.1", "CUBE.merged#1"] {
        let refusal = run.0.warehouse().table(written).err().expect(written);
        assert_eq!(refusal.message.in_english(), format!("There is no table “{written}”."));
        assert_eq!(
            refusal.hint.in_english(),
            "CUBE has CUBE.f, CUBE.e, CUBE.requests and CUBE.report."
        );
    }
}
