//! Number formats such as `00000`, by which a sheet shows a key or postcode with its leading zeros.

use std::io::{Read, Seek};

use calamine::{DataRef, Style, Xlsx, XlsxError};

use super::sheet_text::CellPosition;
use crate::files::notation::CurrencySign;

pub struct DigitMasks {
    /// By style: zeros, perhaps with dashes between them and letters before them.
    masks: Vec<Option<String>>,
    /// The cells that have a mask, in their order, each with its style.
    cells: Vec<(CellPosition, usize)>,
}

impl DigitMasks {
    pub fn of_sheet(
        book: &mut Xlsx<impl Read + Seek>,
        name: &str,
    ) -> Result<DigitMasks, XlsxError> {
        let mut reader = book.worksheet_cells_reader(name)?;
        let masks: Vec<Option<String>> = reader.styles().iter().map(mask_of).collect();
        let mut cells = Vec::new();
        // This takes a pass over the sheet, which most workbooks can be spared.
        if masks.iter().any(Option::is_some) {
            while let Some((row, column, style)) = reader.next_style_id()? {
                cells.extend(masks[style].is_some().then_some(((row, column), style)));
            }
        }
        Ok(DigitMasks { masks, cells })
    }

    /// The text that a cell shows, if it is a whole number under a mask.
    pub fn shown(&self, position: CellPosition, value: &DataRef) -> Option<DataRef<'static>> {
        let found = self.cells.binary_search_by_key(&position, |(position, _)| *position).ok()?;
        let mask = self.masks[self.cells[found].1].as_ref()?;
        let number = match *value {
            DataRef::Float(number) if number.fract() == 0.0 && (0.0..1e15).contains(&number) => {
                number as u64
            }
            _ => return None,
        };
        // Digits fill the zeros from the right, and any that are left over stand before them.
        let (prefix, mask) = mask.split_at(mask.find('0')?);
        let places = mask.matches('0').count();
        let digits = format!("{number:0places$}");
        let (surplus, masked) = digits.split_at(digits.len() - places);
        let mut masked = masked.chars();
        let filled =
            mask.chars().filter_map(|sign| if sign == '0' { masked.next() } else { Some(sign) });
        Some(DataRef::String(prefix.chars().chain(surplus.chars()).chain(filled).collect()))
    }
}

/// The style's number format, if it is zeros that pad a code and not the look of an amount.
fn mask_of(style: &Style) -> Option<String> {
    let format = &style.number_format.as_ref()?.format_code;
    let mask = format.split(';').next()?.replace(['\\', '"'], "");
    let (prefix, digits) = mask.split_at(mask.find('0')?);
    let is_code = prefix.starts_with(char::is_alphabetic)
        && prefix.chars().all(|sign| sign.is_alphabetic() || sign == '-')
        && CurrencySign::of(prefix).is_none();
    let is_mask = (prefix.is_empty() || is_code)
        && digits.len() > 1
        && digits.chars().all(|sign| matches!(sign, '0' | '-'));
    (is_mask && mask.ends_with('0')).then_some(mask)
}
