//! The life of a request: it is opened yellow, its job fills its log, and it ends green or red.

use super::Warehouse;
use crate::engine::beat::Beat;
use crate::engine::state::{Request, RequestId, RequestKind, RequestState, Status};
use crate::message::Message;

impl Warehouse {
    /// Every request ever made, the deleted ones included.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    pub fn request(&self, id: RequestId) -> &Request {
        &self.requests[id as usize - 1]
    }

    pub(in crate::engine) fn request_mut(&mut self, id: RequestId) -> &mut Request {
        &mut self.requests[id as usize - 1]
    }

    /// The loads and transfers into an object that have not been deleted, oldest first.
    pub fn requests_in(&self, object: &str) -> impl DoubleEndedIterator<Item = &Request> {
        self.store(object)
            .loads
            .iter()
            .map(|&id| self.request(id))
            .filter(|request| request.state != RequestState::Deleted)
    }

    /// The loads and transfers in an object that are yellow or red, oldest first.
    pub fn not_green_in(&self, object: &str) -> impl Iterator<Item = &Request> {
        let requests = self.not_green.iter().map(|&id| self.request(id));
        requests.filter(move |request| request.object == object)
    }

    /// Starts a request afresh under its old number, or else makes a new one.
    pub(in crate::engine) fn reopen_request(
        &mut self,
        id: Option<RequestId>,
        object: &str,
        kind: RequestKind,
    ) -> RequestId {
        let Some(id) = id else { return self.open_request(object, kind) };
        self.set_standing(id, Status::Yellow, RequestState::Loaded);
        let blank = Request::new(id, object, self.request(id).ordinal, kind, self.now);
        let old = std::mem::replace(self.request_mut(id), blank);
        self.journal(move |warehouse| *warehouse.request_mut(id) = old);
        id
    }

    /// Makes a yellow request.
    pub(in crate::engine) fn open_request(&mut self, object: &str, kind: RequestKind) -> RequestId {
        let id = self.requests.len() as RequestId + 1;
        let is_load = !matches!(kind, RequestKind::Activation);
        if is_load {
            self.store_mut(object).loads.push(id);
            self.not_green.insert(id);
        }
        let ordinal = is_load.then(|| self.stores[object].loads.len());
        self.requests.push(Request::new(id, object, ordinal, kind, self.now));
        self.journal(move |warehouse| {
            warehouse.not_green.remove(&id);
            if let Some(request) = warehouse.requests.pop().filter(|_| is_load) {
                warehouse.store_mut(&request.object).loads.pop();
            }
        });
        id
    }

    pub(in crate::engine) fn set_status(&mut self, id: RequestId, status: Status) {
        self.set_standing(id, status, self.request(id).state);
    }

    pub(in crate::engine) fn set_state(&mut self, id: RequestId, state: RequestState) {
        self.set_standing(id, self.request(id).status, state);
    }

    fn set_standing(&mut self, id: RequestId, status: Status, state: RequestState) {
        let Request { status: old_status, state: old_state, .. } = *self.request(id);
        self.write_standing(id, status, state);
        self.journal(move |warehouse| warehouse.write_standing(id, old_status, old_state));
    }

    /// Sets a request's status and state, past the journal.
    fn write_standing(&mut self, id: RequestId, status: Status, state: RequestState) {
        let request = self.request_mut(id);
        request.status = status;
        request.state = state;
        let is_load = !request.is_activation();
        let object = request.object.clone();
        // The status decides what a report sees, so the store counts as changed.
        self.store_mut(&object);
        if is_load && status != Status::Green && state != RequestState::Deleted {
            self.not_green.insert(id);
        } else {
            self.not_green.remove(&id);
        }
    }

    /// Adds to the messages of a request that has ended.
    pub(in crate::engine) fn annotate(&mut self, id: RequestId, message: Message) {
        self.request_mut(id).messages.push(message);
        self.journal(move |warehouse| drop(warehouse.request_mut(id).messages.pop()));
    }

    pub(in crate::engine) fn mark_edited(&mut self, id: RequestId) {
        let before = std::mem::replace(&mut self.request_mut(id).is_edited, true);
        self.journal(move |warehouse| warehouse.request_mut(id).is_edited = before);
    }

    /// Files a beat of a running request in that request's log.
    pub(in crate::engine) fn log(&mut self, id: RequestId, beat: Beat) -> Beat {
        let request = self.request_mut(id);
        request.phase = beat.phase;
        request.messages.push(beat.sentence.clone());
        request.messages.extend(beat.notes.iter().cloned());
        beat.of_request(id)
    }
}
