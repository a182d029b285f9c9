//! What builds on the requests that are to go: deltas, subscriptions and error stacks. Each either
//! refuses the deletion or adds to its effects.

use super::{Deletion, requests};
use crate::data::words::count;
use crate::engine::{
    Refusal, Remedy, Request, RequestId, RequestState, Status, TransferMode, Warehouse,
};
use crate::model::{ObjectKind, TableKind};

fn builds_on(init: RequestId, owner: &str, later: RequestId) -> Refusal {
    let cause =
        format!("Request {init} is the init of {owner}, and delta request {later} builds on it.");
    Refusal::new(cause, format!("Delete request {later} first."))
        .offering(Remedy::DeleteRequest(later))
}

/// A delta that came again after newer ones would overwrite them with older values.
fn newest_first(delta: RequestId, later: RequestId) -> Refusal {
    let cause = format!(
        "Deltas from a queue are deleted newest first, and request {later} came after request {delta}."
    );
    Refusal::new(cause, format!("Delete request {later} first."))
        .offering(Remedy::DeleteRequest(later))
}

impl Deletion {
    /// An init that read the active table can be made up for only from a complete change log.
    pub(super) fn check_init(&self, warehouse: &Warehouse, init: &Request) -> Result<(), Refusal> {
        let Some(dtp) =
            init.dtp().filter(|_| init.read_active && init.mode() == Some(TransferMode::Delta))
        else {
            return Ok(());
        };
        let log = &warehouse.store(&dtp.source.name).changelog;
        let is_logged = |load: &Request| !matches!(load.state, RequestState::Activated(by) if !log.contains_key(&by));
        let is_later_delta = |later: &&Request| {
            later.mode() == init.mode()
                && later.dtp().is_some_and(|own| own.name == dtp.name)
                && !self.takes(later.id)
        };
        match warehouse.requests_in(&self.object.name).rfind(is_later_delta) {
            Some(later) if !warehouse.requests_in(&dtp.source.name).all(is_logged) => {
                Err(builds_on(init.id, &dtp.name, later.id))
            }
            _ => Ok(()),
        }
    }

    /// A queue's init goes only with all its deltas, and a delta comes again only while the queue has it.
    fn check_subscriptions(&mut self, warehouse: &Warehouse) -> Result<(), Refusal> {
        let mut effects = std::collections::BTreeMap::new();
        for request in self.requests.iter().map(|&id| warehouse.request(id)) {
            let Some(own @ (source, subscriber)) = warehouse.subscriber_of(request) else {
                continue;
            };
            let queue = warehouse.queue(source);
            let first = warehouse.units_only_in(request.id).first().map(|units| units.start);
            let is_delta = |later: &&Request| {
                later.id > request.id
                    && !self.takes(later.id)
                    && warehouse.subscriber_of(later) == Some(own)
                    && warehouse
                        .fetches_of(later.id)
                        .iter()
                        .any(|fetch| queue.requests[fetch.monitor].kind != "full")
            };
            let effect = if queue
                .subscription(subscriber)
                .is_some_and(|subscription| subscription.init == Some(request.id))
            {
                if let Some(later) = warehouse.requests_in(&self.object.name).rfind(is_delta) {
                    return Err(builds_on(request.id, subscriber, later.id));
                }
                format!(
                    "The subscription of {subscriber} to {source} ends. Its next delta is a new init."
                )
            } else if first.is_some()
                && request.dtp().is_some()
                && let Some(later) = warehouse.requests_in(&self.object.name).rfind(is_delta)
            {
                return Err(newest_first(request.id, later.id));
            } else if first.is_some_and(|first| first < queue.at.kept_from) {
                format!(
                    "The queue of {source} has been cleaned up, so this delta can no longer be recovered. {subscriber} will need a new init."
                )
            } else if first.is_some() && request.dtp().is_none_or(|dtp| !dtp.only_once) {
                format!(
                    "The queue of {source} still has the delta, and will deliver it to {subscriber} again."
                )
            } else {
                continue;
            };
            effects.entry(subscriber).or_insert(effect);
        }
        self.effects.extend(effects.into_values());
        Ok(())
    }

