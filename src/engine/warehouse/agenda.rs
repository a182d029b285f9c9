//! Where jobs meet the agenda: a posting wakes chains, and a run takes an injected failure.

use super::Warehouse;
use crate::engine::refusal::Remedy;
use crate::engine::state::{Agenda, AgendaEvent, ChainRun, Request};

/// The ODQ's daemon notices new data after this long.
const PUSH_DELAY: u64 = 100;

impl Warehouse {
    pub fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    /// The chain runs that have ended, in the order in which they did.
    pub fn chain_log(&self) -> &[ChainRun] {
        &self.chain_log
    }

    /// Lets the journal restore the agenda, the chain log and the clock as they are now.
    pub(in crate::engine) fn journal_agenda(&mut self) {
        let agenda = self.agenda.clone();
        let ended_runs = self.chain_log.len();
        let now = self.now;
        self.journal(move |warehouse| {
            warehouse.agenda = agenda;
            warehouse.now = now;
            warehouse.chain_log.truncate(ended_runs);
        });
    }

    /// A queue has new data, so the scheduled streaming chains that read it are about to start.
    pub(in crate::engine) fn wake_chains(&mut self, source: &str) {
        let model = self.model.clone();
        let reads_queue = |dtp: &String| {
            model.dtps.get(dtp).is_some_and(|dtp| dtp.from_queue && dtp.source.name == source)
        };
        for chain in model.chains.values() {
            let is_pushed = chain.streaming && chain.period.is_none();
            if !is_pushed
                || !self.agenda.scheduled.contains(&chain.name)
                || !chain.dtps().any(reads_queue)
            {
                continue;
            }
            let event = AgendaEvent::Push(chain.name.clone());
            if !self.agenda.events.values().any(|planned| *planned == event) {
                self.agenda.plan(self.now + PUSH_DELAY, event);
            }
        }
    }

    /// Whether this run of a DTP or activation is to fail. If so, the failure is used up.
    pub(in crate::engine) fn takes_failure(&mut self, subject: &str) -> bool {
        match self.agenda.failures.get_mut(subject) {
            Some(left) if *left > 0 => {
                *left -= 1;
                true
            }
            _ => false,
        }
    }

    /// Offers to stop the daemons that keep a request open.
    pub(in crate::engine) fn remedies_to_close(&self, request: &Request) -> Vec<Remedy> {
        let makes_request =
            |chain: &&String| self.model.chains[*chain].dtps().any(|dtp| request.is_of_dtp(dtp));
        let chains = self.agenda.scheduled.iter().filter(makes_request);
        chains.cloned().map(Remedy::Unschedule).collect()
    }
}
