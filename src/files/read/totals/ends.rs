//! The ends of a file follow other rules than its body, so the search is repeated with rows there set aside.
//!
//! ```text
//! * Staff;;300      <- subtotals stand above their rows
//! 4000;Wages;100
//! 4100;Salary;200
//! ** All;;300       <- but the grand total stands below
//! Average;;150      <- and a footer follows it
//! ```

use super::search::{Found, TELLING_DIGITS, search, significant_digits};
use super::table::{Feature, Figures, Table};
use super::walk::{is_rounded_sum, last_digit};

/// The most rows with figures that a footer has.
const LONGEST_FOOTER: usize = 6;
/// Up to this many rows, a further search costs next to nothing.
const FEW_ROWS: usize = 1000;
/// With all its levels of totals, a column sums to less than this many grand totals.
const MOST_COUNTS: i128 = 6;

struct Ends<'a> {
    table: &'a Table,
    /// The rows that have figures, ascending.
    rows: Vec<usize>,
}

/// Ascending.
pub fn total_rows(table: &Table) -> Vec<usize> {
    let ends =
        Ends { table, rows: (0..table.lines.len()).filter(|&row| table.has_figure(row)).collect() };
    let whole = ends.search_above(ends.rows.len());
    let body_lengths = ends.rows.len().saturating_sub(LONGEST_FOOTER).max(3)..ends.rows.len();
    let with_footer = body_lengths.into_iter().find_map(|length| ends.with_footer(length, &whole));
    with_footer.unwrap_or(whole).totals
}

/// The few rows that stay as data although a plain "Total" stands above them and none below.
pub fn rows_after_total(table: &Table, totals: &[usize]) -> Vec<usize> {
    let Some(&last) = totals.last().filter(|last| table.bare.contains(last)) else {
        return Vec::new();
    };
    let after: Vec<usize> =
        (last + 1..table.lines.len()).filter(|&row| table.has_figure(row)).collect();
    let has_data_above = last >= totals.len();
    if has_data_above && after.len() <= LONGEST_FOOTER { after } else { Vec::new() }
}

impl Ends<'_> {
    /// Searches the first `length` rows. A grand total at one end may stand on the other side than the rest.
    fn search_above(&self, length: usize) -> Found {
        let (body, footer) = self.rows.split_at(length);
        let plain = search(self.table, footer, None);
        let outer_rows = [body.last(), body.first()].into_iter().flatten().copied();
        let mut suspects =
            outer_rows.filter(|&row| !plain.is_complete && self.may_be_grand_total(row));
        let with_grand_total = suspects.find_map(|row| {
            let mut found = search(self.table, footer, Some(row));
            let has_other_totals = body.iter().any(|&other| other != row && found.has(other));
            found.add(&[row]);
            let data = found.data_among(body);
            let is_sum = |figures: &Figures| {
                let stated = i128::from(figures.values[row]);
                stated != 0 && is_rounded_sum(stated, figures.sum(&data), data.len())
            };
            (has_other_totals && self.table.figures.iter().any(is_sum)).then_some(found)
        });
        with_grand_total.unwrap_or(plain)
    }

    /// Spares a large file further searches.
    fn may_be_grand_total(&self, row: usize) -> bool {
        let is_large = |figures: &Figures| {
            let stated = i128::from(figures.values[row]).abs();
            stated != 0
                && stated * (MOST_COUNTS + LONGEST_FOOTER as i128) >= figures.sum(&self.rows).abs()
        };
        self.rows.len() <= FEW_ROWS || self.table.figures.iter().any(is_large)
    }

    /// The totals and the footer, if the first `length` rows end with a total and the others are no data.
    fn with_footer(&self, length: usize, whole: &Found) -> Option<Found> {
        let (body, footer) = self.rows.split_at(length);
        let total = *body.last()?;
        // A row that a later total includes is data.
        if !whole.has(total) && (whole.is_complete || !self.may_be_grand_total(total)) {
            return None;
        }
        let mut found = self.search_above(length);
        let data = found.data_among(body);
        if !found.has(total) || data.is_empty() {
            return None;
        }
        // The blanks that tell the total from the data.
        let blanks =
            self.table.classes.iter().filter(|class| matches!(class.feature, Feature::Blank(_)));
        let marks: Vec<_> = blanks
            .filter(|class| class.has(total) && !data.iter().any(|&row| class.has(row)))
            .collect();
        let is_marked = !marks.is_empty()
            || self.table.worded.contains(&total)
            || self.table.formulas.contains(&total);
        if !is_marked
            && !self.table.figures.iter().any(|figures| is_striking(figures, total, &data))
        {
            return None;
        }
        let is_footer = |&row: &usize| {
            let looks_like_total = marks.iter().any(|class| class.has(row));
            let may_be_derived = !whole.is_complete && !self.looks_like_data(total, row, &data);
            let is_derived = |figures| {
                is_statistic(figures, row, &data) || is_surcharge(figures, row, total, footer)
            };
            looks_like_total
                || whole.has(row)
                || (may_be_derived && self.table.figures.iter().any(is_derived))
        };
        footer.iter().all(is_footer).then(|| {
            found.add(footer);
            found.add(&whole.totals);
            found
        })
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
    let mut values: Vec<i128> = data.iter().map(|&row| i128::from(figures.values[row])).collect();
    values.sort_unstable();
    let count = values.len();
    let median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    let average = figures.sum(data) / count as i128;
    let is_exact = [count as i128 * ONE, values[0], values[count - 1]].contains(&stated);
    let rounding = last_digit(stated) / 2;
    stated != 0
        && (is_exact || [median, average].iter().any(|exact| (exact - stated).abs() <= rounding))
}

/// Whether the row is a gross amount, or a tax or the like that leads from the total to one.
fn is_surcharge(figures: &Figures, row: usize, total: usize, footer: &[usize]) -> bool {
    (1..footer.len()).any(|gross| {
        let sum = i128::from(figures.values[total]) + figures.sum(&footer[..gross]);
        row <= footer[gross] && sum != 0 && sum == i128::from(figures.values[footer[gross]])
    })
}
