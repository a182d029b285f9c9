//! Seeded random scenarios, checked against a naive model and against the laws of staging.

mod case;
mod naive;
mod order;
mod source;
mod staging;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
