//! Notes the rows that are the exact sum of a group beside them, while a file is read.
//!
//! A report is sorted, so a group is a run of rows with the same cell in some column. Its subtotal
//! is the row just outside the run, or the run's own first or last row.
//!
//! ```text
//! East;A;70
//! North;A;100     <- a run in the first column starts here,
//! North;B;200
//! North;;300      <- and its last row is the sum of the others
//! South;A;50
//! ```

use super::figures::Figures;

/// Reports put the columns by which they are sorted first.
const GROUPING_COLUMNS: usize = 16;

/// The present run of equal cells in each column that may group the rows.
pub struct OpenRuns(Vec<OpenRun>);

struct OpenRun {
    column: usize,
    first_row: usize,
    /// The [`fingerprint`] of its cell.
    cell: u64,
}

impl OpenRuns {
    pub fn new(width: usize, figure_columns: &[usize]) -> OpenRuns {
        let columns = (0..width).filter(|column| !figure_columns.contains(column));
        let runs = columns.map(|column| OpenRun { column, first_row: 0, cell: 0 });
        OpenRuns(runs.take(GROUPING_COLUMNS).collect())
    }

    /// Takes the cells of the next row, whose values `figures` has already.
    pub fn add(&mut self, row: usize, cells: &[&str], figures: &mut [Figures]) {
        for run in &mut self.0 {
            let cell = fingerprint(cells[run.column]);
            if run.cell != cell {
                run.close(row, figures);
                run.cell = cell;
            }
        }
    }

    pub fn finish(mut self, row_count: usize, figures: &mut [Figures]) {
        for run in &mut self.0 {
            run.close(row_count, figures);
        }
    }
}

impl OpenRun {
    fn close(&mut self, end: usize, figures: &mut [Figures]) {
        if end - self.first_row > 1 {
            for column in figures {
                column.study_run(self.first_row..end);
            }
        }
        self.first_row = end;
    }
}

/// A hash that stands for a cell, so that none is copied. A collision only joins two runs.
fn fingerprint(cell: &str) -> u64 {
    cell.bytes().fold(0, |hash, byte| hash.wrapping_mul(0x0100_0000_01B3) ^ u64::from(byte))
}
