//! Each DTP's source against its target, as they are now. For those that differ, a replay finds
//! the step at which they parted: it measures them whenever nothing is on its way.

use std::rc::Rc;

use super::investigation::Work;
use super::replay::Replay;
use super::rows::positions;
use super::traps;
use super::{Agreement, InquiryStatus, Insight, Layer, LayerPair, Reconciliation, Trap};
use crate::data::words::{count, list};
use crate::data::{Aggregation, Groups, RecordMode, Rows};
use crate::engine::report::Total;
use crate::engine::{Change, ChangeCause, RequestState, Status, Warehouse};
use crate::lab::{Lab, Notice};
use crate::model::{Dtp, Object, Origin, Role};
use crate::scenario::Verb;

const LISTED_KEYS: usize = 5;

/// A step, and the likely cause.
type Parting = (usize, String);

pub struct Reconciling {
    replay: Replay,
    /// For each DTP, in the model's order.
    layers: Vec<Watch>,
    /// The next DTP to look at after the last step.
    next: usize,
}

/// One DTP's two ends.
#[derive(Clone, Default)]
struct Watch {
    /// As they are in the end, where no replay is needed to judge them.
    settled: Option<LayerPair>,
    /// The revisions at which they were last looked at.
    seen: [u64; 2],
    parting: Option<Parting>,
}

/// The layer that a DTP's rows stand for. A queue stands for its table.
fn source_of(dtp: &Dtp) -> &Rc<Object> {
    dtp.source
        .extractor
        .as_ref()
        .filter(|_| dtp.from_queue)
        .map_or(&dtp.source, |extractor| &extractor.table)
}

/// The rows that a store shows, oldest first.
fn contents(warehouse: &Warehouse, object: &Object) -> Rows {
    let store = warehouse.store(&object.name);
    let shows_inbound = !matches!(object.role(), Role::Keyed | Role::Master);
    let green = store
        .inbound
        .iter()
        .filter(|own| shows_inbound && warehouse.request(*own.0).status == Status::Green);
    Rows::concat(
        object.width(),
        [&store.active.rows()].into_iter().chain(green.flat_map(|own| own.1.parts())),
    )
}

fn has_undergone(warehouse: &Warehouse, object: &str, sought: ChangeCause) -> bool {
    let mut own = warehouse.ledger().iter().filter(|entry| entry.object.name == object);
    own.any(|entry| matches!(&entry.change, Change::Posted { images, cause } if *cause == sought && !images.is_empty()))
}

fn is_waiting(warehouse: &Warehouse, dtp: &Dtp) -> bool {
    let (source, target) = (source_of(dtp), warehouse.store(&dtp.target.name));
    let (store, queue) = (warehouse.store(&source.name), warehouse.queue(&dtp.source.name));
    let is_unfetched = if dtp.delta && dtp.from_queue {
        queue.subscription(&dtp.name).is_none()
            || !queue.open_for(&dtp.name).is_empty()
            || !queue.waiting().is_empty()
    } else if dtp.delta {
        let position = &warehouse.dtp_state(&dtp.name).position;
        !position.is_initialised()
            || store
                .batch_table(store.delta_table())
                .keys()
                .any(|&id| position.fetcher(id).is_none())
    } else {
        let last = warehouse.ledger().iter().rev().find_map(|entry| match &entry.change {
            Change::Transferred { dtp: own, .. } if own.name == dtp.name => Some(false),
            Change::Stored { batch: None, .. } => None,
            _ => (entry.object.name == source.name).then_some(true),
        });
        last.unwrap_or(true)
    };
    let is_loaded = |id: &u32| {
        warehouse.request(*id).state == RequestState::Loaded
            && warehouse.request(*id).status == Status::Green
    };
    is_unfetched
        || (matches!(dtp.target.role(), Role::Keyed | Role::Master)
            && target.inbound.keys().any(is_loaded))
}

