//! A DTP's temporary storage as tables: its packages after each stage.

use std::ops::Range;
use std::rc::Rc;

use super::table::{Table, layout, window};
use crate::engine::state::{PackageLog, Request, StoredPackage};
use crate::engine::warehouse::Warehouse;
use crate::model::{Dtp, ErrorHandling, PackageAddress, PackageStage};

/// One package at the stage that is shown.
struct StagedPackage<'a> {
    log: &'a PackageLog,
    number: usize,
    package: StoredPackage,
}

/// The packages of a request at a stage, or only the package with this number.
fn staged_packages(
    request: &Request,
    stage: PackageStage,
    only: Option<usize>,
) -> Vec<StagedPackage<'_>> {
    let mut packages = Vec::new();
    for (log, number) in request.packages.iter().zip(1..) {
        if let Some(stages) = log.stages.as_ref().filter(|_| only.is_none_or(|only| only == number))
        {
            packages.push(StagedPackage { log, number, package: stages.get(stage) });
        }
    }
    packages
}

impl Warehouse {
    /// Without an address, it has all packages of the DTP's latest request.
    pub(super) fn stage_table<'a>(
        &'a self,
        dtp: &'a Dtp,
        stage: PackageStage,
        address: Option<PackageAddress>,
    ) -> Option<Table<'a>> {
        let is_of_dtp = |request: &&Request| request.is_of_dtp(&dtp.name);
        let request = match address {
            Some(address) => {
                let index = address.request.checked_sub(1)? as usize;
                Some(self.requests().get(index).filter(is_of_dtp)?)
            }
            None => self.requests_in(&dtp.target.name).rfind(is_of_dtp),
        };
        let id = request.map_or(0, |request| request.id);
        let only = address.map(|address| address.package);
        let packages = request.map_or(Vec::new(), |request| staged_packages(request, stage, only));

        // The rows have the fields that the DTP had when it ran.
        let dtp = request.and_then(Request::dtp).map_or(dtp, Rc::as_ref);
        let object = if stage < PackageStage::Transformed { &dtp.source } else { &dtp.target };
        let width = object.width();
        let mut fields = self.fields_with_technical_key(object);
        let mut shown = layout(object, width..fields.len(), true);

        // Faults belong to the extracted rows. With error handling off, BW does not tell them.
        let is_extracted = stage == PackageStage::Extracted;
        let tells_faults = is_extracted && dtp.errors != ErrorHandling::Off;
        if is_extracted {
            shown.extend([fields.len(), fields.len() + 1]);
        }
        fields.extend(self.technical.fault.clone());

        let read = move |staged: &StagedPackage, range: Range<usize>| {
            // What an error DTP extracts has the stack's further columns.
            let rows = staged.package.rows.project(0..width);
            let package = StoredPackage { rows, records: staged.package.records.clone() };
            let mut rows = package.with_technical_key(id, staged.number, range.clone());
            let fault = |row: usize| staged.log.fault(row as u32).filter(|_| tells_faults);
            rows.columns.extend(self.fault_columns(&range.map(fault).collect::<Vec<_>>()));
            rows
        };
        let count = packages.iter().map(|staged| staged.package.rows.len()).sum();
        let full_width = fields.len();
        let fetch = move |range| {
            let parts = packages.iter().map(|staged| (staged, staged.package.rows.len()));
            window(full_width, parts, range, read)
        };
        Some(Table::arranged(&fields, width, shown, count, fetch))
    }
}
