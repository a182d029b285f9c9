//! Deletes requests. A [`Deletion`] is worked out first, so that the page can show all that it
//! takes along, or what stands in its way.

mod dependents;
mod rollback;

use std::rc::Rc;

use crate::data::words::requests;
use crate::engine::{Finish, Refusal, Remedy, RequestId, RequestState, Status, Warehouse};
use crate::message::Message;
use crate::model::{Object, Role};

pub struct Deletion {
    object: Rc<Object>,
    /// Loads and transfers, oldest first.
    requests: Vec<RequestId>,
    /// The activations to roll back, oldest first.
    activations: Vec<RequestId>,
    /// Whether the whole store is emptied.
    everything: bool,
    /// One sentence for each thing that it does.
    effects: Vec<String>,
}

impl Deletion {
    pub fn of_request(warehouse: &Warehouse, id: RequestId) -> Result<Deletion, Refusal> {
        let request = warehouse.request(id);
        let store = warehouse.store(&request.object);
        let (object, name) = (&store.object, &request.object);
        let activation = match request.state {
            RequestState::Deleted => {
                return Err(Refusal::new(
                    format!("Request {id} has been deleted already."),
                    "Name another.",
                ));
            }
            _ if request.is_activation() && request.status != Status::Green => {
                let refusal = Refusal::new(
                    format!("Activation {id} failed and changed nothing."),
                    "Delete the load request instead.",
                );
                let waiting = request
                    .sources
                    .iter()
                    .filter(|&&load| warehouse.request(load).state == RequestState::Loaded);
                return Err(waiting
                    .map(|&load| Remedy::DeleteLoad(load))
                    .fold(refusal, Refusal::offering));
            }
            _ if request.is_activation() => Some(id),
            RequestState::Activated(activation) => Some(activation),
            _ => None,
        };
        let irreversible = |cause: String| {
            let hint = format!("Delete the rows selectively, or empty {name} and load again.");
            Err(Refusal::new(cause, hint)
                .offering(Remedy::DeleteRows(name.clone()))
                .offering(Remedy::Empty(name.clone())))
        };
        let mut deletion = Deletion {
            object: object.clone(),
            requests: vec![id],
            activations: Vec::new(),
            everything: false,
            effects: Vec::new(),
        };
        match activation {
            None if matches!(object.role(), Role::Direct | Role::Master) && request.added > 0 => {
                return irreversible(format!(
                    "Request {id} wrote straight into the active table of {name}, with no log to undo it by."
                ));
            }
            None => {}
            Some(_) if object.role() == Role::Additive => {
                return irreversible(format!(
                    "Request {id} is compressed: its rows are added up with the others and have lost their request."
                ));
            }
            Some(_) if !object.kind.has_changelog() => {
                return irreversible(format!(
                    "Request {id} is activated, and {name} has no change log to roll it back by."
                ));
            }
            Some(activation) if !store.changelog.contains_key(&activation) => {
                return irreversible(format!(
                    "Request {id} is activated, and its part of the change log has been cleaned up."
                ));
            }
            Some(activation) => {
                let first = warehouse.request(activation).sources[0];
                deletion.activations =
                    store.changelog.range(activation..).map(|batch| *batch.0).collect();
                deletion.requests = warehouse
                    .requests_in(name)
                    .map(|request| request.id)
                    .filter(|&later| later >= first)
                    .collect();
                let condensed: Vec<_> = warehouse
                    .request(activation)
                    .sources
                    .iter()
                    .copied()
                    .filter(|&other| other != id)
                    .collect();
                let later: Vec<_> = deletion
                    .requests
                    .iter()
                    .copied()
                    .filter(|other| *other != id && !condensed.contains(other))
                    .collect();
                for (along, why) in
                    [(condensed, "activated together with it"), (later, "loaded after it")]
                {
                    if !along.is_empty() {
                        deletion
                            .effects
                            .push(format!("It takes along {}, {why}.", requests(&along)));
                    }
                }
            }
        }
        deletion.check_init(warehouse, request)?;
        deletion.completed(warehouse)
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

    /// Whether nothing is left of a request. An activation or a compression is gone with all that it took in.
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
        std::iter::once(self.summary()).chain(self.effects).map(Message::verbatim).collect()
    }

    fn summary(&self) -> String {
        match self.everything {
            true => format!("All data of {} is deleted.", self.object.name),
            false => format!("{} loses {}.", self.object.name, requests(&self.requests)),
        }
    }
}

pub fn delete_request(warehouse: &mut Warehouse, id: RequestId) -> Result<Finish, Refusal> {
    Ok(Deletion::of_request(warehouse, id)?.carry_out(warehouse))
}

pub fn empty(warehouse: &mut Warehouse, object: &Rc<Object>) -> Result<Finish, Refusal> {
    Ok(Deletion::of_everything(warehouse, object)?.carry_out(warehouse))
}
