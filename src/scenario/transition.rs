//! Older spellings, for callers that have yet to move to the typed ones.

use std::fmt;

use super::editing::{Loss, StepMention};
use super::model_history::{BroughtForward, DefinitionPath};
use super::{Expectation, Outcome};
use crate::engine::Warehouse;
use crate::model::SectionKind;

impl DefinitionPath {
    pub fn new(section: &str, name: &str) -> DefinitionPath {
        DefinitionPath::at(SectionKind::named(section).expect("a section"), name)
    }

    pub fn of(path: &str) -> DefinitionPath {
        DefinitionPath::parse(path).expect("a path in the model")
    }
}

impl PartialEq<&str> for SectionKind {
    fn eq(&self, keyword: &&str) -> bool {
        self.keyword() == *keyword
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        self.keyword()
    }
}

impl Expectation {
    pub fn objection(&self, warehouse: &Warehouse) -> Option<String> {
        Some(self.first_objection(warehouse)?.to_string())
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentence().fmt(out)
    }
}

impl fmt::Display for StepMention {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.title().fmt(out)
    }
}

impl fmt::Display for BroughtForward {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentence().fmt(out)
    }
}

impl From<&crate::model::format::Keyword> for String {
    fn from(keyword: &crate::model::format::Keyword) -> String {
        keyword.name.into()
    }
}
