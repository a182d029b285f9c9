//! What holds for every flow through a standard DSO.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use stagelab::engine::{Request, RequestState, TransferMode};
use stagelab::lab::Tick;
use stagelab::model::TableKind;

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

fn is_stored(kind: TableKind) -> bool {
    use TableKind::{ActivationQueue, Active, ChangeLog, ErrorStack, FTable, Requests};
    matches!(kind, ActivationQueue | Active | ChangeLog | ErrorStack | FTable | Requests)
}

/// The moves that take what has been loaded all the way into the cube.
const THROUGH: [Move; 4] =
    [Move::Run, Move::Release, Move::Activate { condense: true }, Move::RunCube];

/// A run in which nothing is red or waiting.
fn settled(case: &Case) -> Run {
    let mut run = case.play();
    run.make_all(&vec![Move::Release; case.moves.len()]);
    run.make_all(&THROUGH);
    run
}

/// How many rows a transfer into STORE has written, merged, filtered out or dropped.
fn accounted_rows(run: &Run, request: &Request) -> usize {
    let queued = run.lines("STORE.queue", "REQUEST");
    let mut rows =
        request.filtered + queued.iter().filter(|id| **id == request.id.to_string()).count();
    for package in &request.packages {
        if package.dropped {
            rows += package.rows;
        } else if let Some(stages) = &package.stages {
            rows += stages.transformed.rows.len() - stages.merged.rows.len();
        }
    }
    rows
}

/// Takes what has been loaded into the cube, and returns the tables without their request numbers.
fn load_through(run: &mut Run) -> [Vec<String>; 4] {
    run.make_all(&THROUGH);
    [
        run.lines("STORE.active", "KEY COLOUR QTY VALUE"),
        run.lines("STORE.changelog", "KEY QTY VALUE RECORDMODE"),
        run.lines("CUBE.f", "COLOUR QTY VALUE"),
        run.lines("TO_STORE.errors", "KEY TYPED REASON"),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_engine_agrees_with_the_naive_model(case in cases()) {
        let mut run = case.start();
        let mut naive = Naive::default();
        for next in &case.moves {
            run.make(next);
            naive.make(&case, next);
            for (table, columns, lines) in naive.tables() {
                prop_assert_eq!(run.lines(table, columns), lines, "{} after {:?}", table, next);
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
        for next in &case.moves {
            let made = run.0.warehouse().requests().len();
            let stacked_before = run.lines("TO_STORE.errors", "KEY").len();
            run.make(next);
            let warehouse = run.0.warehouse();
            let request = warehouse.requests().get(made);
            let Some(request) = request.filter(|_| matches!(next, Move::Run)) else { continue };
            let read: usize = request.sources.iter().map(|&id| warehouse.request(id).added).sum();
            let stacked = run.lines("TO_STORE.errors", "KEY").len() - stacked_before;
            prop_assert_eq!(read, accounted_rows(&run, request) + stacked);
        }
    }

    #[test]
    fn no_group_is_split(case in cases()) {
        let mut run = Case { grouped: true, ..case.clone() }.start();
        for next in &case.moves {
            run.make(next);
            let distinct = |columns| {
                BTreeSet::from_iter(run.lines("TO_STORE.extracted", columns)).len()
            };
            prop_assert_eq!(distinct("KEY"), distinct("KEY PACKAGE"));
        }
    }

    #[test]
    fn stepping_to_and_fro_equals_running(
        case in cases(),
        stops in prop::collection::vec((1..40, 0..30usize), 1..5),
    ) {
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
    fn deleting_the_newest_request_restores_the_tables_and_reloading_repeats_it(
        case in cases(),
        last in cases(),
    ) {
        let mut run = settled(&case);
        run.make(&last.moves[0]);
        let before = run.snapshot(is_stored);
        let loaded = load_through(&mut run);
        for object in ["CUBE", "STORE"] {
            let newest = run.0.warehouse().requests_in(object).next_back().unwrap();
            prop_assert_eq!(newest.mode(), Some(TransferMode::Delta));
            prop_assert_ne!(newest.state, RequestState::Deleted);
            let report = run.step(&format!("delete_request = '{}'", newest.id));
            prop_assert!(report.ok, "{}", report.message);
        }
        prop_assert_eq!(run.snapshot(is_stored), before);
        prop_assert_eq!(load_through(&mut run), loaded);
    }
}