    /// Checks the data mart status, and words the effects.
    pub(super) fn completed(mut self, warehouse: &Warehouse) -> Result<Deletion, Refusal> {
        let (object, store) = (self.object.clone(), warehouse.store(&self.object.name));
        if object.kind == ObjectKind::SourceTable {
            return Err(Refusal::new(
                format!("{} is in the source system.", object.name),
                "Use `remove` there.",
            ));
        }
        if let Some(open) = warehouse
            .not_green_in(&object.name)
            .find(|request| request.status == Status::Yellow && self.takes(request.id))
        {
            return Err(Refusal::new(
                format!("Request {} is still running.", open.id),
                "Let time pass, or unschedule its daemon.",
            )
            .offering_to_close(open, warehouse));
        }
        self.check_subscriptions(warehouse)?;
        let activated = |&id: &RequestId| {
            if let RequestState::Activated(by) = warehouse.request(id).state {
                Some(by)
            } else {
                None
            }
        };
        let fetchable =
            self.requests.iter().copied().chain(self.requests.iter().filter_map(activated));
        let held = fetchable.flat_map(|source| {
            warehouse.holders(source).into_iter().map(move |holder| (holder, source))
        });
        if let Some((holder, source)) =
            held.filter(|(holder, _)| !self.takes(holder.id)).max_by_key(|(holder, _)| holder.id)
        {
            let what = if warehouse.request(source).is_activation() {
                "change-log request"
            } else {
                "request"
            };
            let fact = format!(
                "{} has fetched {what} {source} of {} by delta, as its request {}",
                holder.object, object.name, holder.id
            );
            if object.kind == ObjectKind::DataSource
                || (object.kind == ObjectKind::WriteOptimizedDso && !object.delta_consistency)
            {
                self.effects.push(format!("{fact}. Those rows stay there."));
            } else {
                let hint = format!(
                    "Delete request {} from {} first. That clears the data mart status.",
                    holder.id, holder.object
                );
                return Err(Refusal::new(format!("{fact}."), hint)
                    .offering(Remedy::DeleteRequest(holder.id)));
            }
        }
        let inbound: usize = self
            .requests
            .iter()
            .filter_map(|id| store.inbound.get(id))
            .map(|batch| batch.length)
            .sum();
        let logged: usize = self.activations.iter().map(|id| store.changelog[id].length).sum();
        let leave = |rows: usize, table: Option<TableKind>| {
            (rows > 0).then(|| {
                format!(
                    "The {} loses {}.",
                    table.unwrap_or(TableKind::Active).title(),
                    count(rows, "row")
                )
            })
        };
        self.effects.extend(leave(inbound, object.kind.inbound_table()));
        if self.everything {
            self.effects.extend(leave(store.active.len(), object.kind.active_table()));
        } else if let Some(first) = self.activations.first() {
            self.effects.push(format!(
                "The active table is rolled back to what it was before activation {first}."
            ));
        }
        self.effects.extend(leave(logged, Some(TableKind::ChangeLog)));
        self.describe_dtps(warehouse);
        Ok(self)
    }

    fn describe_dtps(&mut self, warehouse: &Warehouse) {
        for dtp in warehouse.model.dtps_into(&self.object.name) {
            let all = self.requests.iter().map(|&id| warehouse.request(id));
            let own: Vec<&Request> = all
                .filter(|request| request.dtp().is_some_and(|own| own.name == dtp.name))
                .collect();
            let (stack, source) =
                (&warehouse.dtp_state(&dtp.name).stack, warehouse.store(&dtp.source.name));
            let stacked = stack.count_where(|id| self.takes(id));
            if stacked > 0 {
                self.effects.push(format!(
                    "The error stack of {} loses {}.",
                    dtp.name,
                    count(stacked, "row")
                ));
            }
            if own.iter().any(|request| stack.posted_by(request.id) > 0) && !self.everything {
                self.effects.push(format!(
                    "What the error DTP posted returns to the error stack of {}, if its own request stays.",
                    dtp.name
                ));
            }
            let deltas = own.iter().filter(|request| request.mode() == Some(TransferMode::Delta));
            let (stored, gone): (Vec<RequestId>, _) = deltas
                .flat_map(|request| &request.sources)
                .partition(|id| source.batch_table(source.delta_table()).contains_key(id));
            let name = &dtp.source.name;
            if !stored.is_empty() {
                self.effects.push(match dtp.only_once {
                    true => format!(
                        "{} gets a delta only once, so it will not fetch {} of {name} again.",
                        dtp.name,
                        requests(&stored)
                    ),
                    false => {
                        format!("{} will fetch {} of {name} again.", dtp.name, requests(&stored))
                    }
                });
            }
            if !gone.is_empty() {
                self.effects.push(format!(
                    "{name} no longer has {}, so no delta can bring those rows again.",
                    requests(&gone)
                ));
            }
        }
    }
}
