//! Where the rows of a request come from, if they come from outside the warehouse.

use super::request_id::RequestId;
use crate::model::TableKind;

#[derive(Clone)]
pub enum LoadOrigin {
    /// Rows that are typed into the step.
    Scenario,
    Generator,
    File(String),
    SetupTables,
    SourceTable(String),
    DeltaQueue,
    /// The delta queue, which also brings the rows of this red request again.
    RepeatedDelta(RequestId),
}

impl LoadOrigin {
    /// The catalogue chooses a sentence by it.
    pub(in crate::engine) fn keyword(&self) -> &'static str {
        match self {
            LoadOrigin::Scenario => "scenario",
            LoadOrigin::Generator => "generator",
            LoadOrigin::File(_) => "file",
            LoadOrigin::SetupTables => "setup",
            LoadOrigin::SourceTable(_) => "table",
            LoadOrigin::DeltaQueue => "queue",
            LoadOrigin::RepeatedDelta(_) => "repeat",
        }
    }

    /// The file, table or request that it names, if any.
    pub(in crate::engine) fn name(&self) -> String {
        match self {
            LoadOrigin::File(name) | LoadOrigin::SourceTable(name) => name.clone(),
            LoadOrigin::RepeatedDelta(request) => request.to_string(),
            LoadOrigin::Scenario
            | LoadOrigin::Generator
            | LoadOrigin::SetupTables
            | LoadOrigin::DeltaQueue => String::new(),
        }
    }

    /// The table of the DataSource that has the rows, if one does.
    pub(in crate::engine) fn table(&self) -> Option<TableKind> {
        match self {
            LoadOrigin::SetupTables => Some(TableKind::Setup),
            LoadOrigin::DeltaQueue | LoadOrigin::RepeatedDelta(_) => Some(TableKind::DeltaQueue),
            LoadOrigin::Scenario
            | LoadOrigin::Generator
            | LoadOrigin::File(_)
            | LoadOrigin::SourceTable(_) => None,
        }
    }
}
