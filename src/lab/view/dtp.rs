//! The card of a DTP: its latest request, opened up to packages and rows, and its error stack.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::table::group_colour;
use super::{Lanes, RequestLine, TableView};
use crate::data::words::{grouped, list};
use crate::data::{Groups, RecordMode};
use crate::engine::{Fault, FaultKind, PackageLog, Phase, Request, Stages};
use crate::lab::Lab;
use crate::model::{Dtp, ErrorHandling, TableKind, TableName};

const SHOWN_PACKAGES: usize = 4;
const SHOWN_ROWS: usize = 6;
const SHOWN_CELLS: usize = 4;
/// A package size up to this was chosen to be watched.
const SMALL_PACKAGE: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DtpView {
    pub name: String,
    pub source: String,
    pub target: String,
    /// The table that its latest request read, or else the one that its first will.
    pub reads: TableName,
    pub delta: bool,
    /// The settings that are worth a glance.
    pub traits: Vec<String>,
    /// Whether its packages have something to teach.
    pub is_notable: bool,
    pub group: Vec<String>,
    /// The semantic group that it has with an error stack, unless it is given one.
    pub proposed_group: Vec<String>,
    /// The stores that its rules read.
    pub lookups: Vec<String>,
    /// What its transformation has, in a word or two.
    pub transformation: String,
    pub run: Option<RunView>,
    pub stack: Option<Rc<TableView>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunView {
    pub request: RequestLine,
    pub packages: Vec<PackageView>,
    /// All its packages, where they are too many to open up.
    pub lanes: Option<Lanes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackageView {
    pub number: usize,
    pub process: usize,
    pub length: usize,
    pub rows: Vec<PackageRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackageRow {
    /// The colour and the values of its semantic group.
    pub group: Option<(u8, String)>,
    pub cells: Vec<String>,
    /// Missing until the beat that decides it.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub fate: Fate,
    pub label: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Written,
    Error,
    Held,
    Corrected,
    Dropped,
}

impl Verdict {
    pub(super) fn of(fault: &Fault) -> Verdict {
        let fate = match fault.kind {
            FaultKind::Held => Fate::Held,
            FaultKind::Corrected => Fate::Corrected,
            FaultKind::Error => Fate::Error,
        };
        Verdict { fate, label: fault.label.to_string(), message: fault.message.to_string() }
    }

    fn in_package(
        dtp: &Dtp,
        phase: Phase,
        log: &PackageLog,
        row: usize,
        is_merged: bool,
    ) -> Option<Verdict> {
        let plain = |fate, label: &str, message: &str| {
            Some(Verdict { fate, label: label.into(), message: message.into() })
        };
        match log.fault(row as u32).filter(|_| dtp.errors != ErrorHandling::Off) {
            Some(fault) if !fault.is_held() && phase >= Phase::Transform => {
                Some(Verdict::of(fault))
            }
            Some(fault) if !log.dropped && phase >= Phase::Hold => Some(Verdict::of(fault)),
            None if phase >= Phase::Transform
                && !log.dropped
                && log.skipped.binary_search(&(row as u32)).is_ok() =>
            {
                plain(Fate::Dropped, "skipped", "A formula or routine left it out.")
            }
            _ if phase < Phase::Write => None,
            _ if log.dropped => {
                plain(Fate::Dropped, "dropped", "An error drops its whole package.")
            }
            _ if is_merged => plain(
                Fate::Written,
                "merged",
                "It and other rows with its key reached the target as one.",
            ),
            _ => plain(Fate::Written, "written", "It reached the target."),
        }
    }
}

/// The record numbers of the shown rows that became one with others.
fn merged_rows(dtp: &Dtp, Stages { transformed, merged, .. }: &Stages) -> Vec<usize> {
    if merged.rows.is_empty() || merged.rows.len() == transformed.rows.len() {
        return Vec::new();
    }
    let (groups, modes) = (
        Groups::of(&dtp.target.keys(&transformed.rows)),
        &transformed.rows.columns[dtp.target.mode_column()],
    );
    let mergeable =
        || (0..transformed.rows.len()).filter(|&row| !RecordMode::removes_key(modes.get(row)));
    let mut sizes = vec![0; groups.len()];
    mergeable().for_each(|row| sizes[groups.of_row[row] as usize] += 1);
    let shared = mergeable().filter(|&row| sizes[groups.of_row[row] as usize] > 1);
    let records = transformed.record_numbers(0..transformed.rows.len());
    shared.map(|row| records.get(row) as usize).filter(|&record| record <= SHOWN_ROWS).collect()
}

impl PackageView {
    fn of(dtp: &Dtp, request: &Request, number: usize, log: &PackageLog) -> Option<PackageView> {
        let (rows, source) = (&log.stages.as_ref()?.extracted, &dtp.source);
        let text =
            |row: usize, column: usize| source.fields[column].format(rows.columns[column].get(row));
        let merged = merged_rows(dtp, log.stages.as_ref()?);
        let has_mode = rows.columns[source.mode_column()].bounds() != (0, 0);
        let others =
            || (0..source.mode_column()).filter(|column| !dtp.semantic_group.contains(column));
        let row = |row: usize| {
            let label = dtp
                .semantic_group
                .iter()
                .map(|&column| text(row, column))
                .collect::<Vec<_>>()
                .join(" · ");
            let mode = has_mode.then_some(source.mode_column());
            PackageRow {
                group: group_colour(&source.fields, rows, row, &dtp.semantic_group)
                    .map(|colour| (colour, label)),
                cells: others()
                    .take(SHOWN_CELLS)
                    .chain(mode)
                    .map(|column| text(row, column))
                    .collect(),
                verdict: Verdict::in_package(
                    dtp,
                    request.phase,
                    log,
                    row,
                    merged.contains(&(row + 1)),
                ),
            }
        };
        Some(PackageView {
            number,
            process: log.slot.process,
            length: log.rows,
            rows: (0..log.rows.min(SHOWN_ROWS)).map(row).collect(),
        })
    }
}

impl DtpView {
    pub(super) fn of(lab: &Lab, dtp: &Dtp) -> DtpView {
        let (warehouse, name) = (lab.warehouse(), &dtp.name);
        let latest = warehouse
            .requests_in(&dtp.target.name)
            .rev()
            .find_map(|request| Some((request, request.dtp().filter(|own| own.name == *name)?)));
        let run = latest.map(|(request, as_it_ran)| {
            let shown = if request.packages.len() > SHOWN_PACKAGES { 1 } else { SHOWN_PACKAGES };
            let packages = request.packages.iter().zip(1..).take(shown);
            RunView {
                request: RequestLine::of(warehouse, request),
                packages: packages
                    .filter_map(|(log, number)| PackageView::of(as_it_ran, request, number, log))
                    .collect(),
                lanes: Lanes::of(request).filter(|_| request.packages.len() > shown),
            }
        });
        let has_stack = dtp.errors.has_stack() || !warehouse.dtp_state(name).stack.is_empty();
        let (store, kind) = (warehouse.store(&dtp.source.name), dtp.source.kind);
        let from_active = latest
            .map_or(kind.has_changelog() && !dtp.init_from_changelog, |latest| {
                latest.0.read_active
            });
        let reads = dtp
            .from_queue
            .then_some(TableKind::DeltaQueue)
            .or(kind.active_table().filter(|_| from_active))
            .or(store.table_kind(store.delta_table()))
            .unwrap_or(TableKind::Active);
        DtpView {
            reads: TableName::new(&dtp.source.name, reads),
            name: name.clone(),
            source: dtp.source.name.clone(),
            target: dtp.target.name.clone(),
            delta: dtp.delta,
            traits: traits(dtp),
            is_notable: has_stack
                || dtp.transformation.routines.is_some()
                || !dtp.semantic_group.is_empty()
                || dtp.package_size <= SMALL_PACKAGE,
            group: dtp.group_names(),
            proposed_group: dtp
                .proposed_group()
                .into_iter()
                .map(|column| dtp.source.fields[column].name.clone())
                .collect(),
            lookups: dtp
                .transformation
                .lookups()
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .cloned()
                .collect(),
            transformation: match &*dtp.transformation {
                own if own.routines.is_some() => "rules and ABAP".into(),
                own if own.groups.len() > 1 => format!("{} rule groups", own.groups.len()),
                _ => "rules".into(),
            },
            run,
            stack: has_stack
                .then(|| {
                    TableView::of(lab, &TableName::new(name, TableKind::ErrorStack))
                        .ok()
                        .map(Rc::new)
                })
                .flatten(),
        }
    }
}

fn traits(dtp: &Dtp) -> Vec<String> {
    let errors = match dtp.errors {
        ErrorHandling::Stop => "stop on error",
        ErrorHandling::Off => "errors off",
        ErrorHandling::RequestRed => "request red",
        ErrorHandling::RequestGreen => "request green",
    };
    let traits = [
        (true, format!("{} per package", grouped(dtp.package_size))),
        (!dtp.semantic_group.is_empty(), format!("group: {}", list(dtp.group_names()))),
        (true, errors.into()),
        (!dtp.filter.is_everything(), dtp.filter.describe()),
        (dtp.request_by_request, "request by request".into()),
        (dtp.only_once, "only once".into()),
        (dtp.delete_overlapping != crate::model::Overlap::Off, "deletes overlaps".into()),
    ];
    traits.into_iter().filter(|own| own.0).map(|own| own.1).collect()
}