/// Both ends as they are, with the source's rows in the target's columns.
fn measure(warehouse: &Warehouse, dtp: &Dtp) -> LayerPair {
    let (source, target, transformation) = (source_of(dtp), &*dtp.target, &dtp.transformation);
    let copied = |column: usize| {
        let Origin::Direct { column: from, .. } = transformation.groups[0][column].origin else {
            return None;
        };
        let (field, from) = (&target.fields[column], source.column(&dtp.source.fields[from].name)?);
        let own = &source.fields[from];
        let is_number = own.kind.is_key_figure()
            && field.kind.is_key_figure()
            && own.kind.decimals() == field.kind.decimals();
        let is_whole =
            !matches!(transformation.updates[column], Some(Aggregation::Min | Aggregation::Max));
        ((own.shares_values(field) || is_number) && is_whole && transformation.groups.len() == 1)
            .then_some(from)
    };
    let columns: Vec<Option<usize>> = (0..target.width()).map(copied).collect();
    let (mut expected, actual) = (
        contents(warehouse, source).reshape(&columns),
        contents(warehouse, target).reshape(
            &columns.iter().zip(0..).map(|(from, to)| from.map(|_| to)).collect::<Vec<_>>(),
        ),
    );
    let has_key = target.key_width > 0 && columns[..target.key_width].iter().all(Option::is_some);
    let mut figures: Vec<usize> =
        target.data_columns().filter(|&column| columns[column].is_some()).collect();
    // A list of versions stands for the last of each key, where the target overwrites.
    if matches!(source.role(), Role::Source | Role::Appending)
        && !matches!(target.role(), Role::Additive | Role::Appending)
    {
        let is_summed = |column: &usize| transformation.updates[*column] == Some(Aggregation::Sum);
        let overwrites = figures
            .iter()
            .any(|column| !is_summed(column) && target.fields[*column].kind.is_key_figure());
        if has_key {
            let (groups, modes) = (
                Groups::of(&target.keys(&expected)),
                expected.columns[target.mode_column()].to_vec(),
            );
            let (mut kept, mut closed) = (vec![false; modes.len()], vec![false; groups.len()]);
            for (row, &mode) in modes.iter().enumerate().rev() {
                let closed = &mut closed[groups.of_row[row] as usize];
                kept[row] = !*closed && !RecordMode::removes_key(mode);
                *closed |= overwrites || RecordMode::removes_key(mode);
            }
            expected = expected.gather(&positions(&kept));
        }
        figures.retain(|column| if overwrites { has_key && !is_summed(column) } else { true });
    }
    let is_shown =
        |column: &usize| !target.fields[*column].kind.is_key_figure() || figures.contains(column);
    let shown: Vec<usize> = (0..target.mode_column()).filter(is_shown).collect();
    let fields: Vec<_> = shown.iter().map(|&column| target.fields[column].clone()).collect();
    let layer = |object: &Object, rows: &Rows| Layer {
        name: object.name.clone(),
        totals: Total::of(&fields, &rows.project(shown.iter().copied())),
        keys: None,
    };
    let mut pair = LayerPair {
        dtp: dtp.name.clone(),
        source: layer(source, &expected),
        target: layer(target, &actual),
        ..LayerPair::default()
    };
    if has_key && !target.is_dated() {
        let keys = Rows::concat(target.key_width, [&expected, &actual]);
        let groups = Groups::of(&keys);
        let mut sides = vec![0u8; groups.len()];
        groups.of_row.iter().enumerate().for_each(|(row, &key)| {
            sides[key as usize] |= if row < expected.len() { 1 } else { 2 }
        });
        [pair.source.keys, pair.target.keys] =
            [1, 2].map(|side| Some(sides.iter().filter(|&&own| own & side > 0).count()));
        // A cube keeps the keys of rows that cancel out.
        let only = |side: u8| {
            let rows = sides
                .iter()
                .zip(&groups.first_rows)
                .filter(|own| *own.0 == side && (side == 1 || target.role() != Role::Additive));
            rows.take(LISTED_KEYS).map(|own| target.describe_key(&keys, *own.1 as usize)).collect()
        };
        (pair.missing, pair.surplus) = (only(1), only(2));
        if has_undergone(warehouse, &target.name, ChangeCause::ZeroElimination) {
            pair.missing.clear();
        }
    }
    let has_others =
        warehouse.model().dtps_into(&target.name).any(|other| other.source.name != dtp.source.name);
    let is_waiting = warehouse
        .model()
        .dtps_into(&target.name)
        .filter(|other| other.delta || !dtp.delta)
        .any(|other| is_waiting(warehouse, other));
    pair.agreement = match pair.source.totals == pair.target.totals
        && pair.missing.is_empty()
        && pair.surplus.is_empty()
    {
        _ if has_others || (pair.source.totals.is_empty() && pair.source.keys.is_none()) => {
            Agreement::Incomparable
        }
        true => Agreement::Agree,
        false if is_waiting => Agreement::Waiting,
        false => Agreement::Parted,
    };
    pair
}

