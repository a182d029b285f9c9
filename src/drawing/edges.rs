//! What the edges of the flow connect, and what travels along them in the present beat.
//!
//! An edge names its ends: a card, or one table of a card. The renderer measures where those lie,
//! and [`routing`](super::routing) finds the way between them.

use crate::engine::Phase;
use crate::lab::view::{DtpView, RequestType, View};
use crate::message;
use crate::message::Message;

const TRAVELLING_PACKAGES: usize = 4;

pub struct FlowEdge {
    pub from: String,
    pub to: String,
    pub style: EdgeStyle,
    pub label: Option<Message>,
    /// The request or the packages that the page moves along it.
    pub tokens: Vec<Message>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EdgeStyle {
    Plain,
    /// Rows take it in the present beat.
    Active,
    /// No rows flow here: a look-up, or the way to an empty error stack.
    Dashed,
    /// The way to an error stack that holds records.
    Failing,
}

impl FlowEdge {
    fn new(from: &str, to: &str, style: EdgeStyle) -> FlowEdge {
        FlowEdge { from: from.into(), to: to.into(), style, label: None, tokens: Vec::new() }
    }
}

impl EdgeStyle {
    fn active_if(is_active: bool) -> EdgeStyle {
        if is_active { EdgeStyle::Active } else { EdgeStyle::Plain }
    }
}

pub fn edges(view: &View) -> Vec<FlowEdge> {
    let mut edges = Vec::new();
    for dtp in &view.dtps {
        edges.extend(transfer_edges(view, dtp));
        for store in &dtp.lookups {
            edges.push(FlowEdge::new(store, &dtp.name, EdgeStyle::Dashed));
        }
        edges.extend(error_stack_edge(dtp));
    }
    for source in &view.objects {
        if let Some(extractor) = &source.extractor {
            let is_posting = view.beat().is_some_and(|beat| beat.subject == extractor.table);
            let from = first_table(view, &extractor.table);
            let to = first_table(view, &source.name);
            edges.push(FlowEdge::new(&from, &to, EdgeStyle::active_if(is_posting)));
        }
    }
    for provider in &view.providers {
        for store in &provider.stores {
            edges.push(FlowEdge::new(store, &provider.name, EdgeStyle::Plain));
        }
    }
    edges
}

/// The table of an object in which rows arrive. Empty if the view lacks the object.
fn first_table(view: &View, object: &str) -> String {
    view.object(object).map(|object| object.tables[0].name.to_string()).unwrap_or_default()
}

/// The edge from a DTP's source, and the edge to its target.
fn transfer_edges(view: &View, dtp: &DtpView) -> [FlowEdge; 2] {
    let mut incoming = FlowEdge::new(&dtp.reads.to_string(), &dtp.name, EdgeStyle::Plain);
    let mut outgoing = FlowEdge::new(&dtp.name, &first_table(view, &dtp.target), EdgeStyle::Plain);
    if let Some(beat) = view.beat().filter(|beat| beat.subject == dtp.name)
        && let Some(request) = beat.request
    {
        // An error DTP reads the error stack, and leaves the source alone.
        let is_error_dtp =
            dtp.run.as_ref().is_some_and(|run| run.request.kind == RequestType::ErrorDtp);
        incoming.style = EdgeStyle::active_if(!is_error_dtp);
        if beat.phase == Phase::Read && !is_error_dtp {
            incoming.tokens.push(message!(EdgeRequest { request }));
        }
        outgoing.style = EdgeStyle::Active;
        if beat.phase == Phase::Write {
            let packages = 1..=beat.packages.min(TRAVELLING_PACKAGES);
            outgoing.tokens = packages.map(|package| message!(EdgePackage { package })).collect();
        }
    }
    [incoming, outgoing]
}

fn error_stack_edge(dtp: &DtpView) -> Option<FlowEdge> {
    let stack = dtp.stack.as_ref()?;
    let mut edge = FlowEdge::new(&dtp.name, &stack.name.to_string(), EdgeStyle::Dashed);
    if stack.count > 0 {
        edge.style = EdgeStyle::Failing;
        edge.label = Some(message!(EdgeStackedRecords { records: stack.count }));
    }
    Some(edge)
}
