//! The key figures of a cube or data mart that keep their minimum or maximum.
//!
//! A rule says so, but it holds for the whole store: its other transformations, its compression and
//! every query on it aggregate that key figure in the same way. So does a cube that it is copied into.

use std::collections::HashSet;
use std::rc::Rc;

use super::{AGGREGATIONS, Node, Object, Role};
use crate::data::Aggregation;

/// Marks the object's key figures by the rules in the document. Those rules are checked when their turn comes.
pub(super) fn with_extremes(mut object: Object, document: &Node) -> Object {
    if object.role() != Role::Additive {
        return object;
    }
    for field in object.fields.iter_mut().filter(|field| field.kind.is_key_figure()) {
        if let Some(extreme) = extreme_in(document, &object.name, &field.name, &mut HashSet::new())
        {
            *field = Rc::new(field.with_extreme(extreme));
        }
    }
    object
}

fn text<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.get(key)?.scalar()
}

/// The transformations or DTPs into a store.
fn flows_into<'a>(
    document: &'a Node,
    section: &str,
    store: &'a str,
) -> impl Iterator<Item = &'a Node> + use<'a> {
    let flows = document.get(section).map_or(&[][..], Node::entries).iter().map(|(_, flow)| flow);
    flows.filter(move |flow| text(flow, "target") == Some(store))
}

/// A transformation's rule for a field in each rule group that has one.
fn rules_for<'a>(transformation: &'a Node, field: &'a str) -> impl Iterator<Item = &'a Node> {
    let further = transformation.get("rule_groups").map_or(&[][..], Node::items);
    transformation.get("rules").into_iter().chain(further).filter_map(move |rules| rules.get(field))
}

fn is_additive(document: &Node, store: &str) -> bool {
    let adso_type = document.at(&["adso", store]).and_then(|adso| text(adso, "type"));
    document.at(&["cube", store]).is_some() || adso_type == Some("data-mart")
}

/// `seen` has the fields that were asked about already, since stores may feed each other in a circle.
fn extreme_in<'a>(
    document: &'a Node,
    store: &'a str,
    field: &'a str,
    seen: &mut HashSet<(&'a str, &'a str)>,
) -> Option<Aggregation> {
    if !is_additive(document, store) || !seen.insert((store, field)) {
        return None;
    }
    let transformations = || flows_into(document, "transformation", store);
    let rules = transformations().flat_map(|transformation| rules_for(transformation, field));
    let named = rules.filter_map(|rule| {
        AGGREGATIONS.iter().find(|(name, _)| Some(*name) == text(rule, "aggregation"))
    });
    let named: Vec<Aggregation> = named.map(|(_, aggregation)| *aggregation).collect();
    if !named.is_empty() {
        return named
            .into_iter()
            .find(|aggregation| matches!(aggregation, Aggregation::Min | Aggregation::Max));
    }

    let sources = transformations()
        .chain(flows_into(document, "dtp", store))
        .filter_map(|flow| text(flow, "source"));
    sources.into_iter().find_map(|source| {
        let mut between = transformations()
            .filter(|transformation| text(transformation, "source") == Some(source));
        let copied =
            match between.next().and_then(|transformation| rules_for(transformation, field).next())
            {
                Some(rule) => text(rule, "from")?,
                None => field,
            };
        extreme_in(document, source, copied, seen)
    })
}
