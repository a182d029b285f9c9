//! Decides which rows are totals, from the strongest sign to the weakest.

use hashbrown::HashMap;

use super::outline::{DEEPEST, Outline};
use super::table::{Class, Feature, Figures, Table, has_digit};
use super::walk::{Direction, Rigour, Role, Walk, is_rounded_sum};

/// Sums with this many significant digits between them are no chance.
pub const TELLING_DIGITS: usize = 4;
/// In millionths. Below this, figures add up by chance all the time.
const TEN: u64 = 10_000_000;

#[derive(Clone)]
struct Search<'a> {
    table: &'a Table,
    roles: Vec<Role>,
    totals: Vec<usize>,
    /// A row that was set aside because it may be the grand total.
    grand_total: Option<usize>,
}

pub struct Found {
    /// Ascending.
    pub totals: Vec<usize>,
    /// The totals cover all other rows, which proves those to be data.
    pub is_complete: bool,
}

impl Found {
    pub fn has(&self, row: usize) -> bool {
        self.totals.binary_search(&row).is_ok()
    }

    pub fn add(&mut self, rows: &[usize]) {
        self.totals.extend(rows);
        self.totals.sort_unstable();
        self.totals.dedup();
    }

    pub fn data_among(&self, rows: &[usize]) -> Vec<usize> {
        rows.iter().copied().filter(|&row| !self.has(row)).collect()
    }
}

