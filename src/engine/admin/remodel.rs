//! Puts a changed model in place, from now on. Stored rows follow where they can; a change that
//! they forbid is refused.

use std::rc::Rc;

use crate::data::{Field, Groups, Rows};
use crate::engine::store::{ActiveTable, BatchTable, Store};
use crate::engine::transfer::DtpState;
use crate::engine::{Refusal, Remedy, RequestState, Warehouse};
use crate::model::{Dtp, Model, Object, Role};

pub fn remodel(warehouse: &mut Warehouse, model: Rc<Model>) -> Result<(), Refusal> {
    let old = warehouse.model.clone();
    check_sources(warehouse, &model)?;
    let mut stores = Vec::new();
    for object in model.objects.values() {
        stores.push((object.clone(), rebuilt_store(warehouse, object)?));
    }
    let mut states = Vec::new();
    for dtp in model.dtps.values() {
        states.extend(rebuilt_state(warehouse, dtp)?.map(|state| (dtp.name.clone(), state)));
    }
    for (object, rebuilt) in stores {
        let name = object.name.clone();
        if let Some(store) = rebuilt {
            let replaced = warehouse.stores.insert(name.clone(), store);
            warehouse.store_mut(&name);
            warehouse.journal(move |warehouse| restore(&mut warehouse.stores, name, replaced));
        } else {
            let replaced = std::mem::replace(&mut warehouse.store_mut(&name).object, object);
            warehouse.journal(move |warehouse| warehouse.store_mut(&name).object = replaced);
        }
    }
    for (name, state) in states {
        let replaced = warehouse.dtps.insert(name.clone(), state);
        warehouse.journal(move |warehouse| restore(&mut warehouse.dtps, name, replaced));
    }
    // DATETO and DATEFROM go with the last time-dependent attribute.
    for field in old
        .fields
        .values()
        .filter(|field| model.fields.get(&field.name).is_none_or(|new| !new.shares_values(field)))
    {
        let (name, replaced) = (field.name.clone(), warehouse.sids.remove(&field.name));
        warehouse.journal(move |warehouse| restore(&mut warehouse.sids, name, replaced));
    }
    warehouse.model = model;
    warehouse.journal(move |warehouse| warehouse.model = old);
    Ok(())
}

/// A queue's rows and subscribers follow no change of what it delivers, and a scheduled chain none of how it starts.
fn check_sources(warehouse: &Warehouse, model: &Model) -> Result<(), Refusal> {
    let old = &warehouse.model;
    let shape = |object: &Object| {
        object.extractor.as_ref().map(|own| {
            (
                own.table.name.clone(),
                own.columns.clone(),
                own.process,
                own.update_mode,
                own.table.key_width,
            )
        })
    };
    for (name, source) in old.objects.iter().filter(|(_, source)| source.extractor.is_some()) {
        let (queue, new) = (warehouse.queue(name), &model.objects[name]);
        let is_used = queue.is_capturing()
            || queue.at.kept_from < queue.units.len()
            || !queue.waiting().is_empty()
            || !queue.at.setup.is_empty();
        if is_used && (shape(source) != shape(new) || lost_field(source, new).is_some()) {
            let hint = "Make the change from the start. Or empty its targets, then clean up its queue and delete its setup tables.";
            return Err(Refusal::new(
                format!("The delta queue of {name} is in use, so what it delivers cannot change."),
                hint,
            ));
        }
    }
    for (name, dtp) in &old.dtps {
        let (new, is_subscribed) =
            (&model.dtps[name], warehouse.queue(&dtp.source.name).subscription(name).is_some());
        if (is_subscribed || warehouse.dtp_state(name).position.is_initialised())
            && dtp.from_queue != new.from_queue
        {
            return Err(Refusal::new(
                format!("{name} has begun its delta, so where it extracts from cannot change."),
                "Delete its requests first.",
            )
            .offering(Remedy::Empty(dtp.target.name.clone())));
        }
    }
    let manner = |chain: &crate::model::Chain| {
        (chain.streaming, chain.period, chain.dtps().cloned().collect::<Vec<_>>())
    };
    match warehouse
        .agenda()
        .scheduled
        .iter()
        .find(|name| manner(&old.chains[*name]) != manner(&model.chains[*name]))
    {
        Some(name) => Err(Refusal::new(
            format!("{name} is scheduled, so its start and its DTPs cannot change."),
            "Unschedule it first.",
        )
        .offering(Remedy::Unschedule(name.clone()))),
        None => Ok(()),
    }
}

fn restore<T>(map: &mut std::collections::HashMap<String, T>, name: String, value: Option<T>) {
    match value {
        Some(value) => map.insert(name, value),
        None => map.remove(&name),
    };
}