/// The likely reason why the ends of a DTP differ after the last step of a lab.
fn cause(lab: &Lab, dtp: &Dtp) -> String {
    let (warehouse, name, target) = (lab.warehouse(), &dtp.name, &dtp.target.name);
    let requests = || {
        warehouse
            .requests_in(target)
            .filter(|request| request.dtp().is_some_and(|own| own.name == *name))
    };
    let logs = || requests().flat_map(|request| &request.packages);
    let (stacked, transformation) = (warehouse.dtp_state(name).stack.len(), &dtp.transformation);
    let deletion = lab.reports().next_back().filter(|last| {
        matches!(last.verb, Verb::Delete | Verb::DeleteRequest | Verb::Empty | Verb::CleanUp)
    });
    // A PSA adds up its after images just as a cube does.
    let explains = |trap: Trap| {
        trap != Trap::StackWithoutGroup && (trap != Trap::AfterImagesAdded || dtp.from_queue)
    };
    let trap = traps::of_dtp(lab, dtp).into_iter().find(|finding| explains(finding.trap));
    let source = &source_of(dtp).name;
    let has_lost = |object: &str| {
        let mut loads = warehouse.store(object).loads.iter();
        has_undergone(warehouse, object, ChangeCause::Deletion)
            || loads.any(|&id| {
                matches!(warehouse.request(id).state, RequestState::Deleted | RequestState::Purged)
            })
    };
    match (deletion, warehouse.not_green_in(target).next(), trap) {
        (Some(report), ..) => {
            format!("{} No delta carries that to the other layer.", report.message)
        }
        _ if stacked > 0 => format!("The error stack of {name} has {}.", count(stacked, "row")),
        _ if logs().any(|log| log.dropped) => format!("{name} dropped a package with errors."),
        (_, Some(red), _) => format!("Request {} in {target} is not green.", red.id),
        (.., Some(finding)) => finding.explanation,
        _ if requests().any(|request| request.filtered > 0) => {
            format!("The filter of {name} keeps rows out.")
        }
        _ if logs().any(|log| log.skips() > 0) => {
            format!("The transformation of {name} skips rows.")
        }
        _ if transformation.has_start || transformation.has_end || transformation.is_expert => {
            "A routine may change the rows.".into()
        }
        _ if has_undergone(warehouse, target, ChangeCause::Api) => {
            format!("The API has written to {target} as well.")
        }
        _ if requests()
            .next()
            .is_some_and(|first| first.transferred == 0 && !first.sources.is_empty()) =>
        {
            format!("The init of {name} moved no data.")
        }
        _ if dtp.only_once && has_lost(target) => {
            format!("{name} gets each delta only once, even after its request is deleted.")
        }
        _ if has_lost(source) => {
            format!("Rows were deleted from {source}, and no delta carries that.")
        }
        _ if dtp.from_queue => {
            format!(
                "The extractor of {} has not delivered every change just once.",
                dtp.source.name
            )
        }
        _ if !dtp.delta => format!("A full load removes nothing from {target}."),
        _ => "Ask why about a total, or follow a key, to see the cause.".into(),
    }
}

