//! The request monitor, and the data mart status as a matrix of requests against targets.

use serde::{Deserialize, Serialize};

use crate::data::words::requests;
use crate::engine::{
    PackageLog, Request, RequestId, RequestKind, RequestState, Status, TransferMode, Warehouse,
};
use crate::model::{Dtp, ObjectKind, PackageStage, Role};

const PAGE: usize = 100;
const SHOWN_PACKAGES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestLine {
    pub id: RequestId,
    pub object: String,
    /// "Delta", "Activation".
    pub kind: String,
    pub dtp: Option<String>,
    pub status: Status,
    pub state: RequestState,
    /// Whether it is green but no report sees it before an activation.
    pub waits: bool,
    /// What has become of it, as in "activated by 7".
    pub standing: String,
    pub transferred: usize,
    pub added: usize,
    pub packages: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestList {
    pub count: usize,
    pub offset: usize,
    pub lines: Vec<RequestLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestDetail {
    pub line: RequestLine,
    pub guid: String,
    pub is_activation: bool,
    /// Where it came from and went to, a sentence each.
    pub relations: Vec<String>,
    pub messages: Vec<String>,
    pub packages: Vec<PackageLine>,
    /// The stages of its temporary storage, each with a title.
    pub stages: Vec<(PackageStage, String)>,
    pub lanes: Option<Lanes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackageLine {
    pub number: usize,
    pub process: usize,
    pub rows: usize,
    pub written: usize,
    pub errors: usize,
    pub held: usize,
    pub dropped: bool,
    /// Its time on its process, as parts of the whole request's.
    pub start: f32,
    pub end: f32,
}

/// The first packages of a request, on the processes that worked on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lanes {
    pub processes: usize,
    pub count: usize,
    pub packages: Vec<PackageLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataMart {
    pub source: String,
    /// Each delta DTP, with its target.
    pub targets: Vec<(String, String)>,
    pub rows: Vec<MartRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MartRow {
    pub request: RequestLine,
    /// The request that fetched it, for each target.
    pub fetchers: Vec<Option<RequestLine>>,
}

impl RequestLine {
    pub(super) fn of(warehouse: &Warehouse, request: &Request) -> RequestLine {
        let object = &warehouse.store(&request.object).object;
        let is_cube = object.kind == ObjectKind::Cube;
        let waits = object.role() == Role::Keyed
            && !request.is_activation()
            && (request.state, request.status) == (RequestState::Loaded, Status::Green);
        let kind = match request.kind {
            RequestKind::Load => "InfoPackage",
            RequestKind::Transfer(_, TransferMode::Full) => "Full",
            RequestKind::Transfer(_, TransferMode::Delta) => "Delta",
            RequestKind::Transfer(_, TransferMode::Errors) => "Error DTP",
            RequestKind::Activation if is_cube => "Compression",
            RequestKind::Activation => "Activation",
        };
        let standing = match request.state {
            RequestState::Loaded if waits => "waits for activation".into(),
            RequestState::Loaded => String::new(),
            RequestState::Activated(by) => {
                format!("{} by {by}", if is_cube { "compressed" } else { "activated" })
            }
            RequestState::Purged => "cleaned up".into(),
            RequestState::Deleted => "deleted".into(),
        };
        RequestLine {
            id: request.id,
            object: request.object.clone(),
            kind: kind.into(),
            dtp: request.dtp().map(|dtp| dtp.name.clone()),
            status: request.status,
            state: request.state,
            waits,
            standing,
            transferred: request.transferred,
            added: request.added,
            packages: request.packages.len(),
        }
    }
}

impl RequestList {
    pub(super) fn of(warehouse: &Warehouse, offset: usize) -> RequestList {
        let all = warehouse.requests();
        let offset = if offset < all.len() { offset } else { 0 };
        let lines = all
            .iter()
            .rev()
            .skip(offset)
            .take(PAGE)
            .map(|request| RequestLine::of(warehouse, request));
        RequestList { count: all.len(), offset, lines: lines.collect() }
    }
}

fn package_lines(request: &Request) -> Vec<PackageLine> {
    let shown = &request.packages[..request.packages.len().min(SHOWN_PACKAGES)];
    let span = shown.iter().map(|log| log.slot.end).max().unwrap_or(0).max(1) as f32;
    let line = |(log, number): (&PackageLog, usize)| PackageLine {
        number,
        process: log.slot.process,
        rows: log.rows,
        written: log.written,
        errors: log.errors(),
        held: log.faults.len() - log.errors(),
        dropped: log.dropped,
        start: log.slot.start as f32 / span,
        end: log.slot.end as f32 / span,
    };
    shown.iter().zip(1..).map(line).collect()
}

impl Lanes {
    pub(super) fn of(request: &Request) -> Option<Lanes> {
        let packages = package_lines(request);
        let processes = packages.iter().map(|package| package.process + 1).max()?;
        (packages.len() > 1).then_some(Lanes { processes, count: request.packages.len(), packages })
    }
}

fn stages(dtp: &Dtp) -> Vec<(PackageStage, String)> {
    let own = &dtp.transformation;
    let titles = [
        Some("As extracted"),
        own.has_start.then_some("After the start routine"),
        Some(if own.is_expert { "After the expert routine" } else { "After the rules" }),
        Some("After the merge"),
        own.has_end.then_some("After the end routine"),
    ];
    PackageStage::ALL
        .into_iter()
        .zip(titles)
        .filter_map(|(stage, title)| Some((stage, title?.into())))
        .collect()
}

impl RequestDetail {
    pub(super) fn of(warehouse: &Warehouse, id: RequestId) -> RequestDetail {
        let request = warehouse.request(id);
        let sources = request.sources.first().map(|&first| {
            format!(
                "It took {} of {}.",
                requests(&request.sources),
                warehouse.request(first).object
            )
        });
        let fetched =
            if let RequestState::Activated(by) = request.state { vec![id, by] } else { vec![id] };
        let holders = fetched.into_iter().flat_map(|id| warehouse.holders(id));
        let holders = holders.map(|holder| {
            format!("{} has fetched it by delta, as request {}.", holder.object, holder.id)
        });
        RequestDetail {
            line: RequestLine::of(warehouse, request),
            guid: request.guid(),
            is_activation: request.is_activation(),
            relations: sources.into_iter().chain(holders).collect(),
            messages: request.messages.iter().map(ToString::to_string).collect(),
            stages: request.dtp().map(|dtp| stages(dtp)).unwrap_or_default(),
            packages: package_lines(request),
            lanes: Lanes::of(request),
        }
    }
}

pub(super) fn data_marts(warehouse: &Warehouse) -> Vec<DataMart> {
    let model = warehouse.model();
    let line = |id: RequestId| RequestLine::of(warehouse, warehouse.request(id));
    let mart = |source: &String| {
        let dtps: Vec<_> = model.deltas_from(source).collect();
        let row = |request: &Request| {
            let logged = matches!(request.state, RequestState::Activated(_))
                && model.objects[source].kind.has_changelog();
            let fetched = if let (true, RequestState::Activated(by)) = (logged, request.state) {
                by
            } else {
                request.id
            };
            let fetchers = dtps
                .iter()
                .map(|dtp| warehouse.dtp_state(&dtp.name).position.fetcher(fetched).map(line));
            MartRow { request: line(request.id), fetchers: fetchers.collect() }
        };
        (!dtps.is_empty()).then(|| DataMart {
            source: source.clone(),
            targets: dtps.iter().map(|dtp| (dtp.name.clone(), dtp.target.name.clone())).collect(),
            rows: warehouse.requests_in(source).rev().take(PAGE).map(row).collect(),
        })
    };
    model.objects.keys().filter_map(mart).collect()
}
