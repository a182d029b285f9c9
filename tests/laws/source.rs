//! Whatever is posted and whatever fails, a fitting target equals its source once the queues drain.

use proptest::prelude::*;
use proptest::sample::select;

use crate::case::Run;

/// The DataSource's settings, and whether the target adds.
const PAIRINGS: [(&str, bool); 12] = [
    ("delta_process = 'ABR'", false),
    ("delta_process = 'ABR'", true),
    ("delta_process = 'ABR', update_mode = 'queued'", false),
    ("delta_process = 'ABR', update_mode = 'queued'", true),
    ("delta_process = 'ADD'", true),
    ("delta_process = 'ADD', update_mode = 'unserialized'", true),
    ("delta_process = 'AIMD'", false),
    ("delta_process = 'AIMD', update_mode = 'queued'", false),
    ("context = 'slt'", false),
    ("delta_process = 'AIM'", false),
    ("delta_process = 'AIE'", false),
    ("generic_delta = true", false),
];

const CHAINS: [&str; 4] = [
    "streaming = true, start = 'api', \
     steps = [{ run = 'TO_STORE' }, { activate = 'STORE', takes = '20s' }]",
    "streaming = true, start = 'every 15s', \
     steps = [{ run = 'TO_STORE', takes = '20s' }, { activate = 'STORE' }]",
    "start = 'every 30s', \
     steps = [{ run = 'TO_STORE', retries = 1, retry_wait = '5s' }, { activate = 'STORE' }]",
    "start = 'every 1m', steps = [{ realtime = 'TO_STORE', close_after = '3m' }]",
];

fn steps() -> impl Strategy<Value = Vec<String>> {
    let fixed = [
        "run = 'TO_STORE'",
        "activate = 'STORE'",
        "run = 'TO_CUBE'",
        "collect = 'IN'",
        "fail = 'TO_STORE'",
        "fail = 'STORE'",
        "fail = 'TO_CUBE'",
        "repair_chain = 'C'",
        "repeat_chain = 'C'",
        "schedule = 'C'",
        "schedule = 'C'",
        "clean_queue = 'IN'",
    ];
    let post = |(key, colour, qty)| {
        format!("post = 'TABLE'\nrows = \"KEY | COLOUR | QTY\\n{key} | {colour} | {qty}\"")
    };
    let step = prop_oneof![
        4 => (0..4, 0..2, -5..50).prop_map(post),
        1 => (0..4).prop_map(|key| format!("remove = 'TABLE'\nrows = \"KEY\\n{key}\"")),
        4 => select(fixed.to_vec()).prop_map(String::from),
        3 => (1..100).prop_map(|seconds| format!("wait = '{seconds}s'")),
        1 => (1..6).prop_map(|ordinal| format!("delete_request = 'STORE#{ordinal}'")),
        1 => (1..4).prop_map(|ordinal| format!("delete_request = 'CUBE#{ordinal}'")),
    ];
    prop::collection::vec(step, 0..30)
}

fn start((settings, adds): (&str, bool), chain: &str) -> Run {
    Run::new(&format!(
        "format = 1
field = {{ KEY = 'CHAR(1)', COLOUR = 'CHAR(1)', QTY = 'INT', AT = 'NUMC(14)' }}
source_table.TABLE = {{ key = ['KEY'], data = ['COLOUR', 'QTY', 'AT'], timestamp = 'AT' }}
datasource.IN = {{ fields = ['KEY', 'COLOUR', 'QTY', 'RECORDMODE'], table = 'TABLE', {settings} }}
dso.STORE = {{ key = ['KEY'], data = ['COLOUR', 'QTY'] }}
cube.CUBE.fields = ['KEY', 'COLOUR', 'QTY']
transformation.T = {{ source = 'IN', target = 'STORE', rules.QTY.aggregation = '{}' }}
dtp.TO_STORE = {{ source = 'IN', target = 'STORE', package_size = 3 }}
dtp.TO_CUBE = {{ source = 'IN', target = 'CUBE' }}
chain.C = {{ {chain} }}
",
        if adds { "sum" } else { "overwrite" }
    ))
}

/// Stops the chain, deletes what is red, and fetches the rest.
fn drain(run: &mut Run) {
    for step in [
        "unschedule = 'C'",
        "wait = '1h'",
        "fail = 'TO_STORE'\ntimes = 0",
        "fail = 'STORE'\ntimes = 0",
        "fail = 'TO_CUBE'\ntimes = 0",
        "collect = 'IN'",
    ] {
        run.step(step);
    }
    for (object, step) in [("STORE", "run = 'TO_STORE'"), ("CUBE", "run = 'TO_CUBE'")] {
        for red in
            run.0.warehouse().not_green_in(object).map(|request| request.id).collect::<Vec<_>>()
        {
            run.step(&format!("delete_request = '{red}'"));
        }
        assert!(run.step(step).ok);
    }
    assert!(run.step("activate = 'STORE'").ok);
}

/// Whether a step deletes a request of STORE that is not its newest.
fn deletes_older_request(run: &Run, step: &str) -> bool {
    let Some(ordinal) = step.strip_prefix("delete_request = 'STORE#") else { return false };
    let ordinal: usize = ordinal.trim_end_matches('\'').parse().unwrap();
    ordinal < run.0.warehouse().store("STORE").loads.len()
}

/// The rows of a table whose quantity, the last of these columns, is not zero.
fn without_zeros(run: &Run, table: &str, columns: &str) -> Vec<String> {
    let mut lines = run.lines(table, columns);
    lines.retain(|line| !line.ends_with(" 0"));
    lines
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn the_target_equals_the_source_once_the_queues_drain(
        pairing in select(PAIRINGS.to_vec()),
        chain in select(CHAINS.to_vec()),
        steps in steps(),
    ) {
        let (settings, adds) = pairing;
        let mut run = start(pairing, chain);
        let is_blind = ["'AIM'", "AIE", "generic"].iter().any(|name| settings.contains(name));
        for step in steps.iter().filter(|step| !(is_blind && step.starts_with("remove"))) {
            // Rows that come again after later ones cannot be overwritten in order.
            if !deletes_older_request(&run, step) {
                run.step(step);
            }
        }
        drain(&mut run);

        let all = "KEY COLOUR QTY";
        if settings.contains("ADD") {
            // Differences leave a deleted row at zero, and V3 its characteristics in any order.
            let quantities = |table| without_zeros(&run, table, "KEY QTY");
            prop_assert_eq!(quantities("STORE.active"), quantities("TABLE.rows"));
        } else {
            prop_assert_eq!(run.lines("STORE.active", all), run.lines("TABLE.rows", all));
        }
        if adds || settings.contains("ABR") {
            let lines = |table| without_zeros(&run, table, all);
            prop_assert_eq!(lines("CUBE.report"), lines("TABLE.rows"));
        }
    }

    #[test]
    fn going_back_in_time_equals_never_having_gone_on(
        pairing in select(PAIRINGS.to_vec()),
        chain in select(CHAINS.to_vec()),
        steps in steps(),
        back_to in 0..30usize,
    ) {
        let mut run = start(pairing, chain);
        for step in &steps {
            run.step(step);
        }
        let end = (run.snapshot(|_| true), run.0.warehouse().now());

        let mut fresh = start(pairing, chain);
        for step in steps.iter().take(back_to) {
            fresh.step(step);
        }
        run.0.rewind(back_to);
        prop_assert_eq!(run.snapshot(|_| true), fresh.snapshot(|_| true));

        while run.0.step().unwrap().is_some() {}
        prop_assert_eq!((run.snapshot(|_| true), run.0.warehouse().now()), end);
    }
}
