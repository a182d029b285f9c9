//! A DTP's temporary storage as tables: its packages after each stage.

use std::ops::Range;

use super::store::Package;
use super::tables::{layout, window, with_technical_key};
use super::{PackageLog, Request, Stages, Table, Warehouse};
use crate::model::{Dtp, ErrorHandling};

impl Warehouse {
    /// `extracted` is a stage of the DTP's latest request, `extracted#6.1` of one package of request 6.
    pub(super) fn stage_table<'a>(&'a self, dtp: &'a Dtp, name: &str) -> Option<Table<'a>> {
        let (stage, address) = name.split_once('#').unwrap_or((name, ""));
        let stage = Stages::NAMES.iter().position(|known| *known == stage)?;
        let is_own = |request: &&Request| request.dtp().is_some_and(|own| own.name == dtp.name);
        let (request, only) = match address.split_once('.') {
            Some((id, package)) => {
                let request = self
                    .requests()
                    .get(id.parse::<usize>().ok()?.checked_sub(1)?)
                    .filter(is_own)?;
                (Some(request), Some(package.parse::<usize>().ok()?))
            }
            None if address.is_empty() => (self.requests_in(&dtp.target.name).rfind(is_own), None),
            None => return None,
        };
        let dtp = request.and_then(Request::dtp).map_or(dtp, |own| own);
        let object = if stage < 2 { &dtp.source } else { &dtp.target };
        let (width, id) = (object.width(), request.map_or(0, |request| request.id));
        let logs = request
            .into_iter()
            .flat_map(|request| &request.packages)
            .zip(1..)
            .filter(|(_, number)| only.is_none_or(|only| only == *number));
        let parts: Vec<(&PackageLog, usize, Package)> = logs
            .filter_map(|(log, number)| Some((log, number, log.stages.as_ref()?.get(stage))))
            .collect();
        let (count, tells_faults) = (
            parts.iter().map(|part| part.2.rows.len()).sum(),
            stage == 0 && dtp.errors != ErrorHandling::Off,
        );
        let read = move |(log, number, package): &(&PackageLog, usize, Package),
                         range: Range<usize>| {
            let own =
                Package { rows: package.rows.project(0..width), records: package.records.clone() };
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
            .chain((width + 3..width + 5).filter(|_| stage == 0))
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
