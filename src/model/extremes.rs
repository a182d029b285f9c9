//! The key figures of a cube or data mart that keep their minimum or maximum.
//!
//! A rule says so, but it holds for the whole store: its other transformations, its compression and
//! every query on it aggregate that key figure in the same way.

use std::rc::Rc;

use super::{AGGREGATIONS, Node, Object, Role};
use crate::data::Aggregation;

/// Marks the object's key figures by the rules in the document. Those rules are checked when their turn comes.
pub(super) fn with_extremes(mut object: Object, document: &Node) -> Object {
    if object.role() != Role::Additive {
        return object;
    }
    let transformations = document.get("transformation").map_or(&[][..], Node::entries);
    let into_object =
        |transformation: &&Node| transformation.get("target").and_then(Node::scalar) == Some(&object.name);
    let groups: Vec<&Node> = transformations
        .iter()
        .map(|(_, transformation)| transformation)
        .filter(into_object)
        .flat_map(|transformation| {
            let further = transformation.get("rule_groups").map_or(&[][..], Node::items);
            transformation.get("rules").into_iter().chain(further)
        })
        .collect();
    for field in object.fields.iter_mut().filter(|field| field.kind.is_key_figure()) {
        if let Some(extreme) = groups.iter().find_map(|rules| extreme_of(rules.get(&field.name)?)) {
            *field = Rc::new(field.with_extreme(extreme));
        }
    }
    object
}

fn extreme_of(rule: &Node) -> Option<Aggregation> {
    let written = rule.get("aggregation")?.scalar()?;
    let (_, aggregation) = AGGREGATIONS.iter().find(|(name, _)| *name == written)?;
    matches!(aggregation, Aggregation::Min | Aggregation::Max).then_some(*aggregation)
}
