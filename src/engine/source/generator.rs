//! The generator's two uses: postings in a source table, and the rows of a load into a PSA.

use std::rc::Rc;

use super::generated_rows::next_rows;
use super::posting::commit;
use crate::data::Rows;
use crate::engine::beat::Beat;
use crate::engine::job::{Advance, Job, JobFailure};
use crate::engine::state::{KeyCounts, Mix, Phase, Serial, Status};
use crate::engine::warehouse::Warehouse;
use crate::files::{Intake, RowSource, Unreadable};
use crate::message;
use crate::model::Object;

const PACKAGE_SIZE: usize = 50_000;

/// Makes up so many postings in a source table.
pub fn post_generated(
    warehouse: &mut Warehouse,
    table: &Rc<Object>,
    mix: Mix,
    length: usize,
) -> (KeyCounts, Beat) {
    let today = warehouse.clock().date;
    let serial = warehouse.agenda.serials.entry(table.name.clone()).or_default();
    let rows = next_rows(table, mix, serial, length, today);
    let (change, mut beat) = commit(warehouse, table, rows, 0);
    beat.sentence =
        message!(GeneratorPosts { table: &table.name, changes: change.counts.describe() });
    (change.counts, beat)
}

/// Many postings at once, a package at a time.
pub struct GeneratedPostings {
    table: Rc<Object>,
    mix: Mix,
    total: usize,
    done: usize,
    counts: KeyCounts,
}

impl GeneratedPostings {
    pub fn new(table: Rc<Object>, mix: Mix, total: usize) -> GeneratedPostings {
        GeneratedPostings { table, mix, total, done: 0, counts: KeyCounts::default() }
    }
}

impl Job for GeneratedPostings {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        // Packages start small, so that there soon are rows to change.
        let touches_old_rows = self.mix.changes + self.mix.deletions > 0;
        let size =
            if touches_old_rows { (self.done / 4).clamp(1, PACKAGE_SIZE) } else { PACKAGE_SIZE };
        let length = size.min(self.total - self.done);
        let (counts, beat) = post_generated(warehouse, &self.table, self.mix, length);
        self.counts.add(counts);
        self.done += length;
        if self.done < self.total {
            let label = message!(PostingProgress { row: self.done });
            return Ok(Advance::working(label, self.done, self.total));
        }

        let table = &self.table.name;
        let sentence = message!(GeneratorMakesPostings {
            postings: self.total,
            table,
            changes: self.counts.describe()
        });
        // The notes and marks of the last package are true of the whole step only if it had no
        // other.
        let beat = if length == self.total {
            Beat { sentence, ..beat }
        } else {
            Beat::new(Phase::Write, table, sentence)
        };
        Ok(Advance::Done(beat.finish(Status::Green)))
    }
}

/// Made-up rows for a load into a PSA.
pub struct GeneratedRows {
    source: Rc<Object>,
    mix: Mix,
    serial: Serial,
    today: u32,
    total: usize,
    done: usize,
}

impl GeneratedRows {
    /// New keys follow those of all loads up to the newest that is not deleted.
    pub fn new(warehouse: &Warehouse, source: Rc<Object>, mix: Mix, total: usize) -> GeneratedRows {
        let newest =
            warehouse.requests_in(&source.name).next_back().map_or(0, |request| request.id);
        let loads = warehouse.store(&source.name).loads.iter().take_while(|&&id| id <= newest);
        let loaded = loads.map(|&id| warehouse.request(id).added as u64).sum();
        GeneratedRows {
            source,
            mix,
            serial: Serial { postings: loaded, keys: loaded },
            today: warehouse.clock().date,
            total,
            done: 0,
        }
    }
}

impl RowSource for GeneratedRows {
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable> {
        let length = limit.min(self.total - self.done);
        self.done += length;
        Ok(next_rows(&self.source, self.mix, &mut self.serial, length, self.today))
    }

    fn progress(&self) -> f64 {
        self.done as f64 / self.total as f64
    }

    fn finish(&mut self) -> Result<Intake, Unreadable> {
        Ok(Intake::default())
    }
}
