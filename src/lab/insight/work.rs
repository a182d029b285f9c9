//! What all kinds of inquiry have in common: they are answered a slice at a time, so that the
//! worker can report progress and be cancelled in between.

use super::InquiryStatus;
use crate::lab::{Lab, Notice};

pub trait InquiryWork {
    /// Does one slice of the work. `lab` is the user's lab, which is only read.
    fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice>;
}
