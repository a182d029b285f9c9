//! What the user defines, checked and resolved: fields, stores, transformations, DTPs and
//! virtual providers. A model holds no data and never changes; a `change` step makes a new one.

mod chain;
mod chain_draft;
mod chain_reader;
mod choices;
mod conditions;
mod diagnostic;
mod dictionary;
mod dtp;
mod extractor;
mod extremes;
mod fields;
mod fiscal_reader;
mod form_advice;
pub mod format;
pub mod keys;
mod master;
mod namespace;
mod node;
mod object;
mod object_kind;
mod object_reader;
mod offer;
mod provider;
mod rule;
mod rule_reader;
mod section;
mod section_kind;
mod settings;
mod table_name;
mod time;
mod time_reader;
mod transformation;

pub use chain::{Chain, ChainStep, Collector, Link, Process, Signal};
pub use chain_draft::{ChainDraft, DraftLink, DraftProcess, Ending, ProcessRemoval};
pub use conditions::{read_assignments, read_selection};
pub use diagnostic::{Diagnostic, Problems};
pub use dictionary::{
    AttributeView, DatabaseTableKind, TABLE_NAMES, TableColumn, changed_field, version_field,
};
pub use dtp::{Dtp, ErrorHandling, Overlap};
pub use extractor::{DeltaProcess, Extractor, UpdateMode};
pub use form_advice::{Fix, FormAdvice};
pub use master::TEXTS_SUFFIX;
pub use namespace::{Model, NAME_RULE, SECTIONS, change_keys, is_name};
pub use node::{Node, Value};
pub use object::{Object, SidTiming};
pub use object_kind::{ObjectKind, Role};
pub use offer::{Navigation, Offer};
pub use provider::{Join, ProviderKind, VirtualProvider};
pub use rule::{AGGREGATIONS, KeyDate, Lookup, Origin, Rule, Translation};
pub use rule_reader::RULE_TYPES;
pub use section::{Choices, Section, name_of};
pub use section_kind::SectionKind;
pub use settings::{Costs, Settings};
pub use table_name::{PackageAddress, PackageStage, TableKind, TableName};
pub use time::{TimeColumn, TimeConversion, TimePart, Variant, is_variant_field};
pub use transformation::{ROUTINES, Transformation};
