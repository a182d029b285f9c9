//! Walks the description of every key, and checks that all follows from it: the key is read, is in
//! the JSON Schema, has a control in a form, can be swept if it says so, and takes part in a
//! rename.
//!
//! A new key needs no line here. The project's scenarios serve as the models to try it in.

mod descriptions;
mod forms;
mod json_schema;
mod reading;
mod renaming;
