//! Hands JavaScript a table in parts, so that no long table is ever one string in this module.

use serde::Serialize;
use stagelab::files::{Format, TextTable};
use wasm_bindgen::prelude::*;

use crate::to_js;

#[derive(Clone, Copy)]
pub enum PartFormat {
    /// An object with a text for each cell.
    Cells,
    /// A string. The parts of a table, one after the other, make a file in this format.
    Written(Format),
}

impl PartFormat {
    /// JavaScript also asks for cells when it writes another format, such as a workbook, itself.
    pub fn named(keyword: &str) -> PartFormat {
        match keyword {
            "csv" => PartFormat::Written(Format::Csv),
            "markdown" => PartFormat::Written(Format::Markdown),
            _ => PartFormat::Cells,
        }
    }
}

pub struct TablePart {
    pub rows: TextTable,
    /// The position of its first row in the table.
    pub offset: usize,
    /// The number of rows in the whole table.
    pub count: usize,
}

/// A table's cells as the JS API documents them.
#[derive(Serialize)]
struct ReportedCells {
    columns: Vec<String>,
    numeric: Vec<bool>,
    rows: Vec<Vec<String>>,
    count: usize,
}

impl TablePart {
    pub fn into_js(self, format: PartFormat) -> JsValue {
        match format {
            PartFormat::Written(format) => {
                let has_header = self.offset == 0;
                self.rows.write_part(format, has_header).into()
            }
            PartFormat::Cells => {
                let TextTable { columns, numeric, rows, .. } = self.rows;
                to_js(&ReportedCells { columns, numeric, rows, count: self.count })
            }
        }
    }
}
