//! What a sheet's formulas say about its rows: which are totals, and which have no saved result.

use std::collections::HashSet;

use calamine::{DataRef, XlsxFormulaMetadata};

use super::sheet_text::CellPosition;
use crate::files::converter::SheetDetails;

const SUMMING_FUNCTIONS: [&str; 4] = ["SUM", "SUBTOTAL", "AGGREGATE", "AVERAGE"];

#[derive(Default)]
pub struct Formulas {
    summing_lines: Vec<u32>,
    /// The line and column of each formula that has no saved result.
    without_result: Vec<(u32, u32)>,
    /// The same for the formulas whose saved result is zero.
    with_zero: Vec<(u32, u32)>,
    /// Whether any formula has a saved result other than zero.
    has_other_result: bool,
    /// An xlsx stores a copied formula once, and its cells refer to it by a number. These are the
    /// numbers of such sums.
    shared_sums: HashSet<usize>,
}

impl Formulas {
    /// Takes the formulas in the order of their cells.
    pub fn add(&mut self, position: CellPosition, formula: &str, result: &DataRef) {
        self.note(position, sums_column(formula, position.1), result);
    }

    /// Returns whether the formula sums its column.
    pub fn add_from_xlsx(
        &mut self,
        position: CellPosition,
        formula: &XlsxFormulaMetadata,
        result: &DataRef,
    ) -> bool {
        let is_sum = match formula {
            XlsxFormulaMetadata::Normal { formula }
            | XlsxFormulaMetadata::Shared { formula, .. } => sums_column(formula, position.1),
            _ => formula.shared_index().is_some_and(|index| self.shared_sums.contains(&index)),
        };
        self.shared_sums.extend(formula.shared_index().filter(|_| is_sum));
        self.note(position, is_sum, result);
        is_sum
    }

    fn note(&mut self, (row, column): CellPosition, is_sum: bool, result: &DataRef) {
        let line = row + 1;
        match result {
            DataRef::Empty => self.without_result.push((line, column)),
            DataRef::Float(0.0) | DataRef::Int(0) => self.with_zero.push((line, column)),
            DataRef::DateTime(moment) if moment.as_f64() == 0.0 => {
                self.with_zero.push((line, column))
            }
            _ => self.has_other_result = true,
        }
        if is_sum && self.summing_lines.last() != Some(&line) {
            self.summing_lines.push(line);
        }
    }

    /// Writes the findings into `details`. Some programs save 0 for every formula, and mark the
    /// workbook as one that `awaits_calculation`. Those zeros count as no result.
    pub fn report(mut self, awaits_calculation: bool, details: &mut SheetDetails) {
        if awaits_calculation && !self.has_other_result {
            self.without_result.append(&mut self.with_zero);
        }
        details.summing_lines = self.summing_lines;
        details.unsaved_formulas = self.without_result;
    }
}

/// Whether the formula is `SUM(C2:C9)`, `C2+C3` or the like in column C, or the totals row of an
/// Excel table. A sum across a row, a share of a total and a running total all refer to another
/// column.
fn sums_column(formula: &str, column: u32) -> bool {
    let formula = formula.trim_start_matches(['=', '+', ' ']).trim_start_matches("_xlfn.");
    if adds_cells_of(formula, column) {
        return true;
    }
    let Some((function, arguments)) = formula.split_once('(') else { return false };
    if !SUMMING_FUNCTIONS.iter().any(|name| name.eq_ignore_ascii_case(function))
        || arguments.contains('!')
    {
        return false;
    }
    // The totals row of an Excel table has `SUBTOTAL(109,[Qty])`. With `@` or `#`, the reference is
    // to a special part of the table, such as the formula's own row.
    if arguments.contains('[') {
        return function.eq_ignore_ascii_case("SUBTOTAL") && !arguments.contains(['@', '#']);
    }
    let arguments = arguments.replace('$', "");
    let columns = arguments.split(|sign: char| !sign.is_ascii_alphanumeric()).filter_map(column_of);
    columns.clone().count() > 1 && columns.clone().all(|other| other == column)
}

/// Whether the formula adds two or more cells of the column, and nothing else.
fn adds_cells_of(formula: &str, column: u32) -> bool {
    let is_in_column =
        |term: &str| column_of(&term.replace(['$', '(', ')', ' '], "")) == Some(column);
    formula.contains('+') && formula.split('+').all(is_in_column)
}

/// The column of a reference such as `AB12`.
fn column_of(reference: &str) -> Option<u32> {
    let letters = reference.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let is_reference = (1..=3).contains(&letters.len())
        && letters.len() < reference.len()
        && letters.bytes().all(|letter| letter.is_ascii_alphabetic());
    let add_letter =
        |number: u32, letter: u8| number * 26 + u32::from(letter.to_ascii_uppercase() - b'A') + 1;
    is_reference.then(|| letters.bytes().fold(0, add_letter) - 1)
}