/// What in the new definition the rows of the old one cannot follow.
fn obstacle(old: &Object, new: &Object) -> Option<String> {
    let key = |object: &Object| {
        object.key_fields().iter().map(|field| field.name.clone()).collect::<Vec<_>>()
    };
    if old.kind != new.kind {
        return Some(format!("it cannot become {}", new.kind.with_article()));
    }
    if old.role() != Role::Additive && key(old) != key(new) {
        return Some("its key cannot change".into());
    }
    if old.keep_inbound != new.keep_inbound {
        return Some("whether it keeps inbound data cannot change".into());
    }
    let aggregates_differently = |field: &&Rc<Field>| {
        new.column(&field.name)
            .is_some_and(|column| new.fields[column].aggregation() != field.aggregation())
    };
    if let Some(field) = old.fields.iter().find(aggregates_differently) {
        return Some(format!("the aggregation of {} cannot change", field.name));
    }
    lost_field(old, new)
}

fn lost_field(old: &Object, new: &Object) -> Option<String> {
    old.fields.iter().find_map(|field| {
        match new.column(&field.name).map(|column| &new.fields[column]) {
            None => Some(format!("it cannot lose the field {}", field.name)),
            Some(kept) if kept.shares_values(field) => None,
            Some(kept) if kept.kind == field.kind => {
                Some(format!("the conversion of {} cannot change", field.name))
            }
            Some(kept) => {
                Some(format!("{} cannot go from {} to {}", field.name, field.kind, kept.kind))
            }
        }
    })
}

/// The store for a new definition, unless the present one will do.
fn rebuilt_store(warehouse: &Warehouse, new: &Rc<Object>) -> Result<Option<Store>, Refusal> {
    let Some(store) = warehouse.stores.get(&new.name) else {
        return Ok(Some(Store::new(new.clone())));
    };
    let (old, name) = (&store.object, &new.name);
    let mut rebuilt = Store::new(new.clone());
    if let Some(obstacle) = obstacle(old, new) {
        if !store.active.is_empty()
            || warehouse.requests_in(name).any(|request| request.state != RequestState::Purged)
        {
            let hint = format!("Empty {name} first, or make the change from the start.");
            return Err(Refusal::new(format!("{name} holds data, so {obstacle}."), hint)
                .offering(Remedy::Empty(name.clone())));
        }
        rebuilt.loads = store.loads.clone();
        return Ok(Some(rebuilt));
    }
    let columns = new.columns_in(old);
    if columns.iter().copied().eq((0..old.width()).map(Some))
        && old.checks_key_on_load() == new.checks_key_on_load()
    {
        return Ok(None);
    }
    if new.checks_key_on_load() {
        let keys =
            Rows::concat(new.key_width, store.inbound.values().flat_map(|batch| batch.parts()));
        if let Some(row) = Groups::of(&keys).first_repeat() {
            let cause = format!(
                "{name} has {} more than once, so its key cannot be made unique.",
                new.describe_key(&keys, row)
            );
            return Err(Refusal::new(cause, "Delete the duplicates first.")
                .offering(Remedy::DeleteRows(name.clone())));
        }
    }
    for batch_table in [BatchTable::Inbound, BatchTable::Changelog] {
        for (&id, batch) in store.batch_table(batch_table) {
            rebuilt.swap_batch(batch_table, id, Some(batch.reshaped(&columns)));
        }
    }
    rebuilt.active = ActiveTable::new(new, &store.active.scan(&columns));
    rebuilt.loads = store.loads.clone();
    Ok(Some(rebuilt))
}

/// The state for a new definition of a DTP, unless the present one will do.
fn rebuilt_state(warehouse: &Warehouse, new: &Dtp) -> Result<Option<DtpState>, Refusal> {
    let Some(old) = warehouse.model.dtps.get(&new.name) else {
        return Ok(Some(DtpState::default()));
    };
    let (name, state) = (&new.name, warehouse.dtp_state(&new.name));
    if old.source.name != new.source.name || old.target.name != new.target.name {
        let own = warehouse
            .requests_in(&old.target.name)
            .rfind(|request| request.dtp().is_some_and(|dtp| dtp.name == *name));
        let Some(own) = own else { return Ok(Some(DtpState::default())) };
        let cause = format!(
            "{name} has loaded request {}, so its source and target cannot change.",
            own.id
        );
        return Err(Refusal::new(cause, "Add another DTP, or delete its requests.")
            .offering(Remedy::DeleteRequest(own.id)));
    }
    let columns = new.source.columns_in(&old.source);
    if columns.iter().copied().eq((0..old.source.width()).map(Some)) {
        return Ok(None);
    }
    if let Some(obstacle) =
        lost_field(&old.source, &new.source).filter(|_| state.stack.remembers_rows())
    {
        let cause =
            format!("The error stack of {name} holds rows of {}, so {obstacle}.", old.source.name);
        return Err(Refusal::new(cause, format!("Delete the requests of {name} first."))
            .offering(Remedy::Empty(old.target.name.clone())));
    }
    let mut state = state.clone();
    state.stack.reshape(&columns, old.source.width());
    Ok(Some(state))
}
