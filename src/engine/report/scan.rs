//! The rows that a provider offers to a query. Columns that the query does not need come as initial.

use std::rc::Rc;

use super::pairing::Pairing;
use super::scanned::{Origins, Scanned};
use crate::data::words::count;
use crate::data::{Column, Field, Groups, PROVIDER_FIELD, Rows};
use crate::engine::{Refusal, RequestState, Warehouse};
use crate::model::{Join, Navigation, Object, Role, SidTiming, VirtualProvider};

/// The characteristics that a query reads from a store that has left their SIDs to it.
pub struct Unchecked {
    pub fields: Vec<Rc<Field>>,
    pub rows: Rows,
    /// Whether the query keeps the SIDs that it draws.
    pub draws: bool,
}

/// The rows of a union and of the joins so far.
struct Joined {
    rows: Rows,
    /// For the union and then each join, the stored row that each row has from it, from 1. Zero is none.
    sides: Rows,
    /// Whether a join has repeated any stored row.
    has_repeats: bool,
}

fn numbers_from_one(length: usize) -> Column {
    Column::from_values(&(1..=length as i64).collect::<Vec<_>>())
}

pub(super) struct Scan<'a> {
    warehouse: &'a Warehouse,
    /// Why the figures may not be what the user expects.
    pub notes: Vec<String>,
    pub unchecked: Vec<Unchecked>,
    /// The stores whose join is declared 1:1, and repeats key figures all the same.
    pub wrongly_joined: Vec<String>,
}