impl Reconciling {
    pub fn new(lab: &Lab) -> Reconciling {
        // A step that is under way has left the warehouse in a state that no replay ends in.
        let watch = |dtp: &Rc<Dtp>| {
            let pair = (!lab.is_running()).then(|| measure(lab.warehouse(), dtp));
            let is_settled = |pair: &LayerPair| {
                matches!(pair.agreement, Agreement::Agree | Agreement::Incomparable)
            };
            Watch { settled: pair.filter(is_settled), ..Watch::default() }
        };
        let layers = lab.warehouse().model().dtps.values().map(watch).collect();
        Reconciling { replay: Replay::of(lab), layers, next: usize::MAX }
    }

    fn finish(&mut self) -> Reconciliation {
        let (warehouse, mut layers) = (self.replay.lab.warehouse(), Vec::new());
        for (at, watch) in self.layers.iter_mut().enumerate() {
            let replayed = || Some(measure(warehouse, warehouse.model().dtps.get_index(at)?.1));
            let Some(mut pair) = watch.settled.take().or_else(replayed) else { continue };
            let parting = watch.parting.as_ref();
            let ends = format!("{} and {}", pair.source.name, pair.target.name);
            let side = |layer: &Layer| {
                list(
                    layer
                        .totals
                        .iter()
                        .map(|total| total.describe().to_string())
                        .chain(layer.keys.map(|keys| count(keys, "key"))),
                )
            };
            pair.sentence = match (pair.agreement, parting) {
                (Agreement::Agree, _) => format!("{ends} agree: {}.", side(&pair.target)),
                (Agreement::Incomparable, _) => format!(
                    "{ends} cannot be compared: no key or key figure is just copied, or the target has other sources too."
                ),
                (_, Some((step, cause))) => {
                    (pair.agreement, pair.parted_at) = (Agreement::Parted, Some(*step));
                    format!(
                        "{ends} part at step {}, and now have {} against {}. {cause}",
                        step + 1,
                        side(&pair.source),
                        side(&pair.target)
                    )
                }
                _ => format!("{ends} differ for now: rows have yet to be fetched or activated."),
            };
            layers.push(pair);
        }
        let first =
            layers.iter().filter(|pair| pair.parted_at.is_some()).min_by_key(|pair| pair.parted_at);
        let headline =
            match first.or(layers.iter().find(|pair| pair.agreement == Agreement::Waiting)) {
                Some(pair) => pair.sentence.clone(),
                None if layers.iter().any(|pair| pair.agreement == Agreement::Agree) => {
                    "All layers that can be compared agree.".into()
                }
                None => "No two layers can be compared.".into(),
            };
        Reconciliation { headline, layers }
    }
}

impl Work for Reconciling {
    fn advance(&mut self, _: &Lab) -> Result<InquiryStatus, Notice> {
        let (lab, warehouse) = (&self.replay.lab, self.replay.lab.warehouse());
        if let Some((_, dtp)) = warehouse.model().dtps.get_index(self.next) {
            self.layers.resize(self.layers.len().max(self.next + 1), Watch::default());
            let Watch { settled, seen, parting } = &mut self.layers[self.next];
            let revisions =
                [source_of(dtp), &dtp.target].map(|object| warehouse.store(&object.name).revision);
            let has_changed = std::mem::replace(seen, revisions) != revisions;
            if settled.is_none()
                && has_changed
                && (parting.is_some() || !is_waiting(warehouse, dtp))
            {
                match measure(warehouse, dtp).agreement {
                    Agreement::Parted => {
                        _ = parting.get_or_insert_with(|| (lab.position() - 1, cause(lab, dtp)))
                    }
                    Agreement::Waiting => {}
                    _ => *parting = None,
                }
            }
            self.next += 1;
        } else if self.replay.has_ended() || self.layers.iter().all(|watch| watch.settled.is_some())
        {
            return Ok(InquiryStatus::Done(Insight::Reconcile(self.finish())));
        } else if self.replay.tick()? {
            self.next = 0;
        }
        self.replay.progress(0, 1)
    }
}
