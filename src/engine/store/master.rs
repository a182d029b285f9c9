//! Attributes and texts. A new key is active at once; changed attributes wait in the modified
//! version until the change run. Time-dependent ones cover all of time, without gap or overlap.
//!
//! ```text
//! active                 incoming            result
//! 1000-01-01..9999 A     2026..2026 B        1000..2025 A, 2026 B, 2027..9999 A
//! ```

use std::rc::Rc;

use super::net_change::overwriting;
use super::{Batch, BatchTable, Incoming, Store, Updates, deletions};
use crate::data::calendar::Date;
use crate::data::words::count;
use crate::data::{
    ABSENT, Column, Distinct, Field, Groups, KeyedTable, RecordMode, Rows, positions_where,
};
use crate::engine::{
    Beat, ChangeCause, Finish, MarkKind, Marked, Phase, Refusal, RequestId, Status, Warehouse,
};
use crate::model::{Object, ObjectKind, TableKind};

const FIRST_DAY: u32 = 10_000_101;
const LAST_DAY: u32 = 99_991_231;

/// A column of dates as `YYYYMMDD`, with `blank` for the initial date.
fn days(field: &Field, column: &Column, blank: u32) -> Vec<u32> {
    let distinct = Distinct::of(column);
    let days: Vec<u32> = distinct
        .values
        .iter()
        .map(|&cell| Date::parse(&field.text(cell)).map_or(blank, Date::digits))
        .collect();
    distinct.of_row.iter().map(|&value| days[value as usize]).collect()
}

fn shifted(day: u32, by: i64) -> u32 {
    Date::new(day).and_then(|date| date.add_days(by)).map_or(day, Date::digits)
}

fn day_cells(field: &Field, days: impl Iterator<Item = u32>) -> Column {
    let distinct = Distinct::of(&Column::from_values(&days.map(i64::from).collect::<Vec<_>>()));
    distinct.spread(
        &distinct.values.iter().map(|day| field.intern(&format!("{day:08}"))).collect::<Vec<_>>(),
    )
}

