//! An InfoPackage: rows from a file or the scenario become one request in the PSA.

use std::rc::Rc;

use super::store::{Batch, BatchTable};
use super::{
    Advance, Beat, Job, JobFailure, MarkKind, Marked, PackageLog, Phase, Progress, RequestId,
    RequestKind,
};
use super::{Status, Warehouse, schedule};
use crate::data::Rows;
use crate::data::words::{count, grouped, list};
use crate::files::{Intake, RowSource, Unreadable};
use crate::model::{Object, TableKind};

const PACKAGE_SIZE: usize = 50_000;
const MAX_ROWS: usize = 50_000_000;

/// Where the rows of a load come from.
#[derive(Clone)]
pub enum LoadOrigin {
    Scenario,
    Generator,
    File(String),
    SourceSystem(String),
}

pub struct Load {
    object: Rc<Object>,
    source: Box<dyn RowSource>,
    /// "the file sales.csv"
    origin: String,
    packages: Vec<Rows>,
    rows: usize,
    read: Option<(RequestId, Intake)>,
}

impl Load {
    pub fn new(object: Rc<Object>, source: Box<dyn RowSource>, origin: LoadOrigin) -> Load {
        let origin = match origin {
            LoadOrigin::Scenario => "the scenario".into(),
            LoadOrigin::Generator => "the generator".into(),
            LoadOrigin::File(name) | LoadOrigin::SourceSystem(name) => name,
        };
        Load { object, source, origin, packages: Vec::new(), rows: 0, read: None }
    }

    fn read(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        let package = self.source.read(PACKAGE_SIZE)?;
        let length = package.len();
        self.rows += length;
        self.packages.extend(Some(package).filter(|_| length > 0));
        if self.rows > MAX_ROWS {
            return Err(Unreadable::new(
                format!("it has more than {} rows", grouped(MAX_ROWS)),
                "Split it.",
            )
            .into());
        }
        if length == PACKAGE_SIZE {
            let label = format!("Reading {}: {}", self.origin, count(self.rows, "row"));
            return Ok(Advance::Working(Progress {
                label: label.into(),
                fraction: self.source.progress(),
            }));
        }
        let mut intake = self.source.finish()?;
        let id = warehouse.open_request(&self.object.name, RequestKind::Load);
        let request = warehouse.request_mut(id);
        let log = |package: &Rows| PackageLog {
            rows: package.len(),
            written: package.len(),
            ..PackageLog::default()
        };
        request.transferred = self.rows;
        request.line_numbers = Some(Rc::new(std::mem::take(&mut intake.line_numbers)));
        request.packages = self.packages.iter().map(log).collect();
        schedule::assign(&mut request.packages, 1);
        let sentence =
            format!("An InfoPackage reads {} from {}.", count(self.rows, "row"), self.origin);
        let beat = Beat {
            settled: intake.settings.clone(),
            ..Beat::new(Phase::Read, &self.object.name, sentence).noting(intake.notes())
        };
        self.read = Some((id, intake));
        Ok(Advance::Beat(warehouse.log(id, beat)))
    }

    fn write(&mut self, warehouse: &mut Warehouse, id: RequestId, intake: Intake) -> Advance {
        let name = &self.object.name;
        warehouse.put_batch(
            name,
            BatchTable::Inbound,
            id,
            Some(Batch::new(std::mem::take(&mut self.packages), Rc::new([]))),
        );
        warehouse.request_mut(id).added = self.rows;
        let (status, sentence) = match intake.bad_cell_count {
            0 => (
                Status::Green,
                format!("The PSA of {name} keeps {} as request {id}.", count(self.rows, "row")),
            ),
            bad => (
                Status::Red,
                format!(
                    "Request {id} is red: the fields of {name} cannot hold {}.",
                    count(bad, "value")
                ),
            ),
        };
        warehouse.set_status(id, status);
        let unlisted = intake.bad_cell_count - intake.bad_cells.len();
        let wider_types = intake.wider_types.0;
        let types = list(wider_types.iter().map(|(field, kind)| format!("{field} as {kind}")));
        let way_out = (!wider_types.is_empty()).then(|| format!("To make room, define {types}."));
        let beat = Beat { wider_types, ..Beat::new(Phase::Write, name, sentence) }
            .noting(intake.bad_cells.iter().map(ToString::to_string))
            .noting(
                (unlisted > 0)
                    .then(|| format!("{} more are marked in the PSA.", grouped(unlisted))),
            )
            .noting(way_out)
            .marking(name, Some(TableKind::Psa), MarkKind::Written, Marked::request(id));
        Advance::Done(warehouse.log(id, beat).finish(status))
    }
}

impl Job for Load {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        match self.read.take() {
            None => self.read(warehouse),
            Some((id, intake)) => Ok(self.write(warehouse, id, intake)),
        }
    }
}
