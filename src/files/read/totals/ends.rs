//! The ends of a file follow other rules than its body, so the search is repeated with rows there
//! set aside.
//!
//! ```text
//! * Staff;;300      <- subtotals stand above their rows
//! 4000;Wages;100
//! 4100;Salary;200
//! ** All;;300       <- but the grand total stands below
//! Average;;150      <- and a footer follows it
//! ```

use super::classes::{LONGEST_RUN, RowClass};
use super::figures::Figures;
use super::outline::DEEPEST;
use super::search::{FoundTotals, search};
use super::sums::{TELLING_DIGITS, is_rounded_sum, last_digit, significant_digits};
use super::table::FigureTable;

/// The most rows with figures that a footer has.
const LONGEST_FOOTER: usize = 6;
/// Up to this many rows, a further search costs little.
const FEW_ROWS: usize = 1000;
/// With all its levels of totals and a footer, a column sums to less than this many grand totals.
const MOST_GRAND_TOTALS: i128 = 12;

pub fn totals_of(table: &FigureTable) -> FoundTotals {
    let rows: Vec<usize> = (0..table.lines.len()).filter(|&row| table.has_figure(row)).collect();
    let has_plain_sums = table.worded.is_empty()
        && table.formulas.is_empty()
        && table.figures.iter().all(Figures::has_one_sign);
    let ends = FileEnds { table, rows, has_plain_sums };
    let whole = ends.search_body(&ends.rows);
    // The longest footer is tried first, below a body of at least two rows and their total.
    let mut body_lengths = ends.rows.len().saturating_sub(LONGEST_FOOTER).max(3)..ends.rows.len();
    let with_footer = body_lengths.find_map(|length| ends.with_footer(length, &whole));
    let mut found = with_footer.unwrap_or(whole);
    if !found.is_complete {
        ends.add_named_totals(&mut found);
    }
    found
}

/// The few rows that stay as data although a plain "Total" stands above them and none below.
pub fn rows_after_total(table: &FigureTable, totals: &[usize]) -> Vec<usize> {
    let Some(&last) = totals.last().filter(|last| table.bare.contains(last)) else {
        return Vec::new();
    };
    let after: Vec<usize> =
        (last + 1..table.lines.len()).filter(|&row| table.has_figure(row)).collect();
    let has_data_above = last >= totals.len();
    if has_data_above && after.len() <= LONGEST_FOOTER { after } else { Vec::new() }
}

struct FileEnds<'a> {
    table: &'a FigureTable,
    /// The rows that have figures, ascending.
    rows: Vec<usize>,
    /// A row can be a total only by adding up, and no figures cancel each other. Then a quick look
    /// at a row's size spares most of the further searches.
    has_plain_sums: bool,
}