/// Searches all rows but the `footer` and the `grand_total`.
pub fn search(table: &Table, footer: &[usize], grand_total: Option<usize>) -> Found {
    let is_searched =
        |row: usize| table.has_figure(row) && !footer.contains(&row) && grand_total != Some(row);
    let roles = (0..table.lines.len())
        .map(|row| if is_searched(row) { Role::Data } else { Role::Ignored })
        .collect();
    let mut search = Search { table, roles, totals: Vec::new(), grand_total };
    let untouched = search.clone();
    let is_complete = search.by_word_or_formula()
        || search.by_class_with_words(untouched)
        || table.classes.iter().any(|class| search.by_class(class))
        || search.by_outline();
    if !is_complete {
        table.classes.iter().any(|class| search.by_class_with_gaps(class));
        Direction::ALL.into_iter().for_each(|direction| search.by_place(direction));
    }
    let mut found = Found { totals: Vec::new(), is_complete };
    found.add(&search.totals);
    found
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
    fn best_walk(&self, candidates: &[usize], rigour: Rigour) -> Option<Walk> {
        let roles = self.roles_with(candidates);
        let walks = self.table.figures.iter().flat_map(|figures| {
            Direction::ALL.map(|direction| Walk::along(&figures.values, &roles, direction, rigour))
        });
        let counts =
            |walk: &Walk| walk.most_summands > 0 && (walk.is_complete || rigour == Rigour::Lenient);
        walks.filter(counts).max_by_key(|walk| (walk.totals.len(), walk.most_summands))
    }

    /// Rows that call themselves totals, or sum their column by a formula. Returns whether they cover all data.
    fn by_word_or_formula(&mut self) -> bool {
        let table = self.table;
        let candidates = [&table.worded[..], &table.formulas].concat();
        if candidates.is_empty() {
            return false;
        }
        let walk = self.best_walk(&candidates, Rigour::Lenient);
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
                let blanks =
                    table.classes.iter().filter(|class| matches!(class.feature, Feature::Blank(_)));
                for class in blanks.filter(|class| class.rows.iter().all(is_worded)) {
                    self.accept(class.rows.iter().copied());
                }
            }
        }
        self.accept(table.formulas.iter().copied());
        walk.is_some_and(|walk| walk.is_complete)
    }

    fn data_rows(&self, direction: Direction) -> impl DoubleEndedIterator<Item = usize> {
        direction.rows(self.roles.len()).filter(|&row| self.roles[row] == Role::Data)
    }

    /// Any row has a word of its own, but few have a blank of their own.
    fn is_large_enough(&self, class: &Class) -> bool {
        let least_rows = if matches!(class.feature, Feature::Word(_)) { 2 } else { 1 };
        class.rows.iter().filter(|&&row| self.roles[row] == Role::Data).count() >= least_rows
    }

    /// Only the first line of a total in several currencies has the word, and it adds up only with the others.
    fn by_class_with_words(&mut self, mut untouched: Self) -> bool {
        let has_all_totals = |class: &&Class| self.totals.iter().all(|&row| class.has(row));
        let mut classes = self.table.classes.iter().filter(has_all_totals);
        let is_found = !self.totals.is_empty() && classes.any(|class| untouched.by_class(class));
        if is_found {
            self.accept(untouched.totals);
        }
        is_found
    }

    /// Rows that share a blank or a word are totals if each of them adds up, and together they cover all data.
    fn by_class(&mut self, class: &Class) -> bool {
        if !self.is_large_enough(class) {
            return false;
        }
        let Some(walk) =
            self.best_walk(&class.rows, Rigour::Strict).filter(|walk| walk.most_summands > 1)
        else {
            return false;
        };
        if walk.totals.len() > 1 {
            // A subtotal of zero has no figure, and so was not walked.
            self.accept(class.rows.iter().copied());
        }
        self.accept(walk.totals);
        true
    }

    /// Where the totals leave some rows out, their own figures must rule out chance.
    fn by_class_with_gaps(&mut self, class: &Class) -> bool {
        if !self.is_large_enough(class) {
            return false;
        }
        let roles = self.roles_with(&class.rows);
        let data_count = roles.iter().filter(|&&role| role == Role::Data).count();
        for figures in &self.table.figures {
            for direction in Direction::ALL {
                let walk = Walk::along(&figures.values, &roles, direction, Rigour::WithGaps);
                if !walk.unexplained.is_empty() || walk.most_summands < 2 {
                    continue;
                }
                let data: Vec<usize> =
                    (0..roles.len()).filter(|&row| roles[row] == Role::Data).collect();
                let has_grand_total = walk.totals.len() > 1 && walk.most_summands == data_count;
                if has_grand_total
                    || self.is_stated(figures, figures.sum(&data))
                    || are_telling(figures, &walk.totals)
                {
                    self.accept(walk.totals);
                    return true;
                }
            }
        }
        false
    }

    /// Whether a known or supposed total has this figure.
    fn is_stated(&self, figures: &Figures, sum: i128) -> bool {
        let mut stated =
            self.totals.iter().chain(&self.grand_total).map(|&row| i128::from(figures.values[row]));
        sum != 0 && stated.any(|stated| is_rounded_sum(stated, sum, self.roles.len()))
    }

    /// Rows that nothing marks are totals if they split all rows into groups that add up.
    fn by_outline(&mut self) -> bool {
        for figures in &self.table.figures {
            for direction in Direction::ALL {
                let rows: Vec<usize> = self
                    .data_rows(direction)
                    .rev()
                    .filter(|&row| figures.values[row] != 0)
                    .collect();
                let is_no_chance = |outline: &Outline| {
                    let large = outline
                        .telling
                        .iter()
                        .filter(|&&row| figures.values[row].unsigned_abs() >= TEN);
                    let is_striking = large.count() > 1 || are_telling(figures, &outline.telling);
                    let is_confirmed = self.is_stated(figures, outline.sum);
                    outline.totals.len() > 1
                        && !outline.telling.is_empty()
                        && (is_confirmed || (is_striking && !self.has_identifier(rows[0], rows[1])))
                };
                let outlines = (1..=DEEPEST)
                    .rev()
                    .filter_map(|levels| Outline::of(&figures.values, rows.clone(), levels));
                if let Some(outline) = outlines.into_iter().find(is_no_chance) {
                    self.accept(outline.totals);
                    return true;
                }
            }
        }
        false
    }

    /// The cells of two rows at an end, side by side, without their figures.
    fn labels(&self, row: usize, neighbour: usize) -> impl Iterator<Item = (&String, &String)> {
        let cells = |row| self.table.cells(row).unwrap_or_default();
        let is_label =
            |column: usize| self.table.figures.iter().all(|figures| figures.column != column);
        let pairs = cells(row).iter().zip(cells(neighbour)).enumerate();
        pairs.filter(move |&(column, _)| is_label(column)).map(|(_, pair)| pair)
    }

    fn has_identifier(&self, row: usize, neighbour: usize) -> bool {
        self.labels(row, neighbour).any(|(cell, other)| {
            has_digit(cell) && cell != other && pattern(cell) == pattern(other)
        })
    }

    /// The last or first row is a total if it sums all others, and chance is an unlikely reason.
    fn by_place(&mut self, direction: Direction) {
        let table = self.table;
        let inwards = self.data_rows(direction).rev().collect::<Vec<_>>();
        let [row, neighbour, ..] = inwards[..] else { return };
        if table.cells(row).is_none()
            || table.cells(neighbour).is_none()
            || self.has_identifier(row, neighbour)
        {
            return;
        }
        let stands_out = self.labels(row, neighbour).any(|(cell, other)| {
            (cell.is_empty() && !other.is_empty()) || (!has_digit(cell) && has_digit(other))
        });
        let roles = self.roles_with(&[row]);
        let is_total = table.figures.iter().any(|figures| {
            let summands =
                Walk::along(&figures.values, &roles, direction, Rigour::Strict).most_summands;
            let is_striking = || {
                let summands = unreversed_count(figures, &inwards[1..]);
                summands > 2 || (summands == 2 && are_telling(figures, &[row]))
            };
            summands > 1 && (stands_out || is_striking())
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

/// The rows that are left once each posting and its reversal are taken out.
fn unreversed_count(figures: &Figures, rows: &[usize]) -> u64 {
    let mut balances: HashMap<u64, i64> = HashMap::new();
    for value in rows.iter().map(|&row| figures.values[row]) {
        *balances.entry(value.unsigned_abs()).or_default() += value.signum();
    }
    balances.values().map(|balance| balance.unsigned_abs()).sum()
}

/// Whether these sums have too many digits to be right by chance. One of a single digit says nothing.
fn are_telling(figures: &Figures, totals: &[usize]) -> bool {
    let digits = totals.iter().map(|&row| significant_digits(figures.values[row]));
    digits.filter(|&digits| digits > 1).sum::<usize>() >= TELLING_DIGITS
}

pub fn significant_digits(value: i64) -> usize {
    value.unsigned_abs().to_string().trim_end_matches('0').len()
}
