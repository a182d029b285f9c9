//! An older spelling, for a test that has yet to move to `sentence`.

use std::fmt;

use super::editing::Loss;

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentence().fmt(out)
    }
}
