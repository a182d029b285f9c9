//! The rows that a DTP could not write, in source format and in the order of their arrival.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use crate::data::words::{count, list, quoted};
use crate::data::{Column, Rows, Selection, positions_where};
use crate::engine::{
    Beat, Fault, Finish, MarkKind, Marked, Phase, Refusal, RequestId, RequestState, Status,
    Warehouse,
};
use crate::model::{Dtp, TableKind};

/// Behind the source's columns come two more: the request, and a number that keeps the order.
#[derive(Clone)]
pub struct Entries {
    pub rows: Rows,
    pub faults: Vec<Rc<Fault>>,
}

#[derive(Clone, Default)]
pub struct ErrorStack {
    parts: Vec<Rc<Entries>>,
    /// What each error request took off the stack. Deleting that request puts it back.
    posted: BTreeMap<RequestId, Rc<Entries>>,
    pub(super) arrivals: i64,
    /// All rows that ever came, in their order and before any correction.
    deliveries: Vec<Delivery>,
}

/// The rows that one run of the DTP put on the stack.
#[derive(Clone)]
struct Delivery {
    request: RequestId,
    first_arrival: i64,
    /// A daemon delivers again and again under one request, and its records count on.
    first_record: usize,
    entries: Rc<Entries>,
}

impl Entries {
    fn empty(source_width: usize) -> Entries {
        Entries { rows: Rows::empty(source_width + 2), faults: Vec::new() }
    }

    pub fn requests(&self) -> &Column {
        &self.rows.columns[self.rows.columns.len() - 2]
    }

    fn arrivals(&self) -> Vec<i64> {
        self.rows.columns[self.rows.columns.len() - 1].to_vec()
    }

    fn append(&mut self, other: &Entries) {
        self.rows.append(&other.rows);
        self.faults.extend_from_slice(&other.faults);
    }

    fn gather(&self, rows: &[u32]) -> Entries {
        Entries {
            rows: self.rows.gather(rows),
            faults: rows.iter().map(|&row| self.faults[row as usize].clone()).collect(),
        }
    }

    fn keeping(&self, test: impl FnMut(usize) -> bool) -> Entries {
        self.gather(&positions_where(self.rows.len(), test))
    }
}

