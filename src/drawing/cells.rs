//! Which columns a table shows, and what stands in each cell.
//!
//! A card is narrow, so it shows a table in compact form: the technical key in one column, short
//! headings, and no record mode where that is blank throughout.

use crate::lab::view::{ColumnView, RowView, TableView, Verdict};
use crate::message;
use crate::message::Message;
use crate::model::TableKind;

/// A column on the screen, with its position among the table's columns.
#[derive(Clone, Copy)]
pub enum ShownColumn {
    Plain(usize),
    /// `REQUEST` alone, where it is all that matters of the technical key.
    Request(usize),
    /// `REQUEST`, `PACKAGE` and `RECORD` in one cell.
    TechnicalKey(usize),
    Mode(usize),
    /// Why a record is on the error stack.
    Reason(usize),
}

pub enum CellContent<'a> {
    /// `is_bad` if the value is what its record failed for.
    Value {
        text: &'a str,
        column: usize,
        is_bad: bool,
    },
    /// A value of the semantic group, on a chip of the group's colour.
    Group {
        text: &'a str,
        colour: u8,
        is_bad: bool,
    },
    TechnicalKey(String),
    /// A record mode, with the short name of its image.
    Mode {
        letter: &'a str,
        image: Message,
    },
    Verdict(&'a Verdict),
}

impl TableView {
    pub fn shown_columns(&self, is_compact: bool) -> Vec<ShownColumn> {
        let is_error_stack = self.name.is(TableKind::ErrorStack);
        let has_technical_key = self.columns.iter().any(|column| column.name == "RECORD")
            && !self.name.is(TableKind::Psa)
            && !self.name.is(TableKind::ChangeLog);
        let show = |(at, column): (usize, &ColumnView)| match column.name.as_str() {
            "RECORDMODE" if is_compact && column.idle => None,
            "RECORDMODE" => Some(ShownColumn::Mode(at)),
            "REASON" => Some(ShownColumn::Reason(at)),
            _ if !is_compact => Some(ShownColumn::Plain(at)),
            "REQUEST" if is_error_stack => None,
            "REQUEST" if has_technical_key => Some(ShownColumn::TechnicalKey(at)),
            "REQUEST" => Some(ShownColumn::Request(at)),
            "PACKAGE" | "RECORD" | "MESSAGE" => None,
            _ => Some(ShownColumn::Plain(at)),
        };
        self.columns.iter().enumerate().filter_map(show).collect()
    }
}

impl ShownColumn {
    /// Numbers are aligned to the right.
    pub fn is_number(self, table: &TableView) -> bool {
        matches!(self, ShownColumn::Plain(at) if table.columns[at].numeric)
    }

    pub fn is_key(self, table: &TableView) -> bool {
        matches!(self, ShownColumn::Plain(at) if table.columns[at].key)
    }

    pub fn heading(self, table: &TableView, is_compact: bool) -> Message {
        match self {
            ShownColumn::Request(_) => message!(GridHeadingRequest),
            ShownColumn::TechnicalKey(_) => message!(GridHeadingTechnicalKey),
            ShownColumn::Mode(_) if is_compact => message!(GridHeadingImage),
            ShownColumn::Reason(_) if is_compact => message!(GridHeadingWhy),
            ShownColumn::Plain(at) | ShownColumn::Mode(at) | ShownColumn::Reason(at) => {
                Message::verbatim(&table.columns[at].name)
            }
        }
    }

    pub fn content<'a>(self, table: &TableView, row: &'a RowView) -> CellContent<'a> {
        match (self, &row.verdict) {
            (ShownColumn::Request(at), _) => CellContent::TechnicalKey(row.cells[at].clone()),
            (ShownColumn::TechnicalKey(at), _) => {
                CellContent::TechnicalKey(row.cells[at..at + 3].join("·"))
            }
            (ShownColumn::Mode(at), _) => {
                CellContent::Mode { letter: &row.cells[at], image: image_name(&row.cells[at]) }
            }
            (ShownColumn::Reason(_), Some(verdict)) => CellContent::Verdict(verdict),
            (ShownColumn::Plain(column) | ShownColumn::Reason(column), _) => {
                let text = &row.cells[column];
                let is_bad = row.bad.contains(&column);
                match row.group.filter(|_| table.columns[column].grouped) {
                    Some(colour) => CellContent::Group { text, colour, is_bad },
                    None => CellContent::Value { text, column, is_bad },
                }
            }
        }
    }
}

fn image_name(record_mode: &str) -> Message {
    match record_mode {
        "" => message!(GridImageAfter),
        "N" => message!(GridImageNew),
        "X" => message!(GridImageBefore),
        "A" => message!(GridImageAdditive),
        "D" => message!(GridImageDelete),
        "R" => message!(GridImageReverse),
        _ => Message::default(),
    }
}
