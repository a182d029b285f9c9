//! Runs of a table's rows, as cells or written in a format.

use serde::Serialize;
use stagelab::files::{Format, TextTable};
use wasm_bindgen::prelude::*;

use crate::to_js;

#[derive(Serialize)]
struct Cells {
    columns: Vec<String>,
    numeric: Vec<bool>,
    rows: Vec<Vec<String>>,
    count: usize,
}

pub fn part((table, count): (TextTable, usize), offset: usize, format: &str) -> JsValue {
    match format {
        "csv" => table.write_part(Format::Csv, offset == 0).into(),
        "markdown" => table.write_part(Format::Markdown, offset == 0).into(),
        _ => to_js(&Cells {
            columns: table.columns,
            numeric: table.numeric,
            rows: table.rows,
            count,
        }),
    }
}
