//! Puts any model into columns, in the direction of the data.

use std::collections::HashMap;

use crate::lab::view::{BeatView, View};

/// Beyond this many columns, a DataSource shares its column with the store that it feeds.
const ROOMY_COLUMNS: usize = 4;
/// A model with more objects than this shows cards with counts, and opens those at work.
const ROOMY_OBJECTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Object(usize),
    /// An open DTP is a card in a column of its own; a closed one is a pill above its target.
    Dtp(usize),
    Provider(usize),
    Chain(usize),
}

impl View {
    /// The latest beat of the present step.
    pub fn beat(&self) -> Option<&BeatView> {
        self.story.as_ref()?.beats.last()
    }

    /// Whether this object shows its rows, until the user folds or unfolds it.
    pub fn opens_object(&self, at: usize) -> bool {
        let subject = self.beat().map_or("", |beat| beat.subject.as_str());
        let ends = self.dtp(subject).map_or([subject; 2], |dtp| [&dtp.source, &dtp.target]);
        self.objects.len() <= ROOMY_OBJECTS || ends.contains(&self.objects[at].name.as_str())
    }

    /// The same for a DTP and its packages.
    pub fn opens_dtp(&self, at: usize) -> bool {
        self.objects.len() <= ROOMY_OBJECTS
            && (self.dtps[at].is_notable || self.dtps.len() + self.providers.len() == 1)
    }
}

/// Each object's column: one past its farthest source, or two if an open DTP lies between.
fn ranks(view: &View, links: &[(usize, usize, bool)]) -> Vec<usize> {
    let mut ranks = vec![0; view.objects.len()];
    let mut waiting: Vec<usize> = (0..ranks.len()).collect();
    let mut placed = vec![false; ranks.len()];
    while !waiting.is_empty() {
        let is_ready = |&object: &usize| {
            links
                .iter()
                .all(|&(source, target, _)| target != object || source == object || placed[source])
        };
        // In a circle nothing is ready, and the first in the model's order goes first.
        let object = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        let sources = links.iter().filter(|link| link.1 == object);
        ranks[object] = sources
            .map(
                |&(source, _, open)| {
                    if placed[source] { ranks[source] + 1 + usize::from(open) } else { 0 }
                },
            )
            .max()
            .unwrap_or(0);
        placed[object] = true;
    }
    ranks
}

pub fn columns(view: &View, is_open: impl Fn(usize) -> bool) -> Vec<Vec<Place>> {
    let index: HashMap<&str, usize> =
        view.objects.iter().enumerate().map(|(at, object)| (object.name.as_str(), at)).collect();
    let links: Vec<_> = view
        .dtps
        .iter()
        .enumerate()
        .map(|(at, dtp)| (index[&*dtp.source], index[&*dtp.target], is_open(at)))
        .collect();
    let extractors = view.objects.iter().enumerate().filter_map(|(at, object)| {
        Some((*index.get(object.extractor.as_ref()?.table.as_str())?, at, false))
    });
    let (dtps, links) = (links.len(), links.into_iter().chain(extractors).collect::<Vec<_>>());
    let mut ranks = ranks(view, &links);
    let last = ranks.iter().copied().max().unwrap_or(0);
    let is_loose = |object: usize| links.iter().all(|link| link.0 != object && link.1 != object);
    for (object, own) in view.objects.iter().enumerate().filter(|&(object, _)| is_loose(object)) {
        ranks[object] = if own.kind.is_provider() { last } else { 0 };
    }
    // An end of the flow moves to the last column where that makes the picture lower.
    let size = |object: usize| 1 + view.objects[object].tables.len();
    for object in 0..ranks.len() {
        let height = |rank: usize| {
            (0..ranks.len()).filter(|&own| ranks[own] == rank).map(size).sum::<usize>()
        };
        let is_end = links
            .iter()
            .all(|&(source, target, open)| source != object && !(target == object && open));
        if is_end && ranks[object] > 0 && height(last) + size(object) < height(ranks[object]) {
            ranks[object] = last;
        }
    }
    let mut columns = vec![Vec::new(); last + 2];
    for (object, &rank) in ranks
        .iter()
        .enumerate()
        .filter(|&(object, _)| !is_loose(object))
        .chain(ranks.iter().enumerate().filter(|&(object, _)| is_loose(object)))
    {
        for (dtp, &(_, _, open)) in
            links[..dtps].iter().enumerate().filter(|(_, link)| link.1 == object)
        {
            columns[if open { rank.saturating_sub(1) } else { rank }].push(Place::Dtp(dtp));
        }
        columns[rank].push(Place::Object(object));
    }
    for (at, provider) in view.providers.iter().enumerate() {
        columns[provider
            .stores
            .iter()
            .filter_map(|store| Some(ranks[*index.get(store.as_str())?] + 1))
            .max()
            .unwrap_or(0)]
        .push(Place::Provider(at));
    }
    columns.retain(|column| !column.is_empty());
    // The source system shares one column: its tables, and below them their queues.
    let is_extractor =
        |place: &Place| matches!(place, Place::Object(at) if view.objects[*at].extractor.is_some());
    if columns.len() > 3 && columns[0].len() == 1 && columns[1].iter().all(is_extractor) {
        let second = columns.remove(1);
        columns[0].extend(second);
    }
    if columns.len() > ROOMY_COLUMNS
        && let ([Place::Object(source)], [Place::Dtp(dtp), Place::Object(_), ..]) =
            (&columns[0][..], &columns[1][..])
        && links[*dtp].0 == *source
        && !links[*dtp].2
    {
        let second = columns.remove(1);
        columns[0].extend(second);
    }
    let height = |place: &Place| match *place {
        Place::Object(at) => 1 + view.objects[at].tables.len(),
        Place::Dtp(at) => 3 * usize::from(is_open(at)),
        _ => 1,
    };
    if columns.is_empty() && !view.chains.is_empty() {
        columns.push(Vec::new());
    }
    for chain in 0..view.chains.len() {
        let shortest =
            columns.iter_mut().rev().min_by_key(|column| column.iter().map(height).sum::<usize>());
        shortest.into_iter().for_each(|column| column.push(Place::Chain(chain)));
    }
    columns
}
