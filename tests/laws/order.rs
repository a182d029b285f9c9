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

/// A scenario that fills the table and then makes these changes, and the keys after each step.
fn scenario(changes: Vec<(bool, Vec<u16>)>) -> (Scenario, Vec<BTreeSet<String>>) {
    let mut text = MODEL.to_owned();
    let mut states = vec![BTreeSet::new()];
    for (deletes, keys) in [(false, (0..300).collect())].into_iter().chain(changes) {
        let keys: BTreeSet<String> =
            keys.iter().map(|key| format!("A LONG COMMON START {key}")).collect();
        let listed = Vec::from_iter(keys.iter().cloned());
        let before = &states[states.len() - 1];
        if deletes {
            text += &format!("[[step]]\ndelete = 'PLAN'\nwhere.KEY = {listed:?}\n");
            states.push(before - &keys);
        } else {
            text +=
                &format!("[[step]]\nmodify = 'PLAN'\nrows = '''KEY\n{}'''\n", listed.join("\n"));
            states.push(before | &keys);
        }
    }
    (Scenario::parse(&text, &[]).unwrap(), states)
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn an_active_table_stays_in_key_order(
        changes in vec(change(), 20),
        visits in vec(0..=21usize, 20),
    ) {
        let (scenario, states) = scenario(changes);
        let mut lab = Lab::new(scenario, Rc::new(MemoryFiles::default()));
        let with_neighbours = |visit: usize| [visit, visit.saturating_sub(1), (visit + 1).min(21)];
        for position in visits.into_iter().flat_map(with_neighbours) {
            lab.rewind(position);
            while lab.position() < position {
                lab.step().unwrap();
            }
            let rows = lab.warehouse().table("PLAN.active").unwrap().text(0, usize::MAX).rows;
            prop_assert!(rows.iter().map(|row| &row[0]).eq(&states[position]));
        }
    }
}
