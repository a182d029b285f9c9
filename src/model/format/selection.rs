//! The keys within a selection: a `filter`, a `where` or a `repair`.
//!
//! ```toml
//! filter = { PLANT = ["P1", { from = "P5", to = "P9" }, { not = "P7" }] }
//! ```

use super::description::{KeyTable, MapKeys, ValueShape};
use super::key::{self, NodeKey, TextKey};
use crate::{keys, words};

keys! {
    pub static RANGE = KeyTable::new("range").not_empty();

    FROM: TextKey = key::value("from").means(words!(KeyRangeFrom));
    TO: TextKey = key::value("to").means(words!(KeyRangeTo));
}

keys! {
    pub static EXCLUSION = KeyTable::new("exclusion");

    NOT: NodeKey = key::nested("not", ValueShape::one_or_more(&INTERVAL))
        .needed()
        .means(words!(KeyExclusionNot));
}

static INTERVAL: ValueShape = ValueShape::Named(
    "interval",
    &ValueShape::AnyOf(&[ValueShape::Scalar, ValueShape::Table(&RANGE)]),
);

static CONDITION: ValueShape =
    ValueShape::Named("condition", &ValueShape::AnyOf(&[INTERVAL, ValueShape::Table(&EXCLUSION)]));

/// What every [`ValueShape::Selection`] looks like.
pub static SELECTION: ValueShape = ValueShape::Named(
    "selection",
    &ValueShape::map(MapKeys::Fields, &ValueShape::one_or_more(&CONDITION)),
);
