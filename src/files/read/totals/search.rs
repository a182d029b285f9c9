//! Decides which rows are totals, from the strongest sign to the weakest.

use super::table::{Class, Feature, Table, has_digit};
use super::walk::{Direction, Role, Walk};

struct Search<'a> {
    table: &'a Table,
    roles: Vec<Role>,
    totals: Vec<usize>,
}

/// Ascending.
pub fn total_rows(table: &Table) -> Vec<usize> {
    let has_figure = |row: usize| table.figures.iter().any(|figures| figures.values[row] != 0);
    let roles = (0..table.lines.len()).map(|row| if has_figure(row) { Role::Data } else { Role::Ignored }).collect();
    let mut search = Search { table, roles, totals: Vec::new() };
    // Once totals cover all other rows, those are proven to be data.
    let is_complete = search.by_word_or_formula() || table.classes.iter().any(|class| search.by_class(class));
    if !is_complete {
        Direction::ALL.into_iter().for_each(|direction| search.by_place(direction));
    }
    search.totals.sort_unstable();
    search.totals.dedup();
    search.totals
}

impl Search<'_> {
    fn accept(&mut self, rows: impl IntoIterator<Item = usize>) {
        for row in rows {
            self.roles[row] = Role::Ignored;
            self.totals.push(row);
        }
    }

    fn roles_with(&self, candidates: &[usize]) -> Vec<Role> {
        let mut roles = self.roles.clone();
        for &row in candidates.iter().filter(|&&row| self.roles[row] == Role::Data) {
            roles[row] = Role::Candidate;
        }
        roles
    }

    /// The walk that explains most of the candidates, in any column and direction.
    fn best_walk(&self, candidates: &[usize], is_strict: bool) -> Option<Walk> {
        let roles = self.roles_with(candidates);
        let walks = self.table.figures.iter().flat_map(|figures| {
            Direction::ALL.map(|direction| Walk::along(&figures.values, &roles, direction, is_strict))
        });
        let counts = |walk: &Walk| walk.most_summands > 0 && (walk.is_complete || !is_strict);
        walks.filter(counts).max_by_key(|walk| (walk.totals.len(), walk.most_summands))
    }

    /// Rows that call themselves totals, or sum their column by a formula. Returns whether they cover all data.
    fn by_word_or_formula(&mut self) -> bool {
        let table = self.table;
        let candidates = [&table.worded[..], &table.formulas].concat();
        if candidates.is_empty() {
            return false;
        }
        let walk = self.best_walk(&candidates, false);
        match &walk {
            // A company named Total is part of the real total, and so is not among the unexplained rows.
            Some(walk) => {
                let is_empty = |row: &usize| self.roles[*row] == Role::Ignored;
                let empty: Vec<usize> = table.bare.iter().copied().filter(is_empty).collect();
                self.accept(walk.totals.iter().copied().chain(empty));
                self.accept(walk.unexplained.iter().map(|&(row, _)| row));
            }
            None => {
                self.accept(table.bare.iter().copied());
                let is_worded = |row: &usize| table.worded.binary_search(row).is_ok();
                let blanks = table.classes.iter().filter(|class| matches!(class.feature, Feature::Blank(_)));
                for class in blanks.filter(|class| class.rows.iter().all(is_worded)) {
                    self.accept(class.rows.iter().copied());
                }
            }
        }
        self.accept(table.formulas.iter().copied());
        walk.is_some_and(|walk| walk.is_complete)
    }

    /// Rows that share a blank or a word are totals if each of them adds up, and together they cover all data.
    fn by_class(&mut self, class: &Class) -> bool {
        // Any row has a word of its own, but few have a blank of their own.
        let least_rows = if matches!(class.feature, Feature::Word(_)) { 2 } else { 1 };
        if class.rows.iter().filter(|&&row| self.roles[row] == Role::Data).count() < least_rows {
            return false;
        }
        let Some(walk) = self.best_walk(&class.rows, true).filter(|walk| walk.most_summands > 1) else { return false };
        if walk.totals.len() > 1 {
            // A subtotal of zero has no figure, and so was not walked.
            self.accept(class.rows.iter().copied());
        }
        self.accept(walk.totals);
        true
    }

    /// The last or first row is a total if it sums all others, and chance is an unlikely reason.
    fn by_place(&mut self, direction: Direction) {
        let table = self.table;
        let mut inwards = direction.rows(self.roles.len()).rev().filter(|&row| self.roles[row] == Role::Data);
        let (Some(row), Some(neighbour)) = (inwards.next(), inwards.next()) else { return };
        let (Some(cells), Some(neighbours)) = (table.cells(row), table.cells(neighbour)) else { return };
        let roles = self.roles_with(&[row]);
        let is_total = table.figures.iter().any(|figures| {
            let summands = Walk::along(&figures.values, &roles, direction, true).most_summands;
            let is_label = |column: &usize| table.figures.iter().all(|figures| figures.column != *column);
            let labels = || (0..cells.len()).filter(is_label).map(|column| (&cells[column], &neighbours[column]));
            let stands_out = labels()
                .any(|(cell, other)| (cell.is_empty() && !other.is_empty()) || (!has_digit(cell) && has_digit(other)));
            let has_identifier =
                labels().any(|(cell, other)| has_digit(cell) && cell != other && pattern(cell) == pattern(other));
            let is_striking = summands > 2 || significant_digits(figures.values[row]) > 3;
            summands > 1 && !has_identifier && (stands_out || is_striking)
        });
        if is_total {
            self.accept([row]);
        }
    }
}

/// What two identifiers of one kind share: `K9` and `K10` both give `[false, true]`, for a letter and digits.
fn pattern(cell: &str) -> Vec<bool> {
    let mut are_digits: Vec<bool> = cell.bytes().map(|byte| byte.is_ascii_digit()).collect();
    are_digits.dedup();
    are_digits
}

fn significant_digits(value: i64) -> usize {
    value.unsigned_abs().to_string().trim_end_matches('0').len()
}
