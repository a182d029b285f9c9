//! The lines that routines append to their `MONITOR` table, which end up in the request's log.

use crate::language::MonitorEntry;
use crate::message;
use crate::message::Message;

/// Lines beyond this many are counted but not kept.
const KEPT_LINES: usize = 50;

#[derive(Default)]
pub struct MonitorLog {
    kept: Vec<MonitorEntry>,
    unlisted: usize,
}

impl MonitorLog {
    pub fn add(&mut self, entries: Vec<MonitorEntry>) {
        let room = KEPT_LINES - self.kept.len();
        self.unlisted += entries.len().saturating_sub(room);
        self.kept.extend(entries.into_iter().take(room));
    }

    pub fn notes(&self) -> impl Iterator<Item = Message> {
        let line = |entry: &MonitorEntry| match entry.record {
            0 => message!(MonitorLine { kind: entry.kind, text: &entry.text }),
            record => {
                message!(MonitorLineForRecord { kind: entry.kind, record, text: &entry.text })
            }
        };
        let more =
            (self.unlisted > 0).then(|| message!(MonitorHasMoreLines { unlisted: self.unlisted }));
        self.kept.iter().map(line).chain(more)
    }
}