/// The first and last day of each row of a time-dependent store. A blank end is open.
pub fn periods(object: &Object, rows: &Rows) -> Vec<(u32, u32)> {
    let [from, to] = [(object.key_width, FIRST_DAY), (object.key_width - 1, LAST_DAY)]
        .map(|(at, blank)| days(&object.fields[at], &rows.columns[at], blank));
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

impl Warehouse {
    /// The rows of the keys whose attributes the next change run will alter, as they will then be.
    pub(in crate::engine) fn modified_version(&self, object: &Rc<Object>) -> Rows {
        let store = self.store(&object.name);
        let mut parts = waiting_parts(store);
        let mut periods = None;
        if object.is_dated() {
            let (old, new) = self.with_periods(object, &parts);
            parts = [deletions(object, &old), new.clone()]
                .map(|rows| (rows, overwriting(object)))
                .into();
            periods = Some(new);
        }
        let images = Incoming::new(object, parts)
            .compare_all(&store.active)
            .expect("master data has no sums")
            .images;
        let Some(periods) = periods else {
            let modes = &images.columns[object.mode_column()];
            return images.gather(&positions_where(images.len(), |row| {
                modes.get(row) != RecordMode::Before.code()
            }));
        };
        // A key with any change has all its periods in the modified version.
        let width = object.identity_width();
        let keys = images.project(0..width);
        let mut changed = KeyedTable::new(width, width);
        changed.insert(&keys.gather(&Groups::of(&keys).first_rows));
        let slots = changed.find(&periods);
        periods.gather(&positions_where(periods.len(), |row| slots[row] != ABSENT))
    }

    /// Goes back through the periods of each key from its last, for as long as `visit` wants. It
    /// gets the key's position, the period's slot and the period's first day.
    fn walk_periods(
        &self,
        object: &Object,
        keys: &Rows,
        mut visit: impl FnMut(usize, u32, u32) -> bool,
    ) {
        let (table, from) = (&self.store(&object.name).active.table, object.key_width);
        let mut open: Vec<(u32, u32)> = (0..keys.len() as u32).map(|key| (key, LAST_DAY)).collect();
        while !open.is_empty() {
            let mut sought = keys
                .project(0..object.identity_width())
                .gather(&open.iter().map(|own| own.0).collect::<Vec<_>>());
            sought.columns.push(day_cells(&object.fields[from - 1], open.iter().map(|own| own.1)));
            let (found, slots): (Vec<u32>, Vec<u32>) = open
                .iter()
                .map(|own| own.0)
                .zip(table.find(&sought))
                .filter(|own| own.1 != ABSENT)
                .unzip();
            let firsts =
                days(&object.fields[from], &table.slots().columns[from].gather(&slots), FIRST_DAY);
            let visited = (0..found.len()).filter(|&at| {
                visit(found[at] as usize, slots[at], firsts[at]) && firsts[at] > FIRST_DAY
            });
            open = visited.map(|at| (found[at], shifted(firsts[at], -1))).collect();
        }
    }

    /// One column of the active rows with these keys, and whether each key is there. Where the
    /// store is time-dependent, `day` says for each key which period counts.
    pub(in crate::engine) fn look_up(
        &self,
        object: &Object,
        keys: &Rows,
        day: impl Fn(usize) -> u32,
        column: usize,
    ) -> (Column, Vec<bool>) {
        let table = &self.store(&object.name).active.table;
        let mut slots = if object.is_dated() { vec![ABSENT; keys.len()] } else { table.find(keys) };
        if object.is_dated() {
            self.walk_periods(object, keys, |key, slot, first| {
                slots[key] = slot;
                first > day(key)
            });
        }
        let values = slots.iter().map(|&slot| {
            if slot == ABSENT { 0 } else { table.slots().columns[column].get(slot as usize) }
        });
        (
            Column::from_values(&values.collect::<Vec<_>>()),
            slots.iter().map(|&slot| slot != ABSENT).collect(),
        )
    }

    /// Whether BW knows each of these values of a field. `keys` has its compounding and the field.
    pub(in crate::engine) fn knows(&self, field: &Field, keys: &Rows) -> Vec<bool> {
        let values = &keys.columns[keys.columns.len() - 1];
        // A SID says nothing about the compounding.
        let mut known: Vec<bool> = (0..keys.len())
            .map(|row| {
                values.get(row) == 0
                    || (keys.columns.len() == 1 && self.has_sid(field, values.get(row)))
            })
            .collect();
        for store in self.model.master_data(&field.name) {
            let found = self.look_up(store, &self.with_language(store, keys), |_| LAST_DAY, 0).1;
            known.iter_mut().zip(found).for_each(|(known, found)| *known |= found);
        }
        known
    }

    /// The keys of texts end in the language, where they have one.
    pub(in crate::engine) fn with_language(&self, store: &Object, keys: &Rows) -> Rows {
        let mut keys = keys.clone();
        let language = store.fields[..store.identity_width()].get(keys.columns.len());
        keys.columns.extend(language.map(|field| {
            Column::constant(field.parse(&self.model.settings.language).unwrap_or(0), keys.len())
        }));
        keys
    }

    /// Makes rows active, and returns the images.
    fn apply_master_data(&mut self, object: &Rc<Object>, parts: Vec<(Rows, Updates)>) -> Rows {
        if object.is_dated() {
            let (old, new) = self.with_periods(object, &parts);
            return self
                .overwrite_active(object, [deletions(object, &old), new], ChangeCause::Transfer)
                .images;
        }
        let change = Incoming::new(object, parts)
            .compare_all(&self.store(&object.name).active)
            .expect("master data has no sums");
        self.post(object, change.images.clone(), ChangeCause::Transfer);
        change.images
    }

    /// All periods of the keys that come in, as they are and as they will be.
    fn with_periods(&self, object: &Object, parts: &[(Rows, Updates)]) -> (Rows, Rows) {
        let (rows, width) = (
            Rows::concat(object.width(), parts.iter().map(|part| &part.0)),
            object.identity_width(),
        );
        let groups = Groups::of(&rows.project(0..width));
        let (keys, mut owners, mut slots) =
            (rows.gather(&groups.first_rows), Vec::new(), Vec::new());
        self.walk_periods(object, &keys, |key, slot, _| {
            owners.push(key);
            slots.push(slot);
            true
        });
        let old = self.store(&object.name).active.table.slots().gather(&slots);
        let cells = |rows: &Rows, row: usize, width: usize| {
            (0..object.width())
                .map(|at| if at < width { rows.columns[at].get(row) } else { 0 })
                .collect::<Vec<_>>()
        };
        // For each key, its periods by their first day.
        let mut timelines: Vec<std::collections::BTreeMap<u32, Vec<i64>>> =
            (0..keys.len()).map(|key| [(FIRST_DAY, cells(&keys, key, width))].into()).collect();
        for (row, (from, _)) in periods(object, &old).into_iter().enumerate() {
            timelines[owners[row]].insert(from, cells(&old, row, object.width()));
        }
        let updates =
            parts.iter().flat_map(|(rows, updates)| std::iter::repeat_n(updates, rows.len()));
        for ((row, (from, to)), updates) in
            periods(object, &rows).into_iter().enumerate().zip(updates)
        {
            let timeline = &mut timelines[groups.of_row[row] as usize];
            let written = |columns: std::ops::Range<usize>| {
                columns.filter(|&column| updates[column].is_some())
            };
            let has_dated = written(object.time_dependent.clone()).next().is_some();
            for edge in [Some(from), (to < LAST_DAY).then(|| shifted(to, 1))]
                .into_iter()
                .flatten()
                .filter(|_| has_dated)
            {
                let before = timeline.range(..=edge).next_back().map(|period| period.1.clone());
                timeline.extend(before.map(|before| (edge, before)));
            }
            // A row that gives all time-dependent attributes makes one period of those that it covers.
            if written(object.time_dependent.clone()).count() == object.time_dependent.len() {
                let covered: Vec<u32> =
                    timeline.range(from..=to).skip(1).map(|period| *period.0).collect();
                covered.iter().for_each(|first| drop(timeline.remove(first)));
            }
            for column in written(object.time_dependent.start..object.mode_column()) {
                let (value, span) = (
                    rows.columns[column].get(row),
                    if object.time_dependent.contains(&column) {
                        from..=to
                    } else {
                        FIRST_DAY..=LAST_DAY
                    },
                );
                if object.time_dependent.contains(&column) || timeline[&FIRST_DAY][column] != value
                {
                    timeline.range_mut(span).for_each(|period| period.1[column] = value);
                }
            }
        }
        let all = || timelines.iter().flatten();
        let column =
            |at: usize| Column::from_values(&all().map(|period| period.1[at]).collect::<Vec<_>>());
        let mut new = Rows::new((0..object.width()).map(column).collect(), all().count());
        let ends = timelines.iter().flat_map(|timeline| {
            timeline.keys().skip(1).map(|&next| shifted(next, -1)).chain([LAST_DAY])
        });
        new.columns[width] = day_cells(&object.fields[width], ends);
        new.columns[width + 1] =
            day_cells(&object.fields[width + 1], all().map(|period| *period.0));
        (old, new)
    }

    /// Takes in a request's packages, and returns the images of what became active at once.
    pub(in crate::engine) fn receive_master_data(
        &mut self,
        object: &Rc<Object>,
        id: RequestId,
        packages: Vec<Rows>,
        updates: &Updates,
    ) -> Rows {
        let (mut fresh, mut waiting) = (Vec::new(), Vec::new());
        let (is_first_change, is_texts) =
            (self.store(&object.name).inbound.is_empty(), object.kind == ObjectKind::Texts);
        for rows in packages {
            let known = self.look_up(object, &rows, |_| LAST_DAY, 0).1;
            let mut differs =
                vec![
                    object.is_dated() || !is_first_change || !waiting.iter().all(Rows::is_empty);
                    rows.len()
                ];
            for column in object
                .data_columns()
                .filter(|&column| updates[column].is_some() && !object.is_dated())
            {
                let active = self.look_up(object, &rows, |_| LAST_DAY, column).0;
                differs.iter_mut().enumerate().for_each(|(row, differs)| {
                    *differs |= active.get(row) != rows.columns[column].get(row)
                });
            }
            fresh.push((
                rows.gather(&positions_where(rows.len(), |row| is_texts || !known[row])),
                updates.clone(),
            ));
            waiting.push(rows.gather(&positions_where(rows.len(), |row| {
                !is_texts && known[row] && differs[row]
            })));
        }
        let batch = Batch::new(waiting, updates.clone());
        self.put_batch(&object.name, BatchTable::Inbound, id, (batch.length > 0).then_some(batch));
        self.apply_master_data(object, fresh)
    }
}

/// The rows that wait for the change run, each part with the fields that it updates.
fn waiting_parts(store: &Store) -> Vec<(Rows, Updates)> {
    let batches = store.inbound.values();
    batches
        .flat_map(|batch| batch.parts().map(|rows| (rows.clone(), batch.updates.clone())))
        .collect()
}

pub fn change_run(warehouse: &mut Warehouse, object: &Rc<Object>) -> Result<Finish, Refusal> {
    let name = &object.name;
    if object.kind != ObjectKind::Attributes {
        return Err(Refusal::new(
            format!(
                "{name} is {}, and a change run is for attributes.",
                object.kind.with_article()
            ),
            "Name a field that has attributes.",
        ));
    }
    let batches = warehouse.store(name).inbound.clone();
    let rows = batches.values().map(|batch| batch.length).sum();
    let images = warehouse.apply_master_data(object, waiting_parts(warehouse.store(name)));
    batches.keys().for_each(|&id| warehouse.put_batch(name, BatchTable::Inbound, id, None));
    let sentence = match rows {
        0 => format!("No attribute of {name} has changed, so the change run has nothing to do."),
        _ => format!(
            "The change run makes {} of {name} active. Queries and look-ups now see the new attributes.",
            count(rows, "modified row")
        ),
    };
    Ok(Beat::new(Phase::Write, name, sentence)
        .marking(name, object.kind.inbound_table(), MarkKind::Removed, Marked::Gone(rows))
        .marking(name, Some(TableKind::Active), MarkKind::Written, Marked::Keys(vec![images]))
        .finish(Status::Green))
}
