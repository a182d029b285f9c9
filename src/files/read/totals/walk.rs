//! Goes down or up one column with a running sum, and checks which of the rows in question equal a part of it.
//!
//! A total sums the data since an earlier total, or since the start. So its figure is the running sum less
//! the running sum at one of those places.

use hashbrown::HashMap;

use super::table::LONGEST_RUN;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Data,
    /// It may be a total.
    Candidate,
    /// It is known to be a total, or has no figures.
    Ignored,
}

#[derive(Clone, Copy)]
pub enum Direction {
    /// Totals stand below their rows.
    Down,
    Up,
}

impl Direction {
    pub const ALL: [Direction; 2] = [Direction::Down, Direction::Up];

    pub fn rows(self, count: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..count).map(move |step| match self {
            Direction::Down => step,
            Direction::Up => count - 1 - step,
        })
    }
}

/// The most groups of one row, without a total, that may stand between two other groups.
const MOST_LONE_ROWS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    /// A candidate that does not add up counts as data.
    Lenient,
    /// The walk ends at the first candidate that does not add up.
    Strict,
    /// As strict, but a total may leave out rows at its start, since a group of one row often has no total.
    WithGaps,
}

/// A place in the data: the sum and the number of the rows before it.
#[derive(Clone, Copy, Default)]
struct Place {
    sum: i128,
    rows: usize,
}

#[derive(Default)]
pub struct Walk {
    /// The candidates that add up.
    pub totals: Vec<usize>,
    /// The candidates that neither add up nor are part of a later total, each with its place in the data.
    pub unexplained: Vec<(usize, usize)>,
    /// The most rows that a total other than zero sums.
    pub most_summands: usize,
    /// No data follows the last total.
    pub is_complete: bool,
}

impl Walk {
    pub fn along(values: &[i64], roles: &[Role], direction: Direction, rigour: Rigour) -> Walk {
        let mut walk = Walk::default();
        let (mut here, mut previous) = (Place::default(), Place::default());
        let mut earlier: HashMap<i128, Place> = HashMap::new();
        let mut after_lone_rows: Vec<Place> = Vec::new();
        let mut rows = direction.rows(values.len()).filter(|&row| roles[row] != Role::Ignored);
        let mut after_last_total = rows.clone();
        while let Some(row) = rows.next() {
            if roles[row] == Role::Candidate {
                // A total in several currencies takes a row for each, and only together do they add up.
                let run = std::iter::once(row)
                    .chain(rows.clone())
                    .take_while(|&row| roles[row] == Role::Candidate);
                // With gaps as well, there would be so many sums to try that one fits by chance.
                let longest_run = if rigour == Rigour::WithGaps { 1 } else { LONGEST_RUN };
                let mut stated = 0;
                let found = run.take(longest_run).enumerate().find_map(|(further_rows, row)| {
                    stated += i128::from(values[row]);
                    let start = [previous, Place::default()]
                        .into_iter()
                        .find(|&start| adds_up(start, here, stated));
                    let start = start.or_else(|| earlier.get(&(here.sum - stated)).copied());
                    let is_group =
                        |start: &Place| start.rows + 1 < here.rows && adds_up(*start, here, stated);
                    let start = start.or_else(|| after_lone_rows.iter().copied().find(is_group));
                    Some((further_rows, start.filter(|start| start.rows < here.rows)?))
                });
                if let Some((further_rows, start)) = found {
                    walk.totals.push(row);
                    walk.totals.extend(rows.by_ref().take(further_rows));
                    while walk.unexplained.pop_if(|(_, place)| *place >= start.rows).is_some() {}
                    if stated != 0 {
                        walk.most_summands = walk.most_summands.max(here.rows - start.rows);
                    }
                    if rigour == Rigour::WithGaps {
                        // A total of a higher level may start where this one does.
                        earlier.entry(start.sum).or_insert(start);
                    }
                    earlier.entry(here.sum).or_insert(here);
                    previous = here;
                    after_lone_rows.clear();
                    after_last_total = rows.clone();
                    continue;
                }
                walk.unexplained.push((row, here.rows));
                if rigour != Rigour::Lenient {
                    return walk;
                }
            }
            here.sum += i128::from(values[row]);
            here.rows += 1;
            if rigour == Rigour::WithGaps && after_lone_rows.len() < MOST_LONE_ROWS {
                after_lone_rows.push(here);
            }
            if roles[row] == Role::Candidate {
                // It may be a total all the same, and then the next one starts here.
                earlier.entry(here.sum).or_insert(here);
            }
        }
        // Subtotals are often followed by a grand total that looks different.
        let is_grand_total =
            |row: usize| previous.sum != 0 && i128::from(values[row]) == previous.sum;
        walk.is_complete = after_last_total.clone().all(is_grand_total);
        if walk.is_complete {
            walk.totals.extend(after_last_total);
        }
        walk
    }
}

fn adds_up(start: Place, end: Place, stated: i128) -> bool {
    is_rounded_sum(stated, end.sum - start.sum, end.rows - start.rows)
}

/// Reports sum exact figures and show rounded ones, so each row may be off by half of the last digit.
pub fn is_rounded_sum(stated: i128, sum: i128, rows: usize) -> bool {
    let difference = (sum - stated).abs();
    rows > 0
        && difference * 1000 <= stated.abs()
        && difference <= last_digit(stated) * rows as i128 / 2
}

/// What the last decimal of a figure is worth, in millionths.
pub fn last_digit(figure: i128) -> i128 {
    (0..=6).map(|power| 10i128.pow(power)).rfind(|unit| figure % unit == 0).unwrap_or(1)
}
