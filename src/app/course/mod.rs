//! Learning and teaching: the course, the lesson at the side, progress, and the form that makes a lesson.

mod authoring;
mod catalog;
mod contents;
mod lesson;
mod progress;

pub use authoring::LessonForm;
pub use contents::Contents;
pub use lesson::{LessonPanel, Seat};
