//! A delta DTP's position: which source requests it has fetched, and with which of its own.
//! Seen from the source, the same facts are the data mart status.

use std::collections::HashMap;

use crate::engine::{Request, RequestId, RequestState, TransferMode, Warehouse};

#[derive(Clone, Default)]
pub struct DeltaPosition {
    fetchers: HashMap<RequestId, RequestId>,
    /// No source request before this one is open, so a run need not look at them.
    first_open: RequestId,
    init: Option<RequestId>,
}

impl DeltaPosition {
    pub fn is_initialised(&self) -> bool {
        self.init.is_some() || !self.fetchers.is_empty()
    }

    pub fn fetcher(&self, source: RequestId) -> Option<RequestId> {
        self.fetchers.get(&source).copied()
    }

    pub(super) fn first_open(&self) -> RequestId {
        self.first_open
    }
}

impl Warehouse {
    /// Counts the sources of a delta request as fetched. They are the oldest open ones.
    pub(super) fn record_fetch(&mut self, id: RequestId) {
        self.move_position(id, |position, sources| {
            if !position.is_initialised() {
                position.init = Some(id);
            }
            position.fetchers.extend(sources.iter().map(|&source| (source, id)));
            position.first_open = sources.last().map_or(position.first_open, |last| last + 1);
        });
    }

    /// Opens the sources of a deleted delta request again.
    pub(in crate::engine) fn release(&mut self, id: RequestId) {
        self.release_pull(id);
        self.move_position(id, |position, sources| {
            position.init.take_if(|init| *init == id);
            for source in sources {
                position.fetchers.remove(source);
                position.first_open = position.first_open.min(*source);
            }
        });
    }

    fn move_position(
        &mut self,
        id: RequestId,
        change: impl FnOnce(&mut DeltaPosition, &[RequestId]),
    ) {
        let request = self.request(id);
        let Some(dtp) = request
            .dtp()
            .filter(|dtp| !dtp.from_queue && request.mode() == Some(TransferMode::Delta))
        else {
            return;
        };
        let (dtp, sources) = (dtp.name.clone(), request.sources.clone());
        let position = &mut self.dtp_state_mut(&dtp).position;
        let (first_open, init) = (position.first_open, position.init);
        let fetchers: Vec<_> =
            sources.iter().map(|&source| (source, position.fetcher(source))).collect();
        change(position, &sources);
        self.journal(move |warehouse| {
            let position = &mut warehouse.dtp_state_mut(&dtp).position;
            (position.first_open, position.init) = (first_open, init);
            for (source, fetcher) in fetchers {
                match fetcher {
                    Some(fetcher) => position.fetchers.insert(source, fetcher),
                    None => position.fetchers.remove(&source),
                };
            }
        });
    }

    /// The requests in other stores that hold this one's rows by delta.
    pub fn holders(&self, source: RequestId) -> Vec<&Request> {
        let dtps =
            self.model.dtps.values().filter(|dtp| dtp.source.name == self.request(source).object);
        let fetchers = dtps.filter_map(|dtp| self.dtp_state(&dtp.name).position.fetcher(source));
        fetchers
            .map(|id| self.request(id))
            .filter(|holder| holder.state != RequestState::Deleted)
            .collect()
    }
}
