//! The totals of an SAP list, which a star marks beyond doubt.
//!
//! ```text
//! |South |A   |1.300,00 |USD|
//! |*     |    |  300,50 |EUR|
//! |      |    |1.300,00 |USD|     <- a further currency of the same total, without a star
//! ```

use crate::files::notation::Number;
use crate::files::read::split::{Block, Record};

#[derive(Default)]
pub struct Stars {
    /// The latest line of a total, and the column of that total's first figure.
    latest: Option<(u64, usize)>,
}

impl Stars {
    /// Must be asked about the lines in their order.
    pub fn is_total(&mut self, block: &Block, record: &Record) -> bool {
        let filled = block.texts(record).enumerate().filter(|(_, cell)| !cell.is_empty());
        let Some((lead_column, lead)) = filled.clone().next() else { return false };
        if lead.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte == b'*')) {
            let first_figure = filled.skip(1).find(|(_, cell)| Number::is_spelled(cell));
            // Only if the total leaves a column blank do its further lines differ from data.
            let is_blank = |column: usize| block.texts(record).nth(column) == Some("");
            let column = first_figure
                .map(|(column, _)| column)
                .filter(|&column| (lead_column..column).any(is_blank));
            self.latest = column.map(|column| (record.line, column));
            return first_figure.is_some();
        }
        let Some((line, first_figure)) = self.latest else { return false };
        let is_unit = |cell: &str| !Number::is_spelled(cell) && cell.len() <= 5;
        let continues = record.line == line + 1
            && lead_column >= first_figure
            && filled.clone().any(|(_, cell)| is_unit(cell))
            && filled.clone().all(|(_, cell)| is_unit(cell) || Number::is_spelled(cell));
        self.latest = continues.then_some((record.line, first_figure));
        continues
    }
}
