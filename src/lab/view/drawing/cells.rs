//! Which columns a table shows, and how a row stands out.

use crate::engine::MarkKind;
use crate::lab::view::{ColumnView, RowView, TableView};
use crate::model::TableKind;

/// A column on the screen.
#[derive(Clone, Copy)]
pub enum Shown {
    Plain(usize),
    /// `REQUEST` and the columns after it, so many in all, in one cell.
    TechnicalKey(usize, usize),
    Mode(usize),
    Reason(usize),
}

impl Shown {
    /// Unless it stands for several.
    pub fn column(self, table: &TableView) -> Option<&ColumnView> {
        match self {
            Shown::TechnicalKey(..) => None,
            Shown::Plain(at) | Shown::Mode(at) | Shown::Reason(at) => Some(&table.columns[at]),
        }
    }

    pub fn heading(self, table: &TableView, compact: bool) -> &str {
        match self {
            Shown::TechnicalKey(_, 1) => "REQ",
            Shown::TechnicalKey(..) => "REQ·PK·REC",
            Shown::Mode(_) if compact => "IMAGE",
            Shown::Reason(_) if compact => "WHY",
            Shown::Plain(at) | Shown::Mode(at) | Shown::Reason(at) => &table.columns[at].name,
        }
    }

    pub fn text(self, row: &RowView) -> String {
        match self {
            Shown::TechnicalKey(at, parts) => row.cells[at..at + parts].join("·"),
            Shown::Plain(at) | Shown::Mode(at) | Shown::Reason(at) => row.cells[at].clone(),
        }
    }
}

impl TableView {
    /// A card has room for fewer columns than a dialog.
    pub fn shown_columns(&self, compact: bool) -> Vec<Shown> {
        let is_long_key = self.columns.iter().any(|column| column.name == "RECORD")
            && !self.name.is(TableKind::Psa)
            && !self.name.is(TableKind::ChangeLog);
        let show = |(at, column): (usize, &ColumnView)| match column.name.as_str() {
            "RECORDMODE" => (!compact || !column.idle).then_some(Shown::Mode(at)),
            "REASON" => Some(Shown::Reason(at)),
            "REQUEST" if compact && self.name.is(TableKind::ErrorStack) => None,
            "REQUEST" if compact => Some(Shown::TechnicalKey(at, if is_long_key { 3 } else { 1 })),
            "PACKAGE" | "RECORD" | "MESSAGE" if compact => None,
            _ => Some(Shown::Plain(at)),
        };
        self.columns.iter().enumerate().filter_map(show).collect()
    }
}

impl RowView {
    /// Its class in the style sheet.
    pub fn class(&self) -> &'static str {
        match (&self.verdict, self.mark) {
            (Some(verdict), _) => verdict.fate.look().0,
            _ if !self.bad.is_empty() => "error",
            (_, Some(MarkKind::Read)) => "read",
            (_, Some(_)) => "written",
            _ => "",
        }
    }
}
