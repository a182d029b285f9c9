//! A DTP's temporary storage as tables: its packages after each stage.

use std::ops::Range;

use super::store::StoredPackage;
use super::tables::{layout, window, with_technical_key};
use super::{PackageLog, Request, Table, Warehouse};
use crate::model::{Dtp, ErrorHandling, PackageAddress, PackageStage};

impl Warehouse {
    pub(super) fn stage_table<'a>(
        &'a self,
        dtp: &'a Dtp,
        stage: PackageStage,
        address: Option<PackageAddress>,
    ) -> Option<Table<'a>> {
        let is_own = |request: &&Request| request.dtp().is_some_and(|own| own.name == dtp.name);
        let only = address.map(|address| address.package);
        let request = match address {
            Some(address) => {
                Some(self.requests().get(address.request.checked_sub(1)? as usize).filter(is_own)?)
            }
            None => self.requests_in(&dtp.target.name).rfind(is_own),
        };
        let dtp = request.and_then(Request::dtp).map_or(dtp, |own| own);
        let object = if stage < PackageStage::Transformed { &dtp.source } else { &dtp.target };
        let (width, id) = (object.width(), request.map_or(0, |request| request.id));
        let logs = request
            .into_iter()
            .flat_map(|request| &request.packages)
            .zip(1..)
            .filter(|(_, number)| only.is_none_or(|only| only == *number));
        let parts: Vec<(&PackageLog, usize, StoredPackage)> = logs
            .filter_map(|(log, number)| Some((log, number, log.stages.as_ref()?.get(stage))))
            .collect();
        let (count, tells_faults) = (
            parts.iter().map(|part| part.2.rows.len()).sum(),
            stage == PackageStage::Extracted && dtp.errors != ErrorHandling::Off,
        );
        let read = move |(log, number, package): &(&PackageLog, usize, StoredPackage),
                         range: Range<usize>| {
            let own = StoredPackage {
                rows: package.rows.project(0..width),
                records: package.records.clone(),
            };
            let mut rows = with_technical_key(id, *number, &own, range.clone());
            rows.columns.extend(
                self.fault_columns(range.map(|row| log.fault(row as u32).filter(|_| tells_faults))),
            );
            rows
        };
        let fetch = move |range| {
            window(width + 5, parts.iter().map(|part| (part, part.2.rows.len())), range, read)
        };
        let shown = layout(object, width..width + 3, true)
            .into_iter()
            .chain((width + 3..width + 5).filter(|_| stage == PackageStage::Extracted))
            .collect();
        Some(Table::arranged(
            &[&self.fields_with_technical_key(object)[..], &self.technical.fault].concat(),
            width,
            shown,
            count,
            fetch,
        ))
    }
}
