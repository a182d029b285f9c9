//! The periods of time-dependent attributes. Those of one key cover all of time, without gap or
//! overlap, so an incoming period cuts the stored ones.
//!
//! ```text
//! active                 incoming            result
//! 1000-01-01..9999 A     2026..2026 B        1000..2025 A, 2026 B, 2027..9999 A
//! ```
//!
//! A day is a number of the form `YYYYMMDD`. In a row, `DATETO` ends the key and `DATEFROM`
//! follows it.

use std::collections::BTreeMap;

use super::batch::Updates;
use crate::data::calendar::Date;
use crate::data::{Column, Distinct, Field, Rows};
use crate::model::Object;

pub const FIRST_DAY: u32 = 10_000_101;
pub const LAST_DAY: u32 = 99_991_231;

/// A column of dates as `YYYYMMDD`, with `blank` for the initial date.
pub fn days(field: &Field, column: &Column, blank: u32) -> Vec<u32> {
    let distinct = Distinct::of(column);
    let days: Vec<u32> = distinct
        .values
        .iter()
        .map(|&cell| Date::parse(&field.text(cell)).map_or(blank, Date::digits))
        .collect();
    distinct.of_row.iter().map(|&value| days[value as usize]).collect()
}

/// The day so many days later.
pub fn shifted(day: u32, by: i64) -> u32 {
    Date::new(day).and_then(|date| date.add_days(by)).map_or(day, Date::digits)
}

/// These days as cells of a date field.
pub fn day_cells(field: &Field, days: impl Iterator<Item = u32>) -> Column {
    let days: Vec<i64> = days.map(i64::from).collect();
    let distinct = Distinct::of(&Column::from_values(&days));
    let cell = |day: &i64| field.intern(&format!("{day:08}"));
    distinct.spread(&distinct.values.iter().map(cell).collect::<Vec<_>>())
}

/// The first and last day of each row of a time-dependent store. A blank end is open.
pub fn periods(object: &Object, rows: &Rows) -> Vec<(u32, u32)> {
    let days_in = |column: usize, blank| days(&object.fields[column], &rows.columns[column], blank);
    let from = days_in(object.key_width, FIRST_DAY);
    let to = days_in(object.key_width - 1, LAST_DAY);
    from.into_iter().zip(to).map(|(from, to)| (from.max(FIRST_DAY), to)).collect()
}

/// Rows of attributes for these keys, with initial values at all times.
pub fn blank_master_rows(object: &Object, keys: &Rows) -> Rows {
    let width = object.identity_width();
    let mut rows = keys.reshape(
        &(0..object.width()).map(|column| (column < width).then_some(column)).collect::<Vec<_>>(),
    );
    if object.is_dated() {
        for (column, day) in [(width, LAST_DAY), (width + 1, FIRST_DAY)] {
            rows.columns[column] =
                Column::constant(object.fields[column].intern(&day.to_string()), keys.len());
        }
    }
    rows
}

/// The periods of one key by their first day, each with all cells of its row.
pub struct Timeline(BTreeMap<u32, Vec<i64>>);

impl Timeline {
    /// One period over all of time, with the key of this row and initial attributes.
    pub fn blank(object: &Object, keys: &Rows, row: usize) -> Timeline {
        let mut cells = vec![0; object.width()];
        for (cell, column) in cells.iter_mut().zip(&keys.columns[..object.identity_width()]) {
            *cell = column.get(row);
        }
        Timeline([(FIRST_DAY, cells)].into())
    }

    /// Takes over a row of the active table, whose period begins on this day.
    pub fn insert(&mut self, from: u32, rows: &Rows, row: usize) {
        self.0.insert(from, rows.columns.iter().map(|column| column.get(row)).collect());
    }

    /// Lets a period begin on this day, with the values that hold then.
    fn cut_at(&mut self, day: u32) {
        if let Some((_, cells)) = self.0.range(..=day).next_back() {
            self.0.insert(day, cells.clone());
        }
    }

    /// Writes the attributes of an incoming row: the time-dependent ones for its period, and the
    /// others for all of time.
    pub fn update(
        &mut self,
        object: &Object,
        (from, to): (u32, u32),
        rows: &Rows,
        row: usize,
        updates: &Updates,
    ) {
        let is_written = |column: &usize| updates[*column].is_some();
        let dated = &object.time_dependent;
        let dated_written = dated.clone().filter(is_written).count();
        if dated_written > 0 {
            self.cut_at(from);
            if to < LAST_DAY {
                self.cut_at(shifted(to, 1));
            }
        }

        // A row that gives all time-dependent attributes makes one period of all that it covers.
        if dated_written == dated.len() {
            let covered: Vec<u32> = self.0.range(from..=to).skip(1).map(|(day, _)| *day).collect();
            for day in covered {
                self.0.remove(&day);
            }
        }

        for column in (dated.start..object.mode_column()).filter(is_written) {
            let value = rows.columns[column].get(row);
            let span = if dated.contains(&column) {
                from..=to
            } else if self.0[&FIRST_DAY][column] != value {
                FIRST_DAY..=LAST_DAY
            } else {
                continue;
            };
            for (_, cells) in self.0.range_mut(span) {
                cells[column] = value;
            }
        }
    }

    /// The last day of each period.
    fn ends(&self) -> impl Iterator<Item = u32> {
        self.0.keys().skip(1).map(|&next| shifted(next, -1)).chain([LAST_DAY])
    }
}

/// One row for each period of each timeline.
pub fn rows_of_timelines(object: &Object, timelines: &[Timeline]) -> Rows {
    let all = || timelines.iter().flat_map(|timeline| &timeline.0);
    let column =
        |at: usize| Column::from_values(&all().map(|(_, cells)| cells[at]).collect::<Vec<_>>());
    let mut rows = Rows::new((0..object.width()).map(column).collect(), all().count());
    let date_to = object.identity_width();
    let date_from = date_to + 1;
    let ends = timelines.iter().flat_map(Timeline::ends);
    rows.columns[date_to] = day_cells(&object.fields[date_to], ends);
    rows.columns[date_from] = day_cells(&object.fields[date_from], all().map(|(day, _)| *day));
    rows
}
