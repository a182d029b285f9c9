//! Goes down or up one column with a running sum, and checks which of the rows in question equal a
//! part of that sum.
//!
//! A total sums the data since an earlier total, or since the start. So its figure is the running
//! sum less the running sum at one of those places.

use hashbrown::HashMap;

use super::classes::LONGEST_RUN;
use super::sums::is_rounded_sum;

/// The most groups of one row, without a total, that may stand between two other groups.
const MOST_LONE_ROWS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum RowRole {
    Data,
    /// It may be a total.
    Candidate,
    /// It is known to be a total, or has no figures.
    Ignored,
}

#[derive(Clone, Copy)]
pub enum WalkDirection {
    /// For totals that stand below their rows.
    Down,
    Up,
}

impl WalkDirection {
    pub const ALL: [WalkDirection; 2] = [WalkDirection::Down, WalkDirection::Up];

    pub fn rows(self, count: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..count).map(move |step| match self {
            WalkDirection::Down => step,
            WalkDirection::Up => count - 1 - step,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    /// A candidate that does not add up counts as data.
    Lenient,
    /// The walk ends at the first candidate that does not add up.
    Strict,
    /// As strict, but a total may leave out rows at its start, since a group of one row often has
    /// no total.
    WithGaps,
}

/// What one walk along a column has shown.
#[derive(Default)]
pub struct ColumnWalk {
    /// The candidates that add up.
    pub totals: Vec<usize>,
    /// The candidates that neither add up nor are part of a later total. Each comes with the number
    /// of data rows before it.
    pub unexplained: Vec<(usize, usize)>,
    /// The most rows that a total other than zero sums.
    pub most_summands: usize,
    /// No data follows the last total.
    pub is_complete: bool,
}

impl ColumnWalk {
    /// `None` if a candidate does not add up and the rigour does not allow that.
    pub fn along(
        values: &[i64],
        roles: &[RowRole],
        direction: WalkDirection,
        rigour: Rigour,
    ) -> Option<ColumnWalk> {
        let mut walk = ColumnWalk::default();
        let mut here = RunningSum::default();
        let mut starts = GroupStarts::default();
        let mut rows = direction.rows(values.len()).filter(|&row| roles[row] != RowRole::Ignored);
        let mut after_last_total = rows.clone();
        // With gaps as well as runs, there would be so many sums to try that one fits by chance.
        let longest_run = if rigour == Rigour::WithGaps { 1 } else { LONGEST_RUN };

        while let Some(row) = rows.next() {
            let is_candidate = roles[row] == RowRole::Candidate;
            if is_candidate {
                let run = std::iter::once(row).chain(rows.clone()).take(longest_run);
                let run = run.take_while(|&row| roles[row] == RowRole::Candidate);
                if let Some(total) = starts.explain(run.map(|row| values[row]), here) {
                    walk.totals.push(row);
                    walk.totals.extend(rows.by_ref().take(total.further_rows));
                    walk.include(&total, here);
                    starts.after_total(total.start, here, rigour);
                    after_last_total = rows.clone();
                    continue;
                }
                if rigour != Rigour::Lenient {
                    return None;
                }
                walk.unexplained.push((row, here.rows));
            }
            here.sum += i128::from(values[row]);
            here.rows += 1;
            if rigour == Rigour::WithGaps && starts.lone_rows < MOST_LONE_ROWS {
                starts.after_lone_rows[starts.lone_rows] = here;
                starts.lone_rows += 1;
            }
            if is_candidate {
                // It may be a total all the same, and then the next total starts here.
                starts.remember(here);
            }
        }

        // Subtotals are often followed by a grand total that looks different.
        let all_data = starts.after_latest_total.sum;
        let is_grand_total = |row: usize| all_data != 0 && i128::from(values[row]) == all_data;
        walk.is_complete = after_last_total.clone().all(is_grand_total);
        if walk.is_complete {
            walk.totals.extend(after_last_total);
        }
        Some(walk)
    }

    /// Notes what a total that ends `here` has summed. Candidates among its rows are data.
    fn include(&mut self, total: &ExplainedTotal, here: RunningSum) {
        while self.unexplained.pop_if(|(_, before)| *before >= total.start.rows).is_some() {}
        if total.stated != 0 {
            self.most_summands = self.most_summands.max(here.rows - total.start.rows);
        }
    }
}

/// A place in the data, as the sum and the number of the rows before it.
#[derive(Clone, Copy, Default)]
struct RunningSum {
    sum: i128,
    rows: usize,
}

struct ExplainedTotal {
    stated: i128,
    /// Where the rows that it sums begin.
    start: RunningSum,
    /// A total in several currencies takes a row for each, and only together do they add up.
    further_rows: usize,
}

/// The places at which the rows of the next total may begin, besides the start of the file.
#[derive(Default)]
struct GroupStarts {
    after_latest_total: RunningSum,
    /// The places of earlier totals, by their running sum.
    earlier: HashMap<i128, RunningSum>,
    /// The places after each of the first `lone_rows` rows since the latest total.
    after_lone_rows: [RunningSum; MOST_LONE_ROWS],
    lone_rows: usize,
}

impl GroupStarts {
    /// The shortest start of a run of candidates that is the sum of the data up to `here`.
    fn explain(&self, run: impl Iterator<Item = i64>, here: RunningSum) -> Option<ExplainedTotal> {
        let mut stated = 0;
        for (further_rows, value) in run.enumerate() {
            stated += i128::from(value);
            if let Some(start) = self.start_of(stated, here).filter(|start| start.rows < here.rows)
            {
                return Some(ExplainedTotal { stated, start, further_rows });
            }
        }
        None
    }

    fn start_of(&self, stated: i128, here: RunningSum) -> Option<RunningSum> {
        let adds_up = |start: &RunningSum| {
            is_rounded_sum(stated, here.sum - start.sum, here.rows - start.rows)
        };
        let is_group = |start: &RunningSum| start.rows + 1 < here.rows && adds_up(start);
        ([self.after_latest_total, RunningSum::default()].into_iter().find(adds_up))
            .or_else(|| self.earlier.get(&(here.sum - stated)).copied())
            .or_else(|| self.after_lone_rows[..self.lone_rows].iter().copied().find(is_group))
    }

    fn after_total(&mut self, start: RunningSum, here: RunningSum, rigour: Rigour) {
        if rigour == Rigour::WithGaps {
            // A total of a higher level may start where this one does.
            self.remember(start);
        }
        self.remember(here);
        self.after_latest_total = here;
        self.lone_rows = 0;
    }

    fn remember(&mut self, place: RunningSum) {
        self.earlier.entry(place.sum).or_insert(place);
    }
}
