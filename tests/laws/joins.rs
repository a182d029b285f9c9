//! Every figure of a query over two joins is the sum of the stored rows that take part in it, each once.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::case::Run;

/// For each row of a store, the values of K and L, and its figure. Its place is its key.
type Store = Vec<(u8, u8, i64)>;
/// A joined row has a row of each store, by its place, or no partner there.
type Joined = [Option<usize>; 3];

fn store() -> impl Strategy<Value = Store> {
    prop::collection::vec((1..4_u8, 1..3_u8, -9..50_i64), 1..6)
}

fn join(
    rows: Vec<Joined>,
    side: usize,
    count: usize,
    outer: bool,
    fits: impl Fn(usize, usize) -> bool,
) -> Vec<Joined> {
    let mut joined = Vec::new();
    for row in rows {
        let mut partners: Vec<_> =
            (0..count).filter(|&other| fits(row[0].unwrap(), other)).map(Some).collect();
        if partners.is_empty() && outer {
            partners.push(None);
        }
        for partner in partners {
            let mut row = row;
            row[side] = partner;
            joined.push(row);
        }
    }
    joined
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_stored_row_counts_once_in_each_figure(stores in [store(), store(), store()], outer in any::<[bool; 2]>(), by in 0..3_usize) {
        let kinds = outer.map(|outer| if outer { "left-outer" } else { "inner" });
        let mut run = Run::new(&format!(
            "format = 1
field = {{ ID0 = 'CHAR(1)', ID1 = 'CHAR(1)', ID2 = 'CHAR(1)', K = 'CHAR(1)', L = 'CHAR(1)', Q0 = 'INT', Q1 = 'INT', Q2 = 'INT' }}
adso.S0 = {{ type = 'direct-update', key = ['ID0'], data = ['K', 'L', 'Q0'] }}
adso.S1 = {{ type = 'direct-update', key = ['ID1'], data = ['K', 'L', 'Q1'] }}
adso.S2 = {{ type = 'direct-update', key = ['ID2'], data = ['K', 'L', 'Q2'] }}
composite.ALL = {{ parts = ['S0'], joins = [{{ with = 'S1', on = ['K'], type = '{}' }}, {{ with = 'S2', on = ['L'], type = '{}' }}] }}
", kinds[0], kinds[1]));
        for (side, store) in stores.iter().enumerate() {
            let lines: String = store.iter().enumerate().map(|(id, (k, l, figure))| format!("{id}|{k}|{l}|{figure}\n")).collect();
            run.step(&format!("insert = 'S{side}'\nrows = '''\nID{side}|K|L|Q{side}\n{lines}'''"));
        }

        let rows = (0..stores[0].len()).map(|row| [Some(row), None, None]).collect();
        let rows = join(rows, 1, stores[1].len(), outer[0], |left, right| stores[0][left].0 == stores[1][right].0);
        let rows = join(rows, 2, stores[2].len(), outer[1], |left, right| stores[0][left].1 == stores[2][right].1);
        let sum = |rows: &[Joined], side: usize| -> i64 {
            let taking_part: BTreeSet<usize> = rows.iter().filter_map(|row| row[side]).collect();
            taking_part.into_iter().map(|row| stores[side][row].2).sum()
        };
        let mut lines: BTreeMap<Option<usize>, Vec<Joined>> = BTreeMap::new();
        rows.iter().for_each(|row| lines.entry(row[by]).or_default().push(*row));
        let line = |(id, rows): (&Option<usize>, &Vec<Joined>)| {
            format!("{}|{}|{}|{}\n", id.map_or("#".into(), |id| id.to_string()), sum(rows, 0), sum(rows, 1), sum(rows, 2))
        };
        let expected: String = lines.iter().map(line).collect();
        let check = format!("expect = 'ALL.report'\nrows = '''\nID{by}|Q0|Q1|Q2\n{expected}'''");
        prop_assert!(run.step(&check).ok, "{check}");

        let warehouse = run.0.warehouse();
        let column = |name: String| warehouse.provider_fields("ALL").unwrap().iter().position(|field| field.name == name).unwrap();
        let columns = [format!("ID{by}"), "Q0".into(), "Q1".into(), "Q2".into()].map(column);
        let report = warehouse.report(&stagelab::engine::report::Query::of("ALL", columns.into())).unwrap();
        let totals: Vec<String> = report.totals.into_iter().map(|total| total.value).collect();
        prop_assert_eq!(totals, [0, 1, 2].map(|side| sum(&rows, side).to_string()));
    }
}
