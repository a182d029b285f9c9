//! An active table is in key order, whenever it is read between changes of any size and steps back.

use std::collections::BTreeSet;
use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::*;
use stagelab::files::MemoryFiles;
use stagelab::lab::Lab;
use stagelab::scenario::Scenario;

const MODEL: &str = "format = 1\nfield = { KEY = 'CHAR(30)', QTY = 'INT' }\n\
                     dso.PLAN = { type = 'direct-update', key = ['KEY'], data = ['QTY'] }\n";

/// Whether it deletes, and its keys.
fn change() -> impl Strategy<Value = (bool, Vec<u16>)> {
    (any::<bool>(), prop_oneof![4 => vec(0..400u16, 1..5), 1 => vec(0..400u16, 100..200)])
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn an_active_table_stays_in_key_order(changes in vec(change(), 20), visits in vec(0..=21usize, 20)) {
        let (mut text, mut states) = (MODEL.to_owned(), vec![BTreeSet::new()]);
        for (deletes, keys) in [(false, (0..300).collect())].into_iter().chain(changes) {
            let keys: BTreeSet<String> = keys.iter().map(|key| format!("A LONG COMMON START {key}")).collect();
            let (before, listed) = (&states[states.len() - 1], Vec::from_iter(keys.iter().cloned()));
            text += &match deletes {
                true => format!("[[step]]\ndelete = 'PLAN'\nwhere.KEY = {listed:?}\n"),
                false => format!("[[step]]\nmodify = 'PLAN'\nrows = '''KEY\n{}'''\n", listed.join("\n")),
            };
            states.push(if deletes { before - &keys } else { before | &keys });
        }
        let mut lab = Lab::new(Scenario::parse(&text, &[]).unwrap(), Rc::new(MemoryFiles::default()));
        for position in visits.into_iter().flat_map(|visit| [visit, visit.saturating_sub(1), (visit + 1).min(21)]) {
            lab.rewind(position);
            while lab.position() < position {
                lab.step().unwrap();
            }
            let rows = lab.warehouse().table("PLAN.active").unwrap().text(0, usize::MAX).rows;
            prop_assert!(rows.iter().map(|row| &row[0]).eq(&states[position]));
        }
    }
}