impl<'a> Scan<'a> {
    pub fn new(warehouse: &'a Warehouse) -> Scan<'a> {
        Scan { warehouse, notes: Vec::new(), unchecked: Vec::new(), wrongly_joined: Vec::new() }
    }

    /// The provider's own columns, then its attributes and texts as they are on the key date.
    pub fn offer(
        &mut self,
        name: &str,
        needed: &[bool],
        key_date: u32,
    ) -> Result<Scanned, Refusal> {
        let (warehouse, offer) = (self.warehouse, &self.warehouse.model.offers[name]);
        let navigations = || offer.navigations.iter().zip(offer.own_width..);
        let mut own = needed[..offer.own_width].to_vec();
        navigations()
            .filter(|(_, column)| needed[*column])
            .flat_map(|(navigation, _)| &navigation.key)
            .for_each(|&column| own[column] = true);
        let Scanned { mut rows, origins } = self.provider(name, &own)?;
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
        Ok(Scanned { rows, origins })
    }

    fn note_modified(&mut self, store: &Object) {
        let note = format!(
            "{} has changed attributes that no query sees before the change run.",
            store.name
        );
        if !self.warehouse.store(&store.name).inbound.is_empty() && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn provider(&mut self, name: &str, needed: &[bool]) -> Result<Scanned, Refusal> {
        let model = &self.warehouse.model;
        let Some(provider) = model.providers.get(name) else {
            let columns: Vec<_> =
                (0..needed.len()).map(|column| needed[column].then_some(column)).collect();
            return Ok(Scanned {
                rows: self.store(&model.objects[name], &columns),
                origins: Vec::new(),
            });
        };
        let mut needed = needed.to_vec();
        provider.joins.iter().flat_map(|join| &join.on).for_each(|&(left, _)| needed[left] = true);
        let parts: Vec<Rows> =
            provider.parts.iter().map(|part| self.part(provider, part, &needed)).collect();
        let rows = Rows::concat(needed.len(), &parts);
        let figures = (0..needed.len())
            .filter(|&column| needed[column] && provider.fields[column].kind.is_key_figure());
        let is_extreme = |column: usize| provider.fields[column].extreme.is_some();
        if provider.joins.is_empty() && !figures.clone().any(is_extreme) {
            return Ok(Scanned { rows, origins: Vec::new() });
        }

        let sides = Rows::new(vec![numbers_from_one(rows.len())], rows.len());
        let union = Joined { rows, sides, has_repeats: false };
        let joined =
            provider.joins.iter().try_fold(union, |left, join| self.join(left, join, &needed))?;
        let figures = figures.filter(|&column| joined.has_repeats || is_extreme(column));
        let origins =
            figures.map(|column| (column, origins(provider, &parts, &joined, column))).collect();
        Ok(Scanned { rows: joined.rows, origins })
    }

    /// One part of a union, in the provider's columns.
    fn part(&mut self, provider: &VirtualProvider, part: &Object, needed: &[bool]) -> Rows {
        let column = |at: usize| {
            part.column(&provider.fields[at].name)
                .filter(|_| needed[at] && at < provider.union_width)
        };
        let mut rows = self.store(part, &(0..needed.len()).map(column).collect::<Vec<_>>());
        if let Some(origin) = provider.fields.first().filter(|field| field.name == PROVIDER_FIELD) {
            rows.columns[0] = Column::constant(origin.intern(&part.name), rows.len());
        }
        rows
    }

    fn join(&mut self, left: Joined, join: &Join, needed: &[bool]) -> Result<Joined, Refusal> {
        let added: Vec<_> = join.adds.iter().filter(|(column, _)| needed[*column]).collect();
        let columns: Vec<_> =
            join.on.iter().chain(added.iter().copied()).map(|&(_, right)| Some(right)).collect();
        let mut right = self.store(&join.with, &columns);
        let left_keys = left.rows.project(join.on.iter().map(|&(left, _)| left));
        let pairing = Pairing::of(join, &left_keys, &right.project(0..join.on.len()))?;
        let adds_figures =
            added.iter().any(|&&(_, right)| join.with.fields[right].kind.is_key_figure());
        self.notes.extend(pairing.notes(join, adds_figures));
        if join.is_one_to_one && pairing.repeats_figures(adds_figures) {
            self.wrongly_joined.push(join.with.name.clone());
        }

        // A row without a partner gets one more row, of initial values.
        right.columns.push(numbers_from_one(right.len()));
        right.append(&Rows::new(vec![Column::constant(0, 1); columns.len() + 1], 1));
        let mut rows = left.rows.gather(&pairing.left_rows);
        for (&&(column, _), values) in added.iter().zip(&right.columns[join.on.len()..]) {
            rows.columns[column] = values.gather(&pairing.right_rows);
        }
        let mut sides = left.sides.gather(&pairing.left_rows);
        sides.columns.push(right.columns[columns.len()].gather(&pairing.right_rows));
        Ok(Joined { rows, sides, has_repeats: left.has_repeats || pairing.repeats_rows() })
    }

    fn store(&mut self, object: &Object, columns: &[Option<usize>]) -> Rows {
        let (warehouse, name) = (self.warehouse, &object.name);
        let store = warehouse.store(name);
        let mut rows = store.active.scan(columns);
        if object.role() == Role::Master {
            self.note_modified(object);
        } else if object.role() == Role::Keyed {
            let waiting = store
                .inbound
                .iter()
                .filter(|(id, _)| warehouse.request(**id).state == RequestState::Loaded);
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
            if object.role() == Role::Appending
                && object.key_width > 0
                && !object.checks_key_on_load()
            {
                self.notes.extend(duplicates(object, &Rows::concat(object.key_width, visible())));
            }
        }
        if matches!(object.sids, SidTiming::Reporting | SidTiming::Never) {
            let read = columns
                .iter()
                .enumerate()
                .filter_map(|(at, column)| Some((at, &object.fields[(*column)?])));
            let (places, fields): (Vec<usize>, Vec<Rc<Field>>) = read
                .filter(|(_, field)| !field.kind.is_key_figure())
                .map(|(at, field)| (at, field.clone()))
                .unzip();
            let draws = object.sids == SidTiming::Reporting;
            self.unchecked.push(Unchecked { fields, rows: rows.project(places), draws });
        }
        rows
    }
}

/// Which stored row each value of a key figure comes from. `parts` are the rows of the union.
fn origins(provider: &VirtualProvider, parts: &[Rows], joined: &Joined, figure: usize) -> Origins {
    let joins = || provider.joins.iter().zip(1..);
    let adding = joins().find(|(join, _)| join.adds.iter().any(|&(column, _)| column == figure));
    let side = adding.map_or(0, |(_, side)| side);

    // A join that is declared 1:1 is trusted, so each of its pairs passes for a row of its own.
    let mut identity = vec![side];
    for (_, trusted) in joins().filter(|(join, _)| join.is_one_to_one) {
        identity.push(if trusted == side { 0 } else { trusted });
    }

    let mut present = joined.sides.columns[side].clone();
    if side == 0 {
        let mut in_union = vec![0];
        for (part, rows) in provider.parts.iter().zip(parts) {
            let has_figure = part.column(&provider.fields[figure].name).is_some();
            in_union.extend(std::iter::repeat_n(i64::from(has_figure), rows.len()));
        }
        present = Column::from_values(
            &present.to_vec().iter().map(|&row| in_union[row as usize]).collect::<Vec<_>>(),
        );
    }
    Origins { present, identity: joined.has_repeats.then(|| joined.sides.project(identity)) }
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
