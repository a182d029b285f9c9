//! The manual tells the truth: its rules are shown by scenarios.

mod rules;
