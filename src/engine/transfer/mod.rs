//! A DTP at work: what it reads, how it packages, which rows it holds back, and what it remembers.

mod admission;
mod delta;
mod error_stack;
mod extraction;
mod job;
mod narration;
mod packaging;
mod passage;
pub(super) mod remarks;
mod screening;
mod withdrawal;

pub use delta::DeltaPosition;
pub use error_stack::{Entries, ErrorStack, correct};
pub use extraction::RunMode;
pub use job::Transfer;
pub use screening::Screening;

#[derive(Clone, Default)]
pub struct DtpState {
    pub position: DeltaPosition,
    pub stack: ErrorStack,
}
