//! Recognises a request in another run of the scenario, where its number may differ.
//!
//! A request is known by the step that made it. If that step made several for one object, as a
//! process chain does, the request is also known by the source request that it was made from.

use super::Alignment;
use crate::engine::{Request, RequestId};
use crate::lab::Lab;

/// How far back the sources of a request are followed. For a store that feeds itself, the line of
/// sources is as long as the scenario.
const TRACED_SOURCES: usize = 8;

pub struct RequestOrigin {
    /// The request's number in the original run.
    pub id: RequestId,
    /// The position of the step that made it.
    pub step: usize,
    pub object: String,
    /// Its position among the requests that the step made for that object.
    pub index_in_step: usize,
    /// Whether its DTP makes one request for each of the source's.
    pub is_by_request: bool,
    pub source_count: usize,
    pub row_count: usize,
    dtp: Option<String>,
    is_activation: bool,
    /// Its position among its siblings: the requests that the step made in the same way.
    among_siblings: Rank,
    started: u64,
    /// The last request that it fetched or activated, and its position among the siblings that did
    /// so too.
    source: Option<(Box<RequestOrigin>, Rank)>,
}

/// Such as "the second of three".
#[derive(Clone, Copy, Default)]
struct Rank {
    index: usize,
    count: usize,
}

impl Rank {
    fn of(id: RequestId, peers: &[&Request]) -> Rank {
        Rank { index: peers.partition_point(|peer| peer.id < id), count: peers.len() }
    }

    /// The request of this rank. A rank means nothing if the number of peers has changed.
    fn pick(self, peers: &[&Request]) -> Option<RequestId> {
        (peers.len() == self.count).then(|| peers[self.index].id)
    }
}

pub fn is_by_request(request: &Request) -> bool {
    request.dtp().is_some_and(|dtp| dtp.request_by_request)
}

fn made_from<'a>(source: RequestId, requests: &[&'a Request]) -> Vec<&'a Request> {
    requests.iter().copied().filter(|request| request.sources.contains(&source)).collect()
}

impl RequestOrigin {
    pub fn of(lab: &Lab, id: RequestId) -> RequestOrigin {
        RequestOrigin::traced(lab, id, TRACED_SOURCES)
    }

    fn traced(lab: &Lab, id: RequestId, depth: usize) -> RequestOrigin {
        let request = lab.warehouse().request(id);
        let step = lab.maker_of(id);
        let earlier = lab.requests_of(step).start..id;
        let is_for_object =
            |&other: &RequestId| lab.warehouse().request(other).object == request.object;
        let mut origin = RequestOrigin {
            id,
            step,
            object: request.object.clone(),
            index_in_step: earlier.filter(is_for_object).count(),
            is_by_request: is_by_request(request),
            source_count: request.sources.len(),
            row_count: request.transferred,
            dtp: request.dtp().map(|dtp| dtp.name.clone()),
            is_activation: request.is_activation(),
            among_siblings: Rank::default(),
            started: request.started,
            source: None,
        };
        let siblings = origin.siblings(lab, step);
        origin.among_siblings = Rank::of(id, &siblings);
        if let Some(&source) = request.sources.last().filter(|_| depth > 0) {
            let rank = Rank::of(id, &made_from(source, &siblings));
            origin.source = Some((Box::new(RequestOrigin::traced(lab, source, depth - 1)), rank));
        }
        origin
    }

    /// The requests that a step made for the same object, by the same DTP or by activation.
    fn siblings<'a>(&self, lab: &'a Lab, step: usize) -> Vec<&'a Request> {
        let is_sibling = |request: &&Request| {
            request.object == self.object
                && request.is_activation() == self.is_activation
                && request.dtp().map(|dtp| &dtp.name) == self.dtp.as_ref()
        };
        lab.requests_of(step).map(|id| lab.warehouse().request(id)).filter(is_sibling).collect()
    }

    /// The step that made it, if the edited run has taken that step by now.
    pub fn maker(&self, lab: &Lab, alignment: &Alignment) -> Option<usize> {
        alignment.position_of(self.step).filter(|&step| step < lab.position())
    }

    /// The same request in the edited run, if that has made it.
    pub fn find(&self, lab: &Lab, alignment: &Alignment) -> Option<RequestId> {
        let siblings = self.siblings(lab, self.maker(lab, alignment)?);
        // If the step makes a single request in both runs, it is the same one, whatever it holds.
        if let ([only], 1) = (&siblings[..], self.among_siblings.count) {
            return Some(only.id);
        }
        match &self.source {
            Some((source, rank)) => rank.pick(&made_from(source.find(lab, alignment)?, &siblings)),
            None => {
                // A scheduled load is the same one if it starts at the same simulated time.
                let at_same_time =
                    || siblings.iter().find(|sibling| sibling.started == self.started);
                self.among_siblings.pick(&siblings).or_else(|| Some(at_same_time()?.id))
            }
        }
    }
}
