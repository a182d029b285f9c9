//! All data of a running scenario, and the journal that takes it back to any earlier point.
//!
//! Whatever changes the warehouse journals its inverse in the same function. The exception is a
//! request's own log while its job runs: undoing the job drops that request whole.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::chain::{Agenda, ChainRun};
use super::report::Report;
use super::sids::Sids;
use super::source::Queue;
use super::store::Store;
use super::tables::TechnicalFields;
use super::transfer::DtpState;
use super::{LedgerEntry, Phase, Request, RequestId, RequestKind, RequestState, Status};
use crate::data::Selection;
use crate::message::Message;
use crate::model::Model;

type Undo = Box<dyn FnOnce(&mut Warehouse)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkpoint(usize);

pub struct Warehouse {
    pub(super) model: Rc<Model>,
    pub(super) stores: HashMap<String, Store>,
    pub(super) dtps: HashMap<String, DtpState>,
    pub(super) sids: HashMap<String, Sids>,
    pub(super) technical: TechnicalFields,
    /// The last `.report` table, with the revision that it was made at.
    pub(super) last_report: RefCell<Option<(u64, String, Rc<Report>)>>,
    /// Simulated milliseconds since the start.
    pub(super) now: u64,
    pub(super) queues: HashMap<String, Queue>,
    pub(super) no_queue: Queue,
    pub(super) agenda: Agenda,
    pub(super) chain_log: Vec<ChainRun>,
    pub(super) ledger: Vec<LedgerEntry>,
    requests: Vec<Request>,
    /// The loads and transfers that are in their store and not green.
    not_green: BTreeSet<RequestId>,
    journal: Vec<Undo>,
    revision: u64,
}

impl Warehouse {
    pub fn new(model: Rc<Model>) -> Warehouse {
        Warehouse {
            stores: model
                .objects
                .values()
                .map(|object| (object.name.clone(), Store::new(object.clone())))
                .collect(),
            dtps: model.dtps.keys().map(|name| (name.clone(), DtpState::default())).collect(),
            sids: HashMap::new(),
            technical: TechnicalFields::default(),
            last_report: RefCell::default(),
            now: 0,
            queues: HashMap::new(),
            no_queue: Queue::default(),
            agenda: Agenda::default(),
            chain_log: Vec::new(),
            ledger: Vec::new(),
            requests: Vec::new(),
            not_green: BTreeSet::new(),
            journal: Vec::new(),
            revision: 0,
            model,
        }
    }

    pub fn model(&self) -> &Rc<Model> {
        &self.model
    }

