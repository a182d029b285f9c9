//! A point in a scenario's run. A step plays in beats, such as extraction, transformation and
//! update, and the user can stop on any of them.

use serde::{Deserialize, Serialize};

/// So many steps have ended, and so many beats of the next step have played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    pub beat: usize,
}

impl Moment {
    /// When so many steps have ended, and the next has not begun.
    pub fn after(step: usize) -> Moment {
        Moment { step, beat: 0 }
    }

    pub fn next_beat(self) -> Moment {
        Moment { beat: self.beat + 1, ..self }
    }
}
