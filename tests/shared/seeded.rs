//! The seeded generator of the random tests. `STAGELAB_ROUNDS=100` makes them a long fuzzing run.

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

pub fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("STAGELAB_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
