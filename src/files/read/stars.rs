//! The totals of an SAP list, which a star marks beyond doubt.
//!
//! ```text
//! |South |A   |1.300,00 |USD|
//! |*     |    |  300,50 |EUR|
//! |      |    |1.300,00 |USD|     <- a further currency of the same total, without a star
//! ```

use super::block::{TextBlock, TextRecord};
use crate::files::notation::SpelledNumber;

/// In bytes. A currency or a unit is no longer.
const LONGEST_UNIT: usize = 5;

#[derive(Default)]
pub struct Stars {
    /// The latest line of a total that may go on in the next line.
    open_total: Option<StarredLine>,
}

#[derive(Clone, Copy)]
struct StarredLine {
    line: u64,
    /// The column of the total's first figure.
    first_figure: usize,
}

impl Stars {
    /// Must be asked about the lines in their order.
    pub fn is_total(&mut self, block: &TextBlock, record: &TextRecord) -> bool {
        let line = record.line;
        let filled = block.texts(record).enumerate().filter(|(_, cell)| !cell.is_empty());
        let Some((lead_column, lead)) = filled.clone().next() else { return false };
        let first_word = lead.split(' ').next().unwrap_or_default();
        if first_word.bytes().all(|byte| byte == b'*') {
            self.open_total = None;
            let figure = filled.skip(1).find(|(_, cell)| SpelledNumber::is_spelled(cell));
            let Some((first_figure, _)) = figure else { return false };
            // Only if the total leaves a column blank do its further lines differ from data.
            if (lead_column..first_figure).any(|column| block.trimmed(record, column).is_empty()) {
                self.open_total = Some(StarredLine { line, first_figure });
            }
            return true;
        }

        // A further line of the total follows at once, and has only figures and their units.
        let Some(total) = self.open_total else { return false };
        let mut texts = filled.filter(|(_, cell)| !SpelledNumber::is_spelled(cell)).peekable();
        let goes_on = line == total.line + 1
            && lead_column >= total.first_figure
            && texts.peek().is_some()
            && texts.all(|(_, cell)| cell.len() <= LONGEST_UNIT);
        self.open_total = goes_on.then_some(StarredLine { line, ..total });
        goes_on
    }
}
