//! Finds the key figures of a cube or data mart that keep their minimum or maximum.
//!
//! A rule says so, but it holds for the whole store: its other transformations, its compression and
//! every query on it aggregate that key figure in the same way. So does a cube that it is copied
//! into. Stores are read before transformations, so this looks ahead into the document. The rules
//! that it finds there are checked when their turn comes.

use std::collections::HashSet;
use std::rc::Rc;

use crate::data::Aggregation;
use crate::model::keys::transformation::{RULE_GROUPS, RULES, SOURCE, TARGET};
use crate::model::keys::{adso, rule};
use crate::model::{Node, Object, Role, SectionKind};

/// Marks the object's key figures by the rules in the document.
pub(super) fn with_extremes(mut object: Object, document: &Node) -> Object {
    if object.role() != Role::Additive {
        return object;
    }
    for field in object.fields.iter_mut().filter(|field| field.kind.is_key_figure()) {
        let mut search = ExtremeSearch { document, seen: HashSet::new() };
        if let Some(extreme) = search.extreme_in(&object.name, &field.name) {
            *field = Rc::new(field.with_extreme(extreme));
        }
    }
    object
}

struct ExtremeSearch<'a> {
    document: &'a Node,
    /// The stores and fields that were asked about, since stores may feed each other in a circle.
    seen: HashSet<(&'a str, &'a str)>,
}

impl<'a> ExtremeSearch<'a> {
    fn extreme_in(&mut self, store: &'a str, field: &'a str) -> Option<Aggregation> {
        if !self.is_additive(store) || !self.seen.insert((store, field)) {
            return None;
        }

        // A rule that names an aggregation decides.
        let transformations = self.flows_into(SectionKind::Transformation, store);
        let rules = transformations.iter().flat_map(|flow| rules_for(flow, field));
        let named: Vec<Aggregation> = rules.filter_map(named_aggregation).collect();
        if !named.is_empty() {
            return named
                .into_iter()
                .find(|way| matches!(way, Aggregation::Min | Aggregation::Max));
        }

        // Otherwise the key figure goes by the one that it is copied from.
        let dtps = self.flows_into(SectionKind::Dtp, store);
        transformations.iter().chain(&dtps).find_map(|flow| {
            let source = SOURCE.of(flow);
            let between = transformations.iter().find(|other| SOURCE.of(other) == source);
            let copied = match between.and_then(|between| rules_for(between, field).next()) {
                Some(written) => rule::FROM.get(written)?.scalar()?,
                None => field,
            };
            self.extreme_in(source, copied)
        })
    }

    fn is_additive(&self, store: &str) -> bool {
        let defined_as = |section: SectionKind| self.document.at(&[section.keyword(), store]);
        let is_data_mart = |store| adso::TYPE.of(store).role() == Role::Additive;
        defined_as(SectionKind::Cube).is_some()
            || defined_as(SectionKind::Adso).is_some_and(is_data_mart)
    }

    /// The transformations or the DTPs into a store.
    fn flows_into(&self, section: SectionKind, store: &str) -> Vec<&'a Node> {
        let flows = self.document.get(section.keyword()).map_or(&[][..], Node::entries);
        flows.iter().map(|(_, flow)| flow).filter(|flow| TARGET.of(flow) == store).collect()
    }
}

/// A transformation's rule for a field, in each rule group that has one.
fn rules_for<'a>(transformation: &'a Node, field: &'a str) -> impl Iterator<Item = &'a Node> {
    let groups = RULES.get(transformation).into_iter().chain(RULE_GROUPS.of(transformation));
    groups.filter_map(move |rules| rules.get(field))
}

fn named_aggregation(written: &Node) -> Option<Aggregation> {
    rule::AGGREGATIONS.parse(rule::AGGREGATION.get(written)?.scalar()?)
}
