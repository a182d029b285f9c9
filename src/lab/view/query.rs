//! A query's result as a table with totals, and as bars that never mix units.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::table::Window;
use super::{TableId, TableView, WINDOW_ROWS};
use crate::data::{Distinct, Field, positions_where};
use crate::engine::Refusal;
use crate::engine::report::{Report, Total};
use crate::files::TextTable;
use crate::lab::{Lab, Notice};
use crate::model::{Node, Problems};
use crate::scenario::{Action, StepReader};

const CHARTS: usize = 6;
const BARS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryView {
    pub table: Rc<TableView>,
    pub totals: Vec<Total>,
    pub notes: Vec<String>,
    /// For each characteristic, the SIDs that were left to reporting and are not drawn yet.
    pub pending_sids: Vec<(String, usize)>,
    pub charts: Vec<Chart>,
    /// How many more charts there would be, were there room.
    pub further_charts: usize,
}

/// One key figure in one currency or unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub field: String,
    pub unit: String,
    /// How many rows there are. Of many, the largest get a bar.
    pub rows: usize,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: String,
    pub value: String,
    /// Its length against the longest, from -1 to 1.
    pub share: f32,
}

pub(super) fn window(report: &Report, offset: usize, order: Option<&[u32]>) -> TableView {
    let window = Window::of(report.rows.len(), order, offset, WINDOW_ROWS);
    window.view(
        TableId::LastQuery,
        in_external_form(report.text_of(&report.rows.gather(&window.positions)), &report.fields),
    )
}

/// A query's result as the page shows it. `fields` has those of its columns.
pub(super) fn in_external_form(mut table: TextTable, fields: &[Rc<Field>]) -> TextTable {
    for (column, name) in table.columns.iter().enumerate() {
        if let Some(field) = fields.iter().find(|field| field.name == *name) {
            table.rows.iter_mut().for_each(|cells| cells[column] = field.external(&cells[column]));
        }
    }
    table
}

pub(super) fn run(lab: &Lab, step: &Node) -> Result<(QueryView, Report), Notice> {
    let (warehouse, problems) = (lab.warehouse(), Problems::default());
    let action =
        StepReader { warehouse, labels: &lab.labels, rehearsal: false, problems: &problems }
            .read(step)
            .action;
    let Action::Query(query) = problems.or(action).map_err(Notice::for_form)? else {
        return Err(Notice::new("This is not a query.", ""));
    };
    let refused = |refusal: Refusal| Notice::of_refusal(&refusal, warehouse);
    let report = warehouse.report(&query).map_err(refused)?;
    let (charts, further_charts) = charts(&report);
    let view = QueryView {
        table: Rc::new(window(&report, 0, None)),
        totals: report.totals.clone(),
        notes: report.notes.iter().map(ToString::to_string).collect(),
        pending_sids: warehouse.sids_for(&report).map_err(refused)?,
        charts,
        further_charts,
    };
    Ok((view, report))
}

/// The first charts, and how many are left out.
fn charts(report: &Report) -> (Vec<Chart>, usize) {
    let (fields, length) = (&report.fields, report.rows.len());
    let mut charts = Vec::new();
    let mut possible = 0;
    for (figure, field) in fields.iter().enumerate().filter(|(_, field)| field.kind.is_key_figure())
    {
        let unit = fields.iter().position(|unit| Some(&unit.name) == field.options.unit.as_ref());
        let units = Distinct::of(&report.rows.reshape(&[unit]).columns[0]);
        possible += units.values.len();
        for (&code, number) in units.values.iter().zip(0..).take(CHARTS - charts.len()) {
            let value = |row: u32| report.rows.columns[figure].get(row as usize);
            let mut rows = positions_where(length, |row| units.of_row[row] == number);
            let count = rows.len();
            if count > BARS {
                let by_size = |&row: &u32| (std::cmp::Reverse(value(row).abs()), row);
                rows.select_nth_unstable_by_key(BARS, by_size);
                rows.truncate(BARS);
                rows.sort_by_key(by_size);
            }
            let longest = rows.iter().map(|&row| value(row).abs()).max().unwrap_or(0).max(1);
            let bar = |&row: &u32| {
                let cells =
                    in_external_form(report.display(row as usize..row as usize + 1), fields)
                        .rows
                        .remove(0);
                let labels = (0..fields.len())
                    .filter(|&column| !fields[column].kind.is_key_figure() && Some(column) != unit);
                let label =
                    labels.map(|column| cells[column].as_str()).collect::<Vec<_>>().join(" · ");
                Bar {
                    label,
                    value: cells[figure].clone(),
                    share: value(row) as f32 / longest as f32,
                }
            };
            let unit = unit.map_or(String::new(), |unit| fields[unit].format(code));
            charts.push(Chart {
                field: field.name.clone(),
                unit,
                rows: count,
                bars: rows.iter().map(bar).collect(),
            });
        }
    }
    let left_out = possible - charts.len();
    (charts, left_out)
}
