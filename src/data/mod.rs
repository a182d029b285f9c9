//! Values and columns. Every cell is an `i64`: a dictionary code for a characteristic, a
//! fixed-point number for a key figure. Nothing here knows about requests or stores.

pub mod calendar;
mod column;
pub mod decimal;
mod dictionary;
pub mod duration;
mod external;
mod field;
pub mod fiscal;
mod fold;
mod grouping;
mod index;
mod keyed;
mod kind;
mod parts;
mod record_mode;
mod reserved;
mod rows;
mod selection;
mod unfit;
pub mod words;

pub use column::Column;
pub use dictionary::Key;
pub use external::NOT_ASSIGNED;
pub use field::{Field, FieldOptions, ValueReader, alpha, is_reject};
pub use fold::{Aggregation, Effect, Fold, SKIP};
pub use grouping::{Distinct, Groups, Sorted, mix, places_by_number};
pub use keyed::{ABSENT, KeyedTable, Moves};
pub use kind::Kind;
pub use parts::Parts;
pub use record_mode::RecordMode;
pub use reserved::{FAULT_FIELDS, PROVIDER_FIELD, RESERVED, TECHNICAL_KEY};
pub use rows::{Rows, counts_from, positions_where, runs};
pub use selection::{Condition, Interval, Selection};
pub use unfit::Unfit;
