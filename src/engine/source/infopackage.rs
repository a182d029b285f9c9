//! The classic route from the source system into the PSA: an InfoPackage pulls rows from the
//! extractor, and a load takes them in.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::data::Rows;
use crate::engine::beat::Beat;
use crate::engine::job::{Advance, Job, JobFailure};
use crate::engine::load::Load;
use crate::engine::warehouse::{INFOPACKAGE, Pull, Warehouse};
use crate::files::{Intake, RowSource, Unreadable};
use crate::model::{DeltaProcess, Object};

/// Rows that are in memory already, for a load.
struct PulledRows {
    parts: VecDeque<Rows>,
    width: usize,
}

impl RowSource for PulledRows {
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable> {
        let mut rows = Rows::empty(self.width);
        while let Some(part) = self.parts.pop_front() {
            let taken = part.len().min(limit - rows.len());
            rows.append(&part.slice(0..taken));
            if taken < part.len() {
                self.parts.push_front(part.slice(taken..part.len()));
                break;
            }
        }
        Ok(rows)
    }

    fn progress(&self) -> f64 {
        0.5
    }

    fn finish(&mut self) -> Result<Intake, Unreadable> {
        Ok(Intake::default())
    }
}

pub struct InfoPackage {
    source: Rc<Object>,
    is_delta: bool,
    /// It is confirmed as soon as the load has a request to book it on.
    pull: Option<Pull>,
    load: Option<Load>,
}

impl InfoPackage {
    /// Without a mode it is a delta, if the extractor has one.
    pub fn new(source: Rc<Object>, is_delta: Option<bool>) -> InfoPackage {
        let is_delta = is_delta.unwrap_or(
            source
                .extractor
                .as_ref()
                .is_some_and(|extractor| extractor.process != DeltaProcess::Full),
        );
        InfoPackage { source, is_delta, pull: None, load: None }
    }
}

impl Job for InfoPackage {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        let source = &self.source;
        let load = match &mut self.load {
            Some(load) => load,
            None => {
                let pull = warehouse.pull(source, INFOPACKAGE, &source.name, self.is_delta)?;
                let rows = PulledRows { parts: pull.parts.clone().into(), width: source.width() };
                let load = Load::new(source.clone(), Box::new(rows), pull.origin.clone());
                self.pull = Some(pull);
                self.load.insert(load)
            }
        };
        let advance = load.advance(warehouse)?;
        if let Advance::Beat(Beat { request: Some(id), .. }) = &advance
            && let Some(pull) = self.pull.take()
        {
            warehouse.confirm_pull(&source.name, INFOPACKAGE, &pull, *id);
        }
        Ok(advance)
    }
}
