//! The sum of a column, which a question shows under each of its readings.

use super::number::SpelledNumber;
use crate::data::decimal;
use crate::message::argument::Text;
use crate::message::text::grouped;

/// A fixed-point number that saturates and never fails, since it is only an illustration.
#[derive(Clone, Copy, Default)]
pub struct ColumnTotal(i128);

impl ColumnTotal {
    const DECIMALS: u8 = 9;

    pub fn of_millionths(millionths: i128) -> ColumnTotal {
        ColumnTotal(millionths.saturating_mul(10i128.pow(u32::from(ColumnTotal::DECIMALS) - 6)))
    }

    pub fn of(number: SpelledNumber) -> ColumnTotal {
        ColumnTotal(number.scaled(ColumnTotal::DECIMALS))
    }

    pub fn plus(self, number: SpelledNumber) -> ColumnTotal {
        ColumnTotal(self.0.saturating_add(ColumnTotal::of(number).0))
    }
}

/// It has blanks between its thousands, since `1,200` would be as ambiguous as the cell that it
/// explains.
impl From<ColumnTotal> for Text {
    fn from(total: ColumnTotal) -> Text {
        let digits = decimal::format(total.0, ColumnTotal::DECIMALS);
        grouped(decimal::normalize(&digits).unwrap_or_default()).replace(',', " ").into()
    }
}
