//! What a DTP run reads: which of the source's tables and requests, in how many requests of its own.

use crate::data::words::{self, list};
use crate::data::{Rows, Selection};
use crate::engine::store::BatchTable;
use crate::engine::{Refusal, Remedy, RequestId, Status, TransferMode, Warehouse};
use crate::model::{Dtp, Role, TableKind};

/// The ways to run a DTP.
#[derive(Clone)]
pub enum RunMode {
    Normal,
    /// A delta that only counts the source as fetched.
    WithoutData,
    /// A full request with a further filter, which leaves the delta alone.
    Repair(Selection),
    Errors,
}

#[derive(Clone, Default)]
pub struct Extraction {
    pub active: bool,
    /// The source requests that are read, or that an init from the active table stands for.
    pub requests: Vec<RequestId>,
}

pub struct Plan {
    pub mode: TransferMode,
    pub filter: Selection,
    /// One for each request to be made.
    pub extractions: Vec<Extraction>,
    /// Source requests that are left out because they are not green.
    pub not_green: Vec<RequestId>,
}

impl Plan {
    pub fn new(warehouse: &Warehouse, dtp: &Dtp, run: &RunMode) -> Result<Plan, Refusal> {
        let mut filter = dtp.filter.clone();
        let mode = match run {
            RunMode::Errors => {
                let (filter, extractions) = (Selection::default(), vec![Extraction::default()]);
                return Ok(Plan {
                    mode: TransferMode::Errors,
                    filter,
                    extractions,
                    not_green: Vec::new(),
                });
            }
            RunMode::Repair(further) => {
                filter.conditions.extend(further.conditions.iter().cloned());
                TransferMode::Full
            }
            RunMode::WithoutData if !dtp.delta => {
                let cause =
                    format!("{} is a full DTP, which has no delta position to set.", dtp.name);
                let refusal = Refusal::new(cause, "Make it a delta DTP, or run it with data.");
                return Err(refusal.offering(Remedy::Settings(dtp.name.clone())));
            }
            _ if dtp.delta => TransferMode::Delta,
            _ => TransferMode::Full,
        };
        if dtp.from_queue {
            (mode == TransferMode::Delta).then(|| check_not_blocked(warehouse, dtp)).transpose()?;
            return Ok(Plan {
                mode,
                filter,
                extractions: vec![Extraction::default()],
                not_green: Vec::new(),
            });
        }
        let (store, position) =
            (warehouse.store(&dtp.source.name), &warehouse.dtp_state(&dtp.name).position);
        let batch_table = store.batch_table(store.delta_table());
        let is_green = |id: &RequestId| warehouse.request(*id).status == Status::Green;
        let (requests, not_green) = if mode == TransferMode::Delta {
            check_not_blocked(warehouse, dtp)?;
            let mut open = batch_table
                .range(position.first_open()..)
                .map(|batch| *batch.0)
                .filter(|&id| position.fetcher(id).is_none())
                .peekable();
            (std::iter::from_fn(|| open.next_if(is_green)).collect(), Vec::from_iter(open.next()))
        } else {
            batch_table
                .keys()
                .copied()
                .filter(|_| dtp.source.role() != Role::Master)
                .partition::<Vec<_>, _>(is_green)
        };
        let from_scratch = mode == TransferMode::Full || !position.is_initialised();
        let active = from_scratch
            && match dtp.source.role() {
                Role::Source | Role::Appending => false,
                Role::Direct | Role::Master => true,
                _ if dtp.source.kind.has_changelog() => !dtp.init_from_changelog,
                _ => !dtp.source.keep_inbound && !store.active.is_empty(),
            };
        let apart = dtp.request_by_request
            && !matches!(run, RunMode::WithoutData)
            && !(active && dtp.source.kind.has_changelog());
        let extractions = if apart && !requests.is_empty() {
            let each =
                requests.into_iter().map(|id| Extraction { active: false, requests: vec![id] });
            active
                .then(|| Extraction { active, requests: Vec::new() })
                .into_iter()
                .chain(each)
                .collect()
        } else {
            vec![Extraction { active, requests }]
        };
        Ok(Plan { mode, filter, extractions, not_green })
    }
}

fn check_not_blocked(warehouse: &Warehouse, dtp: &Dtp) -> Result<(), Refusal> {
    let own = |request: &&crate::engine::Request| {
        request.mode() == Some(TransferMode::Delta)
            && request.dtp().is_some_and(|own| own.name == dtp.name)
    };
    match warehouse.not_green_in(&dtp.target.name).find(own) {
        Some(open) if open.status == Status::Yellow => Err(Refusal::new(
            format!("Request {} of {} is still open.", open.id, dtp.name),
            "Unschedule its daemon first.",
        )
        .offering_to_close(open, warehouse)),
        Some(red) => Err(Refusal::blocked_by(
            red.id,
            format!("Delta request {} of {} is red, and blocks the next delta.", red.id, dtp.name),
        )),
        None => Ok(()),
    }
}

impl Extraction {
    /// The table and the requests that are read. An init from the active table reads no change log.
    pub fn read_requests(&self, dtp: &Dtp) -> (BatchTable, &[RequestId]) {
        match dtp.source.kind.has_changelog() {
            true => (BatchTable::Changelog, if self.active { &[] } else { &self.requests }),
            false => (BatchTable::Inbound, &self.requests),
        }
    }

    /// The rows of the active table and of each source request, as they lie.
    pub fn portions(&self, warehouse: &Warehouse, dtp: &Dtp) -> Vec<Vec<Rows>> {
        let store = warehouse.store(&dtp.source.name);
        let active = self
            .active
            .then(|| vec![store.active.in_key_order(&dtp.source, 0..store.active.len())]);
        let (batch_table, requests) = self.read_requests(dtp);
        active
            .into_iter()
            .chain(
                requests
                    .iter()
                    .map(|id| store.batch_table(batch_table)[id].parts().cloned().collect()),
            )
            .collect()
    }

    /// "the active table", "request 5 in the PSA".
    pub fn describe(&self, warehouse: &Warehouse, dtp: &Dtp) -> String {
        let title = |table: Option<TableKind>| table.unwrap_or(TableKind::Active).title();
        let (batch_table, requests) = self.read_requests(dtp);
        let table = title(warehouse.store(&dtp.source.name).table_kind(batch_table));
        let active = self.active.then(|| format!("the {}", title(dtp.source.kind.active_table())));
        let by_request = format!("{} in the {table}", words::requests(requests));
        list(active.into_iter().chain((!requests.is_empty()).then_some(by_request)))
    }
}
