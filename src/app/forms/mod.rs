//! Forms that edit a piece of a scenario. A form is a list of controls, each bound to one key.

mod conditions;
mod control;
mod file_button;
mod fiscal_variants;
mod inputs;
mod joins;
mod problems;
mod question;

pub use conditions::Conditions;
pub use control::{Control, Input, form, names_of, one_of};
pub use file_button::FileButton;
pub use inputs::{select, ticks, typed};
pub use problems::{Labels, problem_list, problems_under, remark_box};
pub use question::{has_open_question, open_question, use_pointing_at_question};
