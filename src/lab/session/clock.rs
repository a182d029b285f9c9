//! The simulated clock, which lets schedules and real-time loads run while the user watches.
//!
//! Time passes only in `wait` steps. Each tick of the clock adds one, runs it, and then joins it to
//! the `wait` before it. So a running clock makes one step that grows:
//!
//! ```text
//! wait = "10s"      ──▶   wait = "10s"      ──▶   wait = "15s"
//!                         wait = "5s"
//! ```

/// Stepping and acting leave the clock running. Seeking stops it.
#[derive(Default)]
pub struct SimulatedClock {
    pub is_running: bool,
    /// The index of the latest tick's step, until that has run and is joined to the one before.
    pub unjoined_step: Option<usize>,
}
