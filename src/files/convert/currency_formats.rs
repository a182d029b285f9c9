//! The currencies that number formats show, in the columns where they differ from cell to cell.
//!
//! One format for a whole column is often mere decoration, and says nothing against a currency
//! column.

use std::collections::{HashMap, HashSet};
use std::io::{Read, Seek};

use calamine::{DataRef, Style, Xlsx, XlsxError};

use super::sheet_text::CellPosition;
use crate::files::notation::CurrencySign;

#[derive(Default)]
pub struct CurrencyFormats {
    /// By style: the currency, and how the format spells it.
    signs: Vec<Option<(CurrencySign, String)>>,
    /// The cells of the columns with several currencies, in their order, each with its style.
    cells: Vec<(CellPosition, usize)>,
}

impl CurrencyFormats {
    pub fn of_sheet(
        book: &mut Xlsx<impl Read + Seek>,
        name: &str,
    ) -> Result<CurrencyFormats, XlsxError> {
        let mut reader = book.worksheet_cells_reader(name)?;
        let signs: Vec<_> = reader.styles().iter().map(sign_of).collect();
        let currencies: Vec<CurrencySign> =
            signs.iter().flatten().map(|(currency, _)| *currency).collect();
        // The rest takes a pass over the sheet, which most workbooks can be spared.
        if currencies.iter().all(|currency| *currency == currencies[0]) {
            return Ok(CurrencyFormats::default());
        }
        let mut cells = Vec::new();
        let mut first_of_column = HashMap::new();
        let mut mixed_columns = HashSet::new();
        while let Some((row, column, style)) = reader.next_style_id()? {
            let Some(Some((currency, _))) = signs.get(style) else { continue };
            if *first_of_column.entry(column).or_insert(*currency) != *currency {
                mixed_columns.insert(column);
            }
            cells.push(((row, column), style));
        }
        cells.retain(|((_, column), _)| mixed_columns.contains(column));
        Ok(CurrencyFormats { signs, cells })
    }

    /// The sign that a cell shows beside its number.
    pub fn sign(&self, position: CellPosition, value: &DataRef) -> Option<&str> {
        let found = self.cells.binary_search_by_key(&position, |(position, _)| *position).ok()?;
        let (_, spelling) = self.signs[self.cells[found].1].as_ref()?;
        matches!(value, DataRef::Float(_) | DataRef::Int(_)).then_some(spelling)
    }
}

/// The currency in `#,##0.00 [$€-407]`, `"$"#,##0` or `_-* #,##0 €_-`.
fn sign_of(style: &Style) -> Option<(CurrencySign, String)> {
    let format = style.number_format.as_ref()?.format_code.split(';').next()?;
    let mut spelling = String::new();
    let mut letters = format.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '[' => {
                let bracket: String =
                    letters.by_ref().take_while(|&letter| letter != ']').collect();
                spelling
                    .extend(bracket.strip_prefix('$').and_then(|named| named.split('-').next()));
            }
            // These pad the cell with the letter that follows.
            '_' | '*' => _ = letters.next(),
            _ if letter.is_whitespace() || "#0?,.()+-\"\\".contains(letter) => {}
            _ => spelling.push(letter),
        }
    }
    Some((CurrencySign::of(&spelling)?, spelling))
}
