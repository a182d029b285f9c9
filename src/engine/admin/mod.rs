//! What an administrator does to stored data: statuses, deletions, edits, housekeeping, and
//! changes of the model.

mod deletion;
mod housekeeping;
mod overlap;
mod records;
mod remodel;
mod status;

pub use deletion::{Deletion, delete_request, empty};
pub use housekeeping::clean_up;
pub use records::{delete_rows, edit_psa};
pub use remodel::remodel;
pub use status::set_status;