impl FileEnds<'_> {
    /// Searches these rows. A grand total may stand on the other side of its rows than the
    /// subtotals do, so the last and the first row are also tried as one.
    fn search_body(&self, body: &[usize]) -> FoundTotals {
        let plain = search(self.table, body, None);
        if plain.is_complete {
            return plain;
        }
        let mut outer_rows = [body.last(), body.first()].into_iter().flatten();
        outer_rows.find_map(|&row| self.with_grand_total(body, row)).unwrap_or(plain)
    }

    /// The totals, if this row sums the data that is left once other totals are taken out.
    fn with_grand_total(&self, body: &[usize], row: usize) -> Option<FoundTotals> {
        let table = self.table;
        let may_be_total = if self.has_plain_sums {
            self.is_large(row, body)
        } else {
            self.is_worth_a_search(row)
        };
        if !may_be_total {
            return None;
        }
        let mut found = search(table, body, Some(row));
        let has_other_totals = body.iter().any(|&other| other != row && found.has(other));
        found.add(&[row]);
        let data = found.data_among(body);
        let is_sum = |figures: &Figures| {
            let stated = i128::from(figures.values[row]);
            stated != 0 && is_rounded_sum(stated, figures.sum(&data), data.len())
        };
        (has_other_totals && table.figures.iter().any(is_sum)).then_some(found)
    }

    /// Whether the row is large enough to be the grand total of these rows.
    fn is_large(&self, row: usize, rows: &[usize]) -> bool {
        self.table.figures.iter().any(|figures| {
            let stated = i128::from(figures.values[row]).abs();
            stated != 0 && stated * MOST_GRAND_TOTALS >= figures.sum(rows).abs()
        })
    }

    /// Spares a large file the further searches that have little chance.
    fn is_worth_a_search(&self, row: usize) -> bool {
        self.rows.len() <= FEW_ROWS || self.is_large(row, &self.rows)
    }

    /// A quick test that spares the search for most footers that are none.
    fn may_end_with_total(&self, body: &[usize]) -> bool {
        let Some(&last) = body.last() else { return false };
        if !self.has_plain_sums || !self.is_worth_a_search(last) {
            return self.is_worth_a_search(last);
        }
        let is_marked =
            self.table.classes.iter().any(|class| !class.is_by_word() && class.has(last));
        // The lowest level of totals comes before the higher ones, and a total may take a row for
        // each currency.
        let shows_total = |figures: &Figures| {
            let mut before_higher =
                (0..DEEPEST.min(body.len())).map(|higher| &body[..body.len() - higher]);
            before_higher.any(|rows| ends_with_sum(figures, rows, 1))
                || (2..=LONGEST_RUN).any(|length| ends_with_sum(figures, body, length))
        };
        is_marked || self.is_large(last, body) || self.table.figures.iter().any(shows_total)
    }

    /// The totals and the footer, if the first `length` rows end with a total and the other rows
    /// are no data. `whole` is what the search of all rows has found.
    fn with_footer(&self, length: usize, whole: &FoundTotals) -> Option<FoundTotals> {
        let table = self.table;
        let (body, footer) = self.rows.split_at(length);
        let total = *body.last()?;
        // A row that a later total includes is data.
        if !whole.has(total) && (whole.is_complete || !self.may_end_with_total(body)) {
            return None;
        }
        let mut found = self.search_body(body);
        if !found.has(total) {
            return None;
        }
        let data = found.data_among(body);
        if data.is_empty() {
            return None;
        }

        // Something other than its sum must tell the total from the data.
        let marks_total = |class: &&RowClass| {
            class.is_by_blank() && class.has(total) && !data.iter().any(|&row| class.has(row))
        };
        let blanks: Vec<&RowClass> = table.classes.iter().filter(marks_total).collect();
        let stands_out = !blanks.is_empty()
            || table.is_worded(total)
            || table.formulas.contains(&total)
            || table.figures.iter().any(|figures| is_striking(figures, total, &data));

        let is_footer = |&row: &usize| {
            let may_be_derived = !whole.is_complete && !self.looks_like_data(total, row, &data);
            let is_derived = |figures| {
                is_statistic(figures, row, &data) || is_surcharge(figures, row, total, footer)
            };
            blanks.iter().any(|class| class.has(row))
                || whole.has(row)
                || (may_be_derived && table.figures.iter().any(is_derived))
        };
        if !stands_out || !footer.iter().all(is_footer) {
            return None;
        }
        found.add(footer);
        found.add(&whole.rows);
        Some(found)
    }

    /// Whether the row has its blanks where the data has them, and not where the total has.
    fn looks_like_data(&self, total: usize, row: usize, data: &[usize]) -> bool {
        let blank_columns = |row: usize| {
            let cells = self.table.cells(row).unwrap_or_default();
            cells.iter().map(String::is_empty).collect::<Vec<bool>>()
        };
        let blanks = blank_columns(row);
        blanks != blank_columns(total)
            && data.last().is_some_and(|&last| blanks == blank_columns(last))
    }

    /// Adds a last or first row that calls itself a total, although it neither adds up nor has a
    /// blank: `Total;3 items;999`, as it is left when rows are deleted or filtered out.
    fn add_named_totals(&self, found: &mut FoundTotals) {
        let table = self.table;
        let data = found.data_among(&self.rows);
        let [first, _, .., last] = data[..] else { return };
        let inner = &data[1..data.len() - 1];
        // A word that inner rows have too is a name, such as the oil company's.
        let is_name = |rows: &[usize]| inner.iter().any(|row| rows.binary_search(row).is_ok());
        for row in [first, last] {
            let is_labelled = table.labelled.binary_search(&row).is_ok();
            // `Total Care` may be a product, so more words than "total" take a large figure too.
            let exceeds_data = |figures: &Figures| {
                let size = |row: usize| figures.values[row].unsigned_abs();
                data.iter().all(|&other| other == row || size(other) < size(row))
            };
            let is_total = if is_labelled {
                !is_name(&table.labelled)
            } else {
                table.is_worded(row)
                    && !is_name(&table.worded)
                    && table.figures.iter().all(exceeds_data)
                    && row == last
            };
            if is_total {
                found.add(&[row]);
            }
        }
    }
}

/// Whether the last `length` rows together are the sum of some rows right above them.
fn ends_with_sum(figures: &Figures, rows: &[usize], length: usize) -> bool {
    let (above, total) = rows.split_at(rows.len().saturating_sub(length));
    let stated = figures.sum(total);
    stated != 0 && figures.rows_to_reach(stated, above.iter().rev()).is_some()
}

/// Among small, round or offsetting figures, one near the end is a sum by chance too often.
fn is_striking(figures: &Figures, total: usize, data: &[usize]) -> bool {
    let stated = figures.values[total];
    let is_largest =
        data.iter().all(|&row| figures.values[row].unsigned_abs() < stated.unsigned_abs());
    significant_digits(stated) >= if is_largest { 2 } else { TELLING_DIGITS }
}

/// Whether the row holds the data's count, least or greatest value, median or average.
fn is_statistic(figures: &Figures, row: usize, data: &[usize]) -> bool {
    const ONE: i128 = 1_000_000;
    let stated = i128::from(figures.values[row]);
    let mut values: Vec<i64> = data.iter().map(|&row| figures.values[row]).collect();
    values.sort_unstable();
    let count = values.len();
    let value = |rank: usize| i128::from(values[rank]);
    let exact = [count as i128 * ONE, value(0), value(count - 1)];
    let median = (value((count - 1) / 2) + value(count / 2)) / 2;
    let average = figures.sum(data) / count as i128;
    let rounds_to_stated = |figure: i128| (figure - stated).abs() <= last_digit(stated) / 2;
    stated != 0
        && (exact.contains(&stated) || rounds_to_stated(median) || rounds_to_stated(average))
}

/// Whether the row is a gross amount, or a tax or the like that leads from the total to one.
fn is_surcharge(figures: &Figures, row: usize, total: usize, footer: &[usize]) -> bool {
    (1..footer.len()).any(|gross| {
        let sum = i128::from(figures.values[total]) + figures.sum(&footer[..gross]);
        row <= footer[gross] && sum != 0 && sum == i128::from(figures.values[footer[gross]])
    })
}
