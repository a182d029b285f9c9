//! What an administrator does to stored data: statuses, deletions, edits, housekeeping, and
//! changes of the model.

mod assignments;
mod deletion;
mod housekeeping;
mod overlap;
mod records;
mod remodel;
mod status;

pub(super) use assignments::{assign_values, describe_values, having_values};
pub use deletion::{Deletion, delete_request, empty};
pub use housekeeping::clean_up;
pub(super) use overlap::delete_overlapping;
pub use records::{delete_rows, edit_psa};
pub use remodel::remodel;
pub use status::set_status;
