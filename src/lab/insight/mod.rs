//! The what-if workbench: why a value is what it is, where a key went, and what another setting
//! would do. An [`Investigation`] answers an [`Inquiry`] a slice at a time, and changes no lab.

mod advice;
mod answer;
mod compare;
mod difference;
mod fixes;
mod follow;
mod inquiry;
mod investigation;
mod join_trap;
mod lockstep;
mod reconcile;
mod replay;
mod rows;
mod settings;
mod sweep;
mod traps;
mod variant;
mod why;

pub use answer::*;
pub(super) use difference::row_hashes;
pub use inquiry::{Inquiry, Overrides, Variant};
pub use investigation::Investigation;
pub use settings::{settings, settings_at_position};
pub(super) use variant::Adoption;
pub use variant::apply;
