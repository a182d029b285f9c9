//! Goes back through a table that is kept by key: from an active row or a change log image to the
//! loaded and posted rows that made it what it was.

use super::key_history::KeyHistory;
use super::row_set::{RowLink, RowRemark, RowSet, SetPlace, deciding_columns, flag_deciding_rows};
use super::trace::Trace;
use crate::data::RecordMode;
use crate::engine::Warehouse;

/// For each package of a request in a change log, the ledger entry at which its activation began
/// to write. Other sets have none.
fn activation_starts(warehouse: &Warehouse, history: &KeyHistory, set: &RowSet) -> Vec<usize> {
    let request = set.request(warehouse).filter(|_| set.place == SetPlace::Stored);
    let packages = request.and_then(|request| history.activated_packages.get(&request));
    let written = packages.into_iter().flatten().filter(|package| package.entry < set.entry);
    written.map(|package| package.entry - package.number).collect()
}

impl Trace {
    pub(super) fn link_to_key_history(&mut self, warehouse: &Warehouse, set: &mut RowSet) {
        let object = set.object.clone();
        let rows = set.rows.clone();
        let keys = rows.gather(object.identity_width(), &set.wanted);
        let search = |wanted: Option<&_>| KeyHistory::of(warehouse, &object, wanted);
        let history = self.histories.get(&object, &keys, &search);
        let starts = activation_starts(warehouse, &history, set);

        // These are reused from row to row, because a total may trace a million rows.
        let mut written = Vec::new();
        let mut counts = Vec::new();
        let mut last_entry_and_set = None;

        for (row, class) in set.wanted.clone().into_iter().zip(history.keys.classes(&keys)) {
            let (package, place) = rows.locate(row);
            let cell = |column: usize| rows.parts[package].columns[column].get(place);

            // A before or reverse image has the row as it was before its activation, with the key
            // figures negated. Any other image has the row as it was after its own package.
            let mode = cell(object.mode_column());
            let is_old = mode == RecordMode::Before.code() || mode == RecordMode::Reverse.code();
            let end = match starts.get(package) {
                Some(&start) if is_old => start,
                Some(&start) => start + package + 1,
                None => set.entry,
            };
            let sign = |column: usize| {
                if is_old && object.fields[column].kind.is_key_figure() { -1 } else { 1 }
            };
            history.rows_written(class, end, set.entry, &mut written);

            // Find those of the written rows that are still to be seen in the result.
            let columns = deciding_columns(&object, set.column);
            counts.clear();
            counts.resize(written.len(), columns.is_empty());
            for column in columns {
                let written_value = |index: usize| {
                    let arrival = &history.arrivals[written[index].arrival as usize];
                    (arrival.rows.get(written[index].row, column), arrival.aggregations[column])
                };
                flag_deciding_rows(cell(column) * sign(column), &written_value, &mut counts);
            }
            if set.column.is_none() && !counts.contains(&true) {
                counts.fill(true);
            }
            if !counts.contains(&true) {
                set.remarks.push((row, RowRemark::NoLoadWroteValue));
            }

            for (arrived, &counts) in written.iter().zip(&counts) {
                let arrival = &history.arrivals[arrived.arrival as usize];
                let parent = arrived.row;
                let value =
                    set.column.map_or(0, |column| arrival.rows.get(parent, column) * sign(column));
                last_entry_and_set.take_if(|(entry, _)| *entry != arrival.entry);
                let (_, parent_set) = *last_entry_and_set.get_or_insert_with(|| {
                    (arrival.entry, self.set_of_entry(warehouse, arrival.entry, set) as u32)
                });
                self.link(set, RowLink { row, parent_set, parent, value, counts, group: None });
            }
        }
    }
}