    /// Grows with every change, and with every undo.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.journal.len())
    }

    pub fn undo_to(&mut self, checkpoint: Checkpoint) {
        for undo in self.journal.split_off(checkpoint.0).into_iter().rev() {
            self.revision += 1;
            undo(self);
        }
    }

    /// Keeps the present and no way back, which shows what history costs.
    pub fn without_history(self) -> Warehouse {
        Warehouse { journal: Vec::new(), ledger: Vec::new(), ..self }
    }

    pub(super) fn journal(&mut self, undo: impl FnOnce(&mut Warehouse) + 'static) {
        self.revision += 1;
        self.journal.push(Box::new(undo));
    }

    pub fn store(&self, object: &str) -> &Store {
        &self.stores[object]
    }

    pub(super) fn store_mut(&mut self, object: &str) -> &mut Store {
        self.revision += 1;
        let store = self.stores.get_mut(object).expect("every object of the model has a store");
        store.revision = self.revision;
        store
    }

    pub fn dtp_state(&self, dtp: &str) -> &DtpState {
        &self.dtps[dtp]
    }

    pub(super) fn dtp_state_mut(&mut self, dtp: &str) -> &mut DtpState {
        self.dtps.get_mut(dtp).expect("every DTP of the model has a state")
    }

    /// Every request ever made, the deleted ones included.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    pub fn request(&self, id: RequestId) -> &Request {
        &self.requests[id as usize - 1]
    }

    pub(super) fn request_mut(&mut self, id: RequestId) -> &mut Request {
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

    /// Those of them that are not green.
    pub fn not_green_in(&self, object: &str) -> impl Iterator<Item = &Request> {
        self.not_green
            .iter()
            .map(|&id| self.request(id))
            .filter(move |request| request.object == object)
    }

    fn blank_request(
        &self,
        id: RequestId,
        object: &str,
        ordinal: Option<usize>,
        kind: RequestKind,
    ) -> Request {
        Request {
            id,
            object: object.into(),
            ordinal,
            kind,
            status: Status::Yellow,
            state: RequestState::Loaded,
            phase: Phase::Read,
            sources: Vec::new(),
            read_active: false,
            filter: Selection::default(),
            filtered: 0,
            transferred: 0,
            added: 0,
            packages: Vec::new(),
            line_numbers: None,
            messages: Vec::new(),
            is_edited: false,
            started: self.now,
            ended: self.now,
            broke: false,
        }
    }

    /// Starts a request afresh under its old number, or else makes a new one.
    pub(super) fn reopen_request(
        &mut self,
        id: Option<RequestId>,
        object: &str,
        kind: RequestKind,
    ) -> RequestId {
        let Some(id) = id else { return self.open_request(object, kind) };
        self.set_standing(id, Status::Yellow, RequestState::Loaded);
        let blank = self.blank_request(id, object, self.request(id).ordinal, kind);
        let old = std::mem::replace(self.request_mut(id), blank);
        self.journal(move |warehouse| *warehouse.request_mut(id) = old);
        id
    }

    /// Makes a yellow request.
    pub(super) fn open_request(&mut self, object: &str, kind: RequestKind) -> RequestId {
        let id = self.requests.len() as RequestId + 1;
        let is_load = !matches!(kind, RequestKind::Activation);
        if is_load {
            self.store_mut(object).loads.push(id);
            self.not_green.insert(id);
        }
        self.requests.push(self.blank_request(
            id,
            object,
            is_load.then(|| self.stores[object].loads.len()),
            kind,
        ));
        self.journal(move |warehouse| {
            warehouse.not_green.remove(&id);
            if let Some(request) = warehouse.requests.pop().filter(|_| is_load) {
                warehouse.store_mut(&request.object).loads.pop();
            }
        });
        id
    }

    pub(super) fn set_status(&mut self, id: RequestId, status: Status) {
        self.set_standing(id, status, self.request(id).state);
    }

    pub(super) fn set_state(&mut self, id: RequestId, state: RequestState) {
        self.set_standing(id, self.request(id).status, state);
    }

    fn set_standing(&mut self, id: RequestId, status: Status, state: RequestState) {
        let apply = move |warehouse: &mut Warehouse, status: Status, state: RequestState| {
            let request = warehouse.request_mut(id);
            (request.status, request.state) = (status, state);
            let (object, is_load) = (request.object.clone(), !request.is_activation());
            warehouse.store_mut(&object);
            match is_load && status != Status::Green && state != RequestState::Deleted {
                true => warehouse.not_green.insert(id),
                false => warehouse.not_green.remove(&id),
            };
        };
        let Request { status: old_status, state: old_state, .. } = *self.request(id);
        apply(self, status, state);
        self.journal(move |warehouse| apply(warehouse, old_status, old_state));
    }

    /// Adds to the messages of a request that has ended.
    pub(super) fn annotate(&mut self, id: RequestId, message: Message) {
        self.request_mut(id).messages.push(message);
        self.journal(move |warehouse| drop(warehouse.request_mut(id).messages.pop()));
    }

    pub(super) fn mark_edited(&mut self, id: RequestId) {
        let before = std::mem::replace(&mut self.request_mut(id).is_edited, true);
        self.journal(move |warehouse| warehouse.request_mut(id).is_edited = before);
    }

    /// Files a beat of a running request in that request's log.
    pub(super) fn log(&mut self, id: RequestId, beat: super::Beat) -> super::Beat {
        let request = self.request_mut(id);
        request.phase = beat.phase;
        request.messages.push(beat.sentence.clone());
        request.messages.extend(beat.notes.iter().cloned());
        beat.of_request(id)
    }
}
