//! What holds for every flow through a standard DSO.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use stagelab::engine::{RequestState, TransferMode};
use stagelab::lab::Tick;

use crate::case::{Case, Move, Run, cases};
use crate::naive::Naive;

/// The sums of QTY and VALUE by one column, without those that are zero.
fn sums(run: &Run, table: &str, by: &str) -> BTreeMap<String, [i64; 2]> {
    let mut sums: BTreeMap<String, [i64; 2]> = BTreeMap::new();
    for line in run.lines(table, &format!("{by} QTY VALUE")) {
        let cells: Vec<&str> = line.split(' ').collect();
        let sum = sums.entry(cells[0].into()).or_default();
        (0..2).for_each(|at| sum[at] += cells[at + 1].parse::<i64>().unwrap());
    }
    sums.retain(|_, sum| *sum != [0, 0]);
    sums
}

fn stored(name: &str) -> bool {
    [".queue", ".active", ".changelog", ".errors", ".f", ".requests"]
        .iter()
        .any(|table| name.ends_with(table))
}

/// A run in which nothing is red or waiting.
fn settled(case: &Case) -> Run {
    let mut run = case.play();
    case.moves.iter().for_each(|_| run.make(&Move::Release));
    [Move::Run, Move::Release, Move::Activate { condense: true }, Move::RunCube]
        .iter()
        .for_each(|own| run.make(own));
    run
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_engine_agrees_with_the_naive_model(case in cases()) {
        let (mut run, mut naive) = (case.start(), Naive::default());
        for own in &case.moves {
            run.make(own);
            naive.make(&case, own);
            for (table, columns, lines) in naive.tables() {
                prop_assert_eq!(run.lines(table, columns), lines, "{} after {:?}", table, own);
            }
        }
    }

    #[test]
    fn the_change_log_sums_to_the_active_table(case in cases()) {
        let run = case.play();
        prop_assert_eq!(sums(&run, "STORE.changelog", "KEY"), sums(&run, "STORE.active", "KEY"));
    }

    #[test]
    fn a_cube_fed_by_deltas_equals_one_fed_in_full_and_compression_keeps_it_so(case in cases()) {
        let mut run = settled(&case);
        run.step("run = 'TO_FULL'");
        prop_assert_eq!(sums(&run, "CUBE.f", "COLOUR"), sums(&run, "FULL.f", "COLOUR"));
        run.step("compress = 'CUBE'\nzero_elimination = true");
        prop_assert_eq!(sums(&run, "CUBE.e", "COLOUR"), sums(&run, "FULL.f", "COLOUR"));
    }

    #[test]
    fn every_row_read_is_written_merged_filtered_dropped_or_on_the_stack(case in cases()) {
        let mut run = case.start();
        for own in &case.moves {
            let (made, stacked) = (run.0.warehouse().requests().len(), run.lines("TO_STORE.errors", "KEY").len());
            run.make(own);
            let warehouse = run.0.warehouse();
            let Some(request) = warehouse.requests().get(made).filter(|_| matches!(own, Move::Run)) else { continue };
            let read: usize = request.sources.iter().map(|&source| warehouse.request(source).added).sum();
            let written = run.lines("STORE.queue", "REQUEST").iter().filter(|id| **id == request.id.to_string()).count();
            let kept = request.packages.iter().filter(|package| !package.dropped).filter_map(|package| package.stages.as_ref());
            let merged: usize = kept.map(|stages| stages.transformed.rows.len() - stages.merged.rows.len()).sum();
            let dropped: usize = request.packages.iter().filter(|package| package.dropped).map(|package| package.rows).sum();
            prop_assert_eq!(read, written + merged + request.filtered + dropped + run.lines("TO_STORE.errors", "KEY").len() - stacked);
        }
    }

    #[test]
    fn no_group_is_split(case in cases()) {
        let mut run = Case { grouped: true, ..case.clone() }.start();
        for own in &case.moves {
            run.make(own);
            let distinct = |columns| run.lines("TO_STORE.extracted", columns).into_iter().collect::<BTreeSet<_>>().len();
            prop_assert_eq!(distinct("KEY"), distinct("KEY PACKAGE"));
        }
    }

    #[test]
    fn stepping_to_and_fro_equals_running(case in cases(), stops in prop::collection::vec((1..40, 0..30usize), 1..5)) {
        let straight = case.play();
        let mut stepped = Run::new(&straight.0.scenario().text);
        for (ticks, back_to) in stops {
            (0..ticks).for_each(|_| drop(stepped.0.tick().unwrap()));
            stepped.0.rewind(back_to.min(stepped.0.position()));
            let mut fresh = Run::new(&straight.0.scenario().text);
            (0..stepped.0.position()).for_each(|_| _ = fresh.0.step().unwrap());
            prop_assert_eq!(stepped.snapshot(|_| true), fresh.snapshot(|_| true));
        }
        while !matches!(stepped.0.tick().unwrap(), Tick::End) {}
        prop_assert_eq!(stepped.snapshot(|_| true), straight.snapshot(|_| true));
    }

    #[test]
    fn deleting_the_newest_request_restores_the_tables_and_reloading_repeats_it(case in cases(), last in cases()) {
        let mut run = settled(&case);
        run.make(&last.moves[0]);
        let before = run.snapshot(stored);
        let load = |run: &mut Run| {
            [Move::Run, Move::Release, Move::Activate { condense: true }, Move::RunCube].iter().for_each(|own| run.make(own));
            [("STORE.active", "KEY COLOUR QTY VALUE"), ("STORE.changelog", "KEY QTY VALUE RECORDMODE"), ("CUBE.f", "COLOUR QTY VALUE"), ("TO_STORE.errors", "KEY TYPED REASON")]
                .map(|(table, columns)| run.lines(table, columns))
        };
        let loaded = load(&mut run);
        for object in ["CUBE", "STORE"] {
            let newest = run.0.warehouse().requests_in(object).next_back().unwrap();
            prop_assert!(newest.mode() == Some(TransferMode::Delta) && newest.state != RequestState::Deleted);
            let report = run.step(&format!("delete_request = '{}'", newest.id));
            prop_assert!(report.ok, "{}", report.message);
        }
        prop_assert_eq!(run.snapshot(stored), before);
        prop_assert_eq!(load(&mut run), loaded);
    }
}
