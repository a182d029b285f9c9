//! Users' rows in and out, as bytes. Nothing here opens a file: the host hands over a reader.

#[cfg(any(feature = "sheets", not(target_arch = "wasm32")))]
pub mod convert;
mod currency;
mod excerpt;
mod export;
mod host;
mod inline;
mod intake;
mod notation;
mod options;
mod propose;
mod read;
mod setting;
mod unreadable;

pub use currency::{currency_decimals, internal_shift};
pub use export::{Format, TextTable, spreadsheet_safe};
pub use host::{Converter, Decoder, FileContents, Files, MemoryFiles, Sheet, base_name};
pub use inline::{InlineSource, InlineTable, write_inline};
pub use intake::{BadCell, Intake, LineNumbers, RowSource};
pub use notation::{DateFormat, DateOrder, DecimalMark};
pub use options::{Amounts, FileOptions, TotalLines};
pub use propose::{Proposal, ProposedField, Proposer};
pub use read::{DelimitedSource, Excerpt, ExcerptContents, FileLoad, NoExcerpt, find_field};
pub use setting::{Setting, SettingKey, SettingValue};
pub use unreadable::{Reading, Unreadable};
