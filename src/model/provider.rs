//! Providers without data of their own. All three kinds are a union of parts, and then joins.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Object, SectionKind};
use crate::data::Field;
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProviderKind {
    Multi,
    InfoSet,
    Composite,
}

impl ProviderKind {
    pub fn section(self) -> SectionKind {
        match self {
            Self::Multi => SectionKind::MultiProvider,
            Self::InfoSet => SectionKind::InfoSet,
            Self::Composite => SectionKind::Composite,
        }
    }

    pub fn label(self) -> Message {
        self.section().title()
    }
}

#[derive(Debug)]
pub struct VirtualProvider {
    pub name: String,
    pub kind: ProviderKind,
    pub parts: Vec<Rc<Object>>,
    pub joins: Vec<Join>,
    /// The fields of the union, then those that each join adds.
    pub fields: Vec<Rc<Field>>,
    pub union_width: usize,
}

#[derive(Debug)]
pub struct Join {
    pub with: Rc<Object>,
    pub left_outer: bool,
    /// Whether it is declared to give each row one partner at most. A query then takes no care to
    /// count a row once.
    pub is_one_to_one: bool,
    /// Pairs of a column of the provider and a column of `with`.
    pub on: Vec<(usize, usize)>,
    /// Pairs of the same form for the fields that this join adds.
    pub adds: Vec<(usize, usize)>,
}

impl VirtualProvider {
    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Every store that it reads.
    pub fn stores(&self) -> impl Iterator<Item = &Rc<Object>> {
        self.parts.iter().chain(self.joins.iter().map(|join| &join.with))
    }
}
