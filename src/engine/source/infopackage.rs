//! The classic route: from the source system into the PSA.

use std::collections::VecDeque;
use std::rc::Rc;

use super::fetch::{INFOPACKAGE, Pull};
use crate::data::Rows;
use crate::engine::{Advance, Beat, Job, JobFailure, Load, LoadOrigin, Warehouse};
use crate::files::{Intake, RowSource, Unreadable};
use crate::model::{DeltaProcess, Object};

/// Rows that are in memory already, for a load.
struct Ready(VecDeque<Rows>, usize);

impl RowSource for Ready {
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable> {
        let mut rows = Rows::empty(self.1);
        while let Some(part) = self.0.pop_front() {
            let taken = part.len().min(limit - rows.len());
            rows.append(&part.slice(0..taken));
            if taken < part.len() {
                self.0.push_front(part.slice(taken..part.len()));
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
    pull: Option<Pull>,
    load: Option<Load>,
}

impl InfoPackage {
    /// Without a mode it is a delta, if the extractor has one.
    pub fn new(source: Rc<Object>, is_delta: Option<bool>) -> InfoPackage {
        let is_delta = is_delta.unwrap_or(
            source.extractor.as_ref().is_some_and(|own| own.process != DeltaProcess::Full),
        );
        InfoPackage { source, is_delta, pull: None, load: None }
    }
}

impl Job for InfoPackage {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        let name = &self.source.name;
        let load = match &mut self.load {
            Some(load) => load,
            None => {
                let pull = self.pull.insert(warehouse.pull(
                    &self.source,
                    INFOPACKAGE,
                    name,
                    self.is_delta,
                )?);
                let rows = Ready(pull.parts.iter().cloned().collect(), self.source.width());
                self.load.insert(Load::new(
                    self.source.clone(),
                    Box::new(rows),
                    LoadOrigin::SourceSystem(pull.origin.clone()),
                ))
            }
        };
        let advance = load.advance(warehouse)?;
        if let Advance::Beat(Beat { request: Some(id), .. }) = &advance
            && let Some(pull) = self.pull.take()
        {
            warehouse.confirm_pull(name, INFOPACKAGE, &pull, *id);
        }
        Ok(advance)
    }
}
