//! The rows that a provider offers to a query. Columns that the query does not need come as initial.

use std::rc::Rc;

use crate::data::words::{count, grouped, verb};
use crate::data::{Column, Field, Groups, PROVIDER_FIELD, Rows};
use crate::engine::{Refusal, State, Warehouse};
use crate::model::{Join, Navigation, Object, Role, SidTiming, VirtualProvider};

const MAX_JOINED_ROWS: usize = 50_000_000;

pub(super) struct Scan<'a> {
    warehouse: &'a Warehouse,
    /// Why the figures may not be what the user expects.
    pub notes: Vec<String>,
    /// Characteristics whose SIDs are left to the query, and whether it keeps those that it draws.
    pub unchecked: Vec<(Rc<Field>, Column, bool)>,
}

impl<'a> Scan<'a> {
    pub fn new(warehouse: &'a Warehouse) -> Scan<'a> {
        Scan { warehouse, notes: Vec::new(), unchecked: Vec::new() }
    }

    /// The provider's own columns, then its attributes and texts as they are on the key date.
    pub fn offer(&mut self, name: &str, needed: &[bool], key_date: u32) -> Result<Rows, Refusal> {
        let (warehouse, offer) = (self.warehouse, &self.warehouse.model.offers[name]);
        let navigations = || offer.navigations.iter().zip(offer.own_width..);
        let mut own = needed[..offer.own_width].to_vec();
        navigations()
            .filter(|(_, column)| needed[*column])
            .flat_map(|(navigation, _)| &navigation.key)
            .for_each(|&column| own[column] = true);
        let mut rows = self.provider(name, &own)?;
        for (Navigation { store, key, column }, at) in navigations() {
            if !needed[at] {
                rows.columns.push(Column::constant(0, rows.len()));
                continue;
            }
            let keys = rows.project(key.iter().copied());
            let groups = Groups::of(&keys);
            let mut values = warehouse
                .look_up(
                    store,
                    &warehouse.with_language(store, &keys.gather(&groups.first_rows)),
                    |_| key_date,
                    *column,
                )
                .0;
            if store.fields[*column].kind.is_key_figure() {
                values = Column::from_values(
                    &values
                        .to_vec()
                        .iter()
                        .map(|&value| offer.fields[at].intern(&store.fields[*column].format(value)))
                        .collect::<Vec<_>>(),
                );
            }
            rows.columns.push(values.gather(&groups.of_row));
            self.note_modified(store);
        }
        Ok(rows)
    }

    fn note_modified(&mut self, store: &Object) {
        let note = format!("{} has changed attributes that no query sees before the change run.", store.name);
        if !self.warehouse.store(&store.name).inbound.is_empty() && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn provider(&mut self, name: &str, needed: &[bool]) -> Result<Rows, Refusal> {
        let model = &self.warehouse.model;
        let Some(provider) = model.providers.get(name) else {
            let columns: Vec<_> = (0..needed.len()).map(|column| needed[column].then_some(column)).collect();
            return Ok(self.store(&model.objects[name], &columns));
        };
        let mut needed = needed.to_vec();
        provider.joins.iter().flat_map(|join| &join.on).for_each(|&(left, _)| needed[left] = true);
        let union = self.union(provider, &needed);
        provider.joins.iter().try_fold(union, |left, join| self.join(left, join, &needed))
    }

    fn union(&mut self, provider: &VirtualProvider, needed: &[bool]) -> Rows {
        let mut union = Rows::empty(needed.len());
        for part in &provider.parts {
            let column =
                |at: usize| part.column(&provider.fields[at].name).filter(|_| needed[at] && at < provider.union_width);
            let mut rows = self.store(part, &(0..needed.len()).map(column).collect::<Vec<_>>());
            if let Some(origin) = provider.fields.first().filter(|field| field.name == PROVIDER_FIELD) {
                rows.columns[0] = Column::constant(origin.intern(&part.name), rows.len());
            }
            union.append(&rows);
        }
        union
    }

    fn join(&mut self, left: Rows, join: &Join, needed: &[bool]) -> Result<Rows, Refusal> {
        let added: Vec<_> = join.adds.iter().filter(|(column, _)| needed[*column]).collect();
        let columns: Vec<_> = join.on.iter().chain(added.iter().copied()).map(|&(_, right)| Some(right)).collect();
        let mut right = self.store(&join.with, &columns);
        let mut keys = right.project(0..join.on.len());
        keys.append(&left.project(join.on.iter().map(|&(left, _)| left)));
        let groups = Groups::of(&keys);
        let (right_keys, left_keys) = groups.of_row.split_at(right.len());
        // The right rows of each key, as a list linked through `next`.
        let nothing = right.len() as u32;
        let (mut first, mut next, mut sizes) =
            (vec![nothing; groups.len()], vec![nothing; right.len()], vec![0u64; groups.len()]);
        for (row, &key) in right_keys.iter().enumerate().rev() {
            next[row] = std::mem::replace(&mut first[key as usize], row as u32);
            sizes[key as usize] += 1;
        }
        let size = |&key: &u32| sizes[key as usize];
        if left_keys.iter().map(size).sum::<u64>() > MAX_JOINED_ROWS as u64 {
            let cause = format!("The join with {} makes more than {} rows.", join.with.name, grouped(MAX_JOINED_ROWS));
            return Err(Refusal::new(cause, "Join on more fields."));
        }
        let (mut left_rows, mut right_rows) = (Vec::new(), Vec::new());
        for (&key, row) in left_keys.iter().zip(0..) {
            let partners =
                std::iter::successors(Some(first[key as usize]), |&partner| next.get(partner as usize).copied());
            let unmatched = (join.left_outer && size(&key) == 0).then_some(nothing);
            right_rows.extend(partners.take_while(|&partner| partner != nothing).chain(unmatched));
            left_rows.resize(right_rows.len(), row);
        }
        let name = &join.with.name;
        let [lost, multiplied] =
            [0..1, 2..u64::MAX].map(|sizes| left_keys.iter().filter(|key| sizes.contains(&size(key))).count());
        if multiplied > 0 {
            self.notes.push(format!(
                "{} several partners in {name}, so the join repeats their key figures.",
                have(multiplied)
            ));
        }
        if lost > 0 && !join.left_outer {
            self.notes.push(format!("{} no partner in {name}, and the inner join leaves them out.", have(lost)));
        }
        let mut matched = vec![false; groups.len()];
        let shares_partner =
            left_keys.iter().any(|key| size(key) > 0 && std::mem::replace(&mut matched[*key as usize], true));
        if shares_partner && added.iter().any(|&&(_, right)| join.with.fields[right].kind.is_key_figure()) {
            self.notes.push(format!("Several rows share one partner in {name}, so the join repeats its key figures."));
        }
        right.append(&Rows::new(vec![Column::constant(0, 1); columns.len()], 1));
        let mut joined = left.gather(&left_rows);
        for (&&(column, _), values) in added.iter().zip(&right.columns[join.on.len()..]) {
            joined.columns[column] = values.gather(&right_rows);
        }
        Ok(joined)
    }

    fn store(&mut self, object: &Object, columns: &[Option<usize>]) -> Rows {
        let (warehouse, name) = (self.warehouse, &object.name);
        let store = warehouse.store(name);
        let mut rows = store.active.scan(columns);
        if object.role() == Role::Master {
            self.note_modified(object);
        } else if object.role() == Role::Keyed {
            let waiting = store.inbound.iter().filter(|(id, _)| warehouse.request(**id).state == State::Loaded);
            let waiting: usize = waiting.map(|(_, batch)| batch.length).sum();
            if waiting > 0 {
                self.notes.push(format!(
                    "{name} has {} waiting for activation, which no report sees.",
                    count(waiting, "row")
                ));
            }
        } else {
            let blocker = warehouse.not_green_in(name).next();
            let end = blocker.map_or(u32::MAX, |blocker| blocker.id);
            let visible = || store.inbound.range(..end).flat_map(|(_, batch)| batch.parts());
            let parts: Vec<Rows> = visible().map(|part| part.reshape(columns)).collect();
            rows = Rows::concat(columns.len(), std::iter::once(&rows).chain(&parts));
            let hidden: usize = store.inbound.range(end..).map(|(_, batch)| batch.length).sum();
            if let Some(blocker) = blocker.filter(|_| hidden > 0) {
                let status = blocker.status.name();
                self.notes.push(format!(
                    "Request {end} in {name} is {status}, which hides it and all later ones: {}.",
                    count(hidden, "row")
                ));
            }
            if object.role() == Role::Appending && object.key_width > 0 && !object.checks_key_on_load() {
                self.notes.extend(duplicates(object, &Rows::concat(object.key_width, visible())));
            }
        }
        if matches!(object.sids, SidTiming::Reporting | SidTiming::Never) {
            let fields = columns
                .iter()
                .zip(&rows.columns)
                .filter_map(|(column, values)| Some((&object.fields[(*column)?], values)));
            for (field, values) in fields.filter(|(field, _)| !field.kind.is_key_figure()) {
                self.unchecked.push((field.clone(), values.clone(), object.sids == SidTiming::Reporting));
            }
        }
        rows
    }
}

fn have(rows: usize) -> String {
    format!("{} {}", count(rows, "row"), verb(rows, "has", "have"))
}

/// Says why a sum over a write-optimized store is too high.
fn duplicates(object: &Object, keys: &Rows) -> Option<String> {
    let groups = Groups::of(keys);
    let example = object.describe_key(keys, groups.first_repeat()?);
    Some(format!(
        "{} keeps every version of a key: {} for {}, {example} among them. A report hides the technical key and adds them all, so its sums may be too high.",
        object.name,
        count(keys.len(), "row"),
        count(groups.len(), "key")
    ))
}