impl ErrorStack {
    pub fn len(&self) -> usize {
        self.parts.iter().map(|part| part.rows.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it has rows now, or would have after a deletion.
    pub fn remembers_rows(&self) -> bool {
        !self.is_empty() || !self.posted.is_empty()
    }

    /// How many rows belong to requests that pass the test.
    pub fn count_where(&self, test: impl Fn(RequestId) -> bool) -> usize {
        self.parts
            .iter()
            .flat_map(|part| part.requests().to_vec())
            .filter(|&request| test(request as RequestId))
            .count()
    }

    pub fn posted_by(&self, request: RequestId) -> usize {
        self.posted.get(&request).map_or(0, |entries| entries.rows.len())
    }

    pub fn entries(&self, dtp: &Dtp, mut rows: Range<usize>) -> Entries {
        let mut entries = Entries::empty(dtp.source.width());
        for part in &self.parts {
            let length = part.rows.len();
            let own = rows.start.min(length)..rows.end.min(length);
            entries.append(&Entries {
                rows: part.rows.slice(own.clone()),
                faults: part.faults[own].to_vec(),
            });
            rows = rows.start.saturating_sub(length)..rows.end.saturating_sub(length);
        }
        entries
    }

    pub fn all(&self, dtp: &Dtp) -> Entries {
        self.entries(dtp, 0..usize::MAX)
    }

    /// For each of these entries, its delivery and its position in that.
    fn origins(&self, entries: &Entries) -> impl Iterator<Item = (&Delivery, usize)> {
        entries.arrivals().into_iter().map(|arrival| {
            let later =
                self.deliveries.partition_point(|delivery| delivery.first_arrival <= arrival);
            let delivery = &self.deliveries[later - 1];
            (delivery, (arrival - delivery.first_arrival) as usize)
        })
    }

    /// The record number of each entry. It counts, from 1, the rows that the entry's request put on the stack.
    pub fn records(&self, entries: &Entries) -> Vec<usize> {
        self.origins(entries).map(|(delivery, row)| delivery.first_record + row).collect()
    }

    /// The source's columns of these entries, as they were before any correction.
    pub fn as_arrived(&self, dtp: &Dtp, entries: &Entries) -> Rows {
        let origins: Vec<_> = self.origins(entries).collect();
        let mut rows = Rows::empty(dtp.source.width());
        for run in origins.chunk_by(|one, next| std::ptr::eq(one.0, next.0)) {
            let positions: Vec<u32> = run.iter().map(|(_, row)| *row as u32).collect();
            rows.append(&run[0].0.entries.rows.project(0..dtp.source.width()).gather(&positions));
        }
        rows
    }

    /// Follows a change of the source's columns.
    pub(in crate::engine) fn reshape(&mut self, columns: &[Option<usize>], old_width: usize) {
        let columns = [columns, &[Some(old_width), Some(old_width + 1)]].concat();
        let delivered = self.deliveries.iter_mut().map(|delivery| &mut delivery.entries);
        for part in self.parts.iter_mut().chain(self.posted.values_mut()).chain(delivered) {
            *part =
                Rc::new(Entries { rows: part.rows.reshape(&columns), faults: part.faults.clone() });
        }
    }
}

impl Warehouse {
    fn change_stack(&mut self, dtp: &Dtp, change: impl FnOnce(&mut ErrorStack)) {
        let stack = &mut self.dtp_state_mut(&dtp.name).stack;
        let (name, old) = (dtp.name.clone(), stack.clone());
        change(stack);
        self.journal(move |warehouse| warehouse.dtp_state_mut(&name).stack = old);
    }

    pub(super) fn push_on_stack(
        &mut self,
        dtp: &Dtp,
        request: RequestId,
        mut rows: Rows,
        faults: Vec<Rc<Fault>>,
    ) {
        let stack = &mut self.dtp_state_mut(&dtp.name).stack;
        let arrivals: Vec<i64> = (stack.arrivals..).take(rows.len()).collect();
        let first_arrival = stack.arrivals;
        stack.arrivals += rows.len() as i64;
        rows.columns
            .extend([Column::constant(request.into(), rows.len()), Column::from_values(&arrivals)]);
        let entries = Rc::new(Entries { rows, faults });
        let earlier = stack.deliveries.last().filter(|earlier| earlier.request == request);
        let first_record =
            earlier.map_or(1, |earlier| earlier.first_record + earlier.entries.rows.len());
        stack.deliveries.push(Delivery {
            request,
            first_arrival,
            first_record,
            entries: entries.clone(),
        });
        stack.parts.push(entries);
        let name = dtp.name.clone();
        self.journal(move |warehouse| {
            let stack = &mut warehouse.dtp_state_mut(&name).stack;
            stack.parts.pop();
            stack.deliveries.pop();
        });
    }

    /// The positions of the rows on an error stack that a selection on [`Warehouse::correction_fields`] means.
    pub fn rows_to_correct(&self, dtp: &Dtp, selection: &Selection) -> Vec<u32> {
        let stack = &self.dtp_state(&dtp.name).stack;
        let all = stack.all(dtp);
        let records: Vec<i64> =
            stack.records(&all).into_iter().map(|record| record as i64).collect();
        let mut rows = self.error_rows(dtp, &all);
        rows.columns.push(Column::from_values(&records));
        let matches = selection.matches(&rows);
        positions_where(matches.len(), |row| matches[row])
    }

    /// After an error request: the rows that got through leave, the others get their new faults.
    pub(super) fn settle_stack(&mut self, dtp: &Dtp, request: RequestId) {
        let mut all = self.dtp_state(&dtp.name).stack.all(dtp);
        let (arrivals, mut stays) = (all.arrivals(), vec![true; all.rows.len()]);
        for package in &self.request(request).packages {
            let Some(numbers) =
                package.stages.as_ref().and_then(|stages| stages.extracted.columns.last())
            else {
                continue;
            };
            for row in 0..package.rows {
                let at = arrivals.partition_point(|&arrival| arrival < numbers.get(row));
                match package.fault(row as u32) {
                    Some(fault) => all.faults[at] = fault.clone(),
                    None => stays[at] = package.dropped,
                }
            }
        }
        self.change_stack(dtp, |stack| {
            stack.parts = vec![Rc::new(all.keeping(|row| stays[row]))];
            stack.posted.insert(request, Rc::new(all.keeping(|row| !stays[row])));
        });
    }

    /// Removes the rows of deleted requests, and brings back those that deleted error requests posted.
    pub(in crate::engine) fn unwind_stack(&mut self, dtp: &Dtp) {
        let stack = &self.dtp_state(&dtp.name).stack;
        if !stack.remembers_rows() {
            return;
        }
        let is_deleted = |request: RequestId| self.request(request).state == RequestState::Deleted;
        let (undone, posted): (BTreeMap<_, _>, _) =
            stack.posted.clone().into_iter().partition(|posted| is_deleted(posted.0));
        let mut all = stack.all(dtp);
        undone.values().for_each(|entries| all.append(entries));
        let arrivals = all.arrivals();
        let mut kept =
            positions_where(
                all.rows.len(),
                |row| !is_deleted(all.requests().get(row) as RequestId),
            );
        kept.sort_by_key(|&row| arrivals[row as usize]);
        self.change_stack(dtp, |stack| {
            (stack.parts, stack.posted) = (vec![Rc::new(all.gather(&kept))], posted)
        });
    }
}

/// `selection` is on [`Warehouse::correction_fields`], `values` on the source's columns.
pub fn correct(
    warehouse: &mut Warehouse,
    dtp: &Dtp,
    selection: &Selection,
    values: &[(usize, i64)],
) -> Result<Finish, Refusal> {
    let mut all = warehouse.dtp_state(&dtp.name).stack.all(dtp);
    let rows = warehouse.rows_to_correct(dtp, selection);
    if rows.is_empty() {
        let cause = match all.rows.len() {
            0 => format!("The error stack of {} is empty.", dtp.name),
            _ => format!("No row on the error stack of {} has {}.", dtp.name, selection.describe()),
        };
        return Err(Refusal::new(cause, "There is nothing to correct."));
    }
    let mut changed = Selection::default();
    for &(column, value) in values {
        all.rows.columns[column].scatter(&rows, &Column::constant(value, rows.len()));
        changed.conditions.push(crate::data::Condition::equal(
            column,
            &dtp.source.fields[column],
            value,
        ));
    }
    let corrected = Fault::corrected();
    for &row in &rows {
        let fault = &mut all.faults[row as usize];
        if !fault.is_held() {
            *fault = corrected.clone();
        }
    }
    warehouse.change_stack(dtp, |stack| stack.parts = vec![Rc::new(all)]);
    let described = values.iter().map(|&(column, value)| {
        format!(
            "{} becomes {}",
            dtp.source.fields[column].name,
            quoted(&dtp.source.fields[column].format(value))
        )
    });
    let sentence = format!(
        "In {} of the error stack, {}. Only the error DTP sends it on.",
        count(rows.len(), "row"),
        list(described)
    );
    let beat = Beat::new(Phase::Write, &dtp.name, sentence).marking(
        &dtp.name,
        Some(TableKind::ErrorStack),
        MarkKind::Written,
        Marked::Matching(changed),
    );
    Ok(beat.finish(Status::Green))
}
