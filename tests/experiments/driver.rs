//! Runs many seeded sequences of turns, each with a fresh user on one of the scenarios in
//! `starts/`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::seeded::{Random, rounds};
use crate::user::User;

const TURNS: usize = 12;
const STARTS: [&str; 4] = [
    include_str!("starts/rollback.toml"),
    include_str!("starts/error-stack.toml"),
    include_str!("starts/chain.toml"),
    include_str!("starts/built-by-steps.toml"),
];

fn seeds(sequences: u64) -> Vec<u64> {
    match std::env::var("STAGELAB_SEED") {
        Ok(seed) => vec![seed.parse().expect("STAGELAB_SEED is a number")],
        Err(_) => rounds(sequences).collect(),
    }
}

/// Whether the usual number of sequences runs, so that a law can assert how often it had something
/// to judge.
pub fn is_whole_run() -> bool {
    std::env::var("STAGELAB_SEED").is_err()
}

/// Has `turn` take each turn of each sequence. It asserts its law by panicking.
pub fn explore(sequences: u64, mut turn: impl FnMut(&mut User)) {
    for seed in seeds(sequences) {
        let start = STARTS[seed as usize % STARTS.len()];
        let mut user = User::new(Random(seed), start);
        let sequence = AssertUnwindSafe(|| (0..TURNS).for_each(|_| turn(&mut user)));
        if catch_unwind(sequence).is_err() {
            let actions = user.log.join("\n");
            let text = user.text;
            panic!("STAGELAB_SEED={seed} fails after:\n{actions}\n\nThe scenario is then:\n{text}");
        }
    }
}
