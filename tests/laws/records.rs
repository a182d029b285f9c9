//! Rules of any kind, in any groups, give what a loop over the records gives.

use proptest::prelude::*;

use crate::case::Run;

const FIELDS: [&str; 3] = ["A", "B", "C"];

/// Each kind of rule acts specially on the source value that it names.
#[derive(Clone, Copy, Debug)]
enum Rule {
    Copy,
    Count,
    RoutineSkips(i64),
    RoutineFails(i64),
    FormulaSkips(i64),
    FormulaFails(i64),
}

enum Fate {
    Skipped,
    Failed,
}

impl Rule {
    fn text(self) -> String {
        let count = "calls = calls + 1. RESULT = calls.";
        let routine = |on: i64, statement: &str| {
            format!("{{ routine = '{count} IF SOURCE_FIELDS-n = {on}. {statement}. ENDIF.' }}")
        };
        match self {
            Rule::Copy => "{ from = 'N' }".into(),
            Rule::Count => format!("{{ routine = '{count}' }}"),
            Rule::RoutineSkips(on) => routine(on, "RAISE EXCEPTION TYPE cx_rsrout_skip_record"),
            Rule::RoutineFails(on) => routine(on, "RESULT = 1 / 0"),
            Rule::FormulaSkips(on) => format!("{{ formula = 'IF(N = {on}, SKIP_RECORD(), N)' }}"),
            Rule::FormulaFails(on) => {
                format!("{{ formula = 'IF(N = {on}, SKIP_RECORD_AS_ERROR(), N)' }}")
            }
        }
    }

    fn apply(self, value: i64, calls: &mut i64) -> Result<i64, Fate> {
        let is_routine =
            matches!(self, Rule::Count | Rule::RoutineSkips(_) | Rule::RoutineFails(_));
        *calls += i64::from(is_routine);
        match self {
            Rule::RoutineSkips(on) | Rule::FormulaSkips(on) if on == value => Err(Fate::Skipped),
            Rule::RoutineFails(on) | Rule::FormulaFails(on) if on == value => Err(Fate::Failed),
            _ => Ok(if is_routine { *calls } else { value }),
        }
    }
}

fn rule() -> impl Strategy<Value = Rule> {
    (0..6, 0..6_i64).prop_map(|(kind, on)| {
        [
            Rule::Copy,
            Rule::Count,
            Rule::RoutineSkips(on),
            Rule::RoutineFails(on),
            Rule::FormulaSkips(on),
            Rule::FormulaFails(on),
        ][kind as usize]
    })
}

fn start(groups: &[[Rule; 3]], package_size: i32) -> Run {
    let table = |rules: &[Rule; 3]| {
        let entry = |(field, rule): (&&str, &Rule)| format!("{field} = {}", rule.text());
        let entries: Vec<String> = FIELDS.iter().zip(rules).map(entry).collect();
        format!("{{ {} }}", entries.join(", "))
    };
    let first = table(&groups[0]);
    let further = groups[1..].iter().map(table).collect::<Vec<_>>().join(", ");
    Run::new(&format!(
        "format = 1
field = {{ N = 'INT', A = 'INT', B = 'INT', C = 'INT' }}
datasource.IN.fields = ['N']
dso.OUT = {{ type = 'write-optimized', data = ['A', 'B', 'C'] }}

[transformation.T]
source = 'IN'
target = 'OUT'
global_part = 'DATA calls TYPE i.'
rules = {first}
rule_groups = [{further}]

[dtp.D]
source = 'IN'
target = 'OUT'
errors = 'request-green'
semantic_group = []
package_size = {package_size}
"
    ))
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn all_rules_run_for_one_record_before_the_next(
        groups in prop::collection::vec([rule(), rule(), rule()], 1..4),
        values in prop::collection::vec(0..6_i64, 1..12),
        package_size in 1..8,
    ) {
        let mut run = start(&groups, package_size);
        let lines: String = values.iter().map(|value| format!("{value}\n")).collect();
        run.step(&format!("load = 'IN'\nrows = '''\nN\n{lines}'''"));
        run.step("run = 'D'");

        let mut calls = 0;
        let mut written = Vec::new();
        let mut stacked = Vec::new();
        for &value in &values {
            let rules = groups.iter().flatten();
            let cells: Result<Vec<i64>, Fate> =
                rules.map(|rule| rule.apply(value, &mut calls)).collect();
            let line = |row: &[i64]| format!("{} {} {}", row[0], row[1], row[2]);
            match cells {
                Ok(cells) => written.extend(cells.chunks(3).map(line)),
                Err(Fate::Failed) => stacked.push(value.to_string()),
                Err(Fate::Skipped) => {}
            }
        }
        prop_assert_eq!(run.lines("OUT.active", "A B C"), written);
        prop_assert_eq!(run.lines("D.errors", "N"), stacked);
    }
}
