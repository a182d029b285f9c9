//! Edits of a scenario's text, and what describes the format: the schema, the templates and the manual.

mod descriptions;
mod drafts;
mod names;
mod steps;
mod support;
