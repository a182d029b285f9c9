//! Deletes requests. A [`Deletion`] is worked out first, so that the page can show all that it
//! takes along, or what stands in its way.

mod dependents;
mod rollback;

use std::rc::Rc;

use crate::engine::beat::Finish;
use crate::engine::refusal::{Refusal, Remedy};
use crate::engine::state::{Request, RequestId, RequestState, Status, Store};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;
use crate::model::{Object, ObjectKind, Role};

pub struct Deletion {
    object: Rc<Object>,
    /// Loads and transfers, oldest first.
    requests: Vec<RequestId>,
    /// The activations to roll back, oldest first.
    activations: Vec<RequestId>,
    /// Whether the whole store is emptied.
    everything: bool,
    /// One sentence for each thing that it does.
    effects: Vec<Message>,
}

impl Deletion {
    pub fn of_request(warehouse: &Warehouse, id: RequestId) -> Result<Deletion, Refusal> {
        let request = warehouse.request(id);
        let store = warehouse.store(&request.object);
        let activation = activation_of(warehouse, request)?;
        check_reversible(store, request, activation)?;
        let mut deletion = Deletion {
            object: store.object.clone(),
            requests: vec![id],
            activations: Vec::new(),
            everything: false,
            effects: Vec::new(),
        };
        if let Some(activation) = activation {
            deletion.roll_back_from(warehouse, id, activation);
        }
        deletion.check_init(warehouse, request)?;
        deletion.completed(warehouse)
    }

    /// The change log is undone from its end. So deleting an activated request takes along its
    /// whole activation and all that came later.
    fn roll_back_from(&mut self, warehouse: &Warehouse, asked: RequestId, activation: RequestId) {
        let name = &self.object.name;
        let activated = &warehouse.request(activation).sources;
        self.activations =
            warehouse.store(name).changelog.range(activation..).map(|(&id, _)| id).collect();
        let loads = warehouse.requests_in(name).map(|request| request.id);
        self.requests = loads.filter(|&id| id >= activated[0]).collect();

        let condensed: Vec<_> = activated.iter().filter(|&&id| id != asked).collect();
        if !condensed.is_empty() {
            self.effects.push(message!(DeletionTakesCondensed { requests: condensed }));
        }
        let is_later = |id: &&RequestId| **id != asked && !activated.contains(id);
        let later: Vec<_> = self.requests.iter().filter(is_later).collect();
        if !later.is_empty() {
            self.effects.push(message!(DeletionTakesLater { requests: later }));
        }
    }

    pub fn of_everything(warehouse: &Warehouse, object: &Rc<Object>) -> Result<Deletion, Refusal> {
        let requests = warehouse.requests_in(&object.name).map(|request| request.id).collect();
        let activations = warehouse.store(&object.name).changelog.keys().copied().collect();
        Deletion {
            object: object.clone(),
            requests,
            activations,
            everything: true,
            effects: Vec::new(),
        }
        .completed(warehouse)
    }

    /// Whether nothing is left of a request. An activation or a compression is gone with all that
    /// it took in.
    pub fn is_done(warehouse: &Warehouse, id: RequestId) -> bool {
        let is_deleted = |id: &RequestId| warehouse.request(*id).state == RequestState::Deleted;
        let request = warehouse.request(id);
        is_deleted(&id) || (request.is_activation() && request.sources.iter().all(is_deleted))
    }

    fn takes(&self, id: RequestId) -> bool {
        self.requests.binary_search(&id).is_ok()
    }

    /// What it deletes, and then one sentence for each thing that follows from that.
    pub fn description(self) -> Vec<Message> {
        std::iter::once(self.summary()).chain(self.effects).collect()
    }

    fn summary(&self) -> Message {
        let name = &self.object.name;
        if self.everything {
            message!(StoreIsEmptied { name })
        } else {
            message!(StoreLosesRequests { name, requests: &self.requests })
        }
    }
}

pub fn delete_request(warehouse: &mut Warehouse, id: RequestId) -> Result<Finish, Refusal> {
    Ok(Deletion::of_request(warehouse, id)?.carry_out(warehouse))
}

pub fn empty(warehouse: &mut Warehouse, object: &Rc<Object>) -> Result<Finish, Refusal> {
    Ok(Deletion::of_everything(warehouse, object)?.carry_out(warehouse))
}

/// The activation that must be rolled back to delete a request, if any.
fn activation_of(warehouse: &Warehouse, request: &Request) -> Result<Option<RequestId>, Refusal> {
    let id = request.id;
    match request.state {
        RequestState::Deleted => {
            let cause = message!(RequestIsDeletedAlready { request: id });
            Err(Refusal::new(cause, message!(NameAnotherRequestHint)))
        }
        _ if request.is_activation() && request.status != Status::Green => {
            let cause = message!(FailedActivationIsNotDeleted { request: id });
            let hint = message!(FailedActivationIsNotDeletedHint);
            let waits = |load: &RequestId| warehouse.request(*load).state == RequestState::Loaded;
            let waiting = request.sources.iter().copied().filter(waits);
            Err(Refusal::new(cause, hint).with_remedies(waiting.map(Remedy::DeleteLoad)))
        }
        _ if request.is_activation() => Ok(Some(id)),
        RequestState::Activated(activation) => Ok(Some(activation)),
        RequestState::Loaded | RequestState::Purged => Ok(None),
    }
}

/// Rows that have reached the active table can be taken out only by the change log.
fn check_reversible(
    store: &Store,
    request: &Request,
    activation: Option<RequestId>,
) -> Result<(), Refusal> {
    let object = &store.object;
    let name = &object.name;
    let wrote_active = matches!(object.role(), Role::Direct | Role::Master) && request.added > 0;
    let request = request.id;
    let cause = match activation {
        None if wrote_active => message!(RequestWroteActiveTable { request, name }),
        Some(_) if object.role() == Role::Additive => message!(RequestIsCompressed { request }),
        Some(_) if !object.kind.has_changelog() => {
            message!(RequestHasNoChangeLog { request, name })
        }
        Some(activation) if !store.changelog.contains_key(&activation) => {
            message!(RequestLogIsCleanedUp { request })
        }
        None | Some(_) => return Ok(()),
    };
    let hint = message!(IrreversibleRequestHint { name });
    Err(Refusal::new(cause, hint)
        .with_remedies([Remedy::DeleteRows(name.clone()), Remedy::Empty(name.clone())]))
}

/// BW's deletions do not reach a table of the source system.
pub(super) fn check_in_warehouse(object: &Object) -> Result<(), Refusal> {
    if object.kind != ObjectKind::SourceTable {
        return Ok(());
    }
    let cause = message!(TableIsInSourceSystem { name: &object.name });
    Err(Refusal::new(cause, message!(TableIsInSourceSystemHint)))
}
