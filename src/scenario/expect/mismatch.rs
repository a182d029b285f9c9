//! One way in which a table is not as expected.

use std::ops::RangeInclusive;

use crate::engine::report::Total;
use crate::message;
use crate::message::Message;

/// Some cells of a row, each as its column's name and its value.
pub type NamedCells = Vec<(String, String)>;

pub enum Mismatch {
    NoRows,
    /// The rows are asserted with their order, and differ.
    Order,
    /// The row with these characteristics has other key figures.
    Figures {
        key: NamedCells,
        actual: NamedCells,
        expected: NamedCells,
    },
    SurplusRow(NamedCells),
    MissingRow(NamedCells),
    Count {
        actual: usize,
        expected: RangeInclusive<usize>,
    },
    /// There is no total, or another one, or one for each of several units.
    Total {
        actual: Vec<Total>,
        expected: String,
    },
}

impl Mismatch {
    /// A clause that has `table` as its subject.
    pub fn clause(&self, table: Message) -> Message {
        match self {
            Mismatch::NoRows => message!(MismatchNoRows { table }),
            Mismatch::Order => message!(MismatchOrder { table }),
            Mismatch::Figures { key, actual, expected } => {
                let [key, actual, expected] = [key, actual, expected].map(cells_in_words);
                message!(MismatchFigures { table, key, actual, expected })
            }
            Mismatch::SurplusRow(row) => {
                message!(MismatchSurplusRow { table, row: cells_in_words(row) })
            }
            Mismatch::MissingRow(row) => {
                message!(MismatchMissingRow { table, row: cells_in_words(row) })
            }
            &Mismatch::Count { actual: rows, ref expected } => {
                match expected.clone().into_inner() {
                    (1, usize::MAX) => message!(MismatchNoRows { table }),
                    (from, to) if from == to => message!(MismatchExactCount { table, rows, from }),
                    (from, usize::MAX) => message!(MismatchLeastCount { table, rows, from }),
                    (from, to) => message!(MismatchCountRange { table, rows, from, to }),
                }
            }
            Mismatch::Total { actual, expected } => match actual.as_slice() {
                [] => message!(MismatchNoTotal { table }),
                [total] => message!(MismatchTotal { table, total: total.describe(), expected }),
                several => {
                    let totals = several.iter().map(Total::describe);
                    message!(MismatchSeveralTotals { table, totals })
                }
            },
        }
    }
}

fn cells_in_words(cells: &NamedCells) -> Vec<Message> {
    let in_words = |(column, value): &(String, String)| match value.as_str() {
        "" => message!(ExpectedBlankCell { column }),
        value => message!(ExpectedCell { column, value }),
    };
    cells.iter().map(in_words).collect()
}
