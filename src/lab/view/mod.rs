//! What the page draws, worked out next to the data. Every view is small, whatever the tables hold.

mod arranged;
mod chains;
mod drawing;
mod dtp;
mod facts;
mod lesson;
mod monitor;
mod object;
mod query;
pub(super) mod settings;
mod story;
mod streams;
mod table;
mod table_id;
mod trial;
mod viewer;

pub use arranged::Arrangement;
pub use chains::{ChainLog, ChainStepView, ChainView, EntryView, LinkCondition, RunLine};
pub use drawing::{
    Link, Shown, Sign, capitalized, layout, mode_name, process_name, result_look, routing,
};
pub use dtp::{DtpView, Fate, PackageRow, PackageView, RunView, Verdict};
pub use lesson::LessonView;
pub(super) use monitor::data_marts;
pub use monitor::{
    DataMart, Lanes, MartRow, PackageLine, RequestDetail, RequestLine, RequestList, RequestType,
};
pub use object::{ExtractorView, FieldView, ObjectView, ProviderView, Summary};
pub use query::{Bar, Chart, QueryView};
pub use settings::Definition;
pub use story::{BeatView, StepView, Story};
pub use streams::Stream;
pub use table::{ColumnView, RowView, TableView, WINDOW_ROWS};
pub use table_id::TableId;
pub use trial::{RuleInForce, Sample, Trial};
pub use viewer::{View, Viewer};
