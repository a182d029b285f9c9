//! Learning and teaching: the course, the lesson at the side of the flow, the learner's progress,
//! and the form that makes a lesson.

mod attempts;
mod authoring;
mod contents;
mod lesson;
mod licenses;
mod progress;

pub use authoring::LessonForm;
pub use contents::Contents;
pub use lesson::{LessonPanel, Seat};
