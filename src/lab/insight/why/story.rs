//! A trace in sentences, depth first.

use super::trace::{Link, Place, Trace, TracedRows};
use super::transfer::UNWRITTEN;
use crate::data::RecordMode;
use crate::data::words::{count, grouped};
use crate::engine::store::BatchTable;
use crate::engine::{Change, ChangeCause, RequestId, TransferMode, Warehouse};
use crate::lab::Lab;
use crate::lab::insight::StoryEntry;
use crate::lab::insight::rows::{cell, describe, logs_of, place_name};
use crate::model::{Dtp, Origin};
use crate::scenario::Verb;

const ENTRIES: usize = 150;
/// So many rows are told of for each row that they make.
pub const BRANCHES: usize = 6;

pub struct Teller<'a> {
    pub trace: &'a Trace,
    pub lab: &'a Lab,
    pub story: Vec<StoryEntry>,
}

/// What the rules make of a row, unless they just copy the traced value.
fn rule_sentence(dtp: &Dtp, child: &TracedRows, read: &TracedRows, link: &Link) -> Option<String> {
    let (transformation, column) = (&dtp.transformation, child.column_in(&dtp.target)?);
    if child.remark(link.row) == Some(UNWRITTEN) {
        return None;
    }
    let field = &dtp.target.fields[column];
    let value = cell(field, link.value);
    let is_same = |from: usize| cell(&dtp.source.fields[from], read.value(link.parent)) == value;
    let mut how = match link
        .group
        .map(|group| &transformation.groups[usize::from(group)][column].origin)
    {
        None if transformation.is_expert => {
            "The expert routine, which may use any row of the package,".into()
        }
        None => "One of the rule groups".into(),
        Some(Origin::Nothing) => return Some(format!("No rule writes {}.", field.name)),
        Some(&Origin::Direct { column, .. }) => match &dtp.source.fields[column].name {
            _ if !is_same(column) && transformation.has_start => {
                "After the start routine, the rule".into()
            }
            name if *name == field.name && is_same(column) && transformation.groups.len() == 1 => {
                return None;
            }
            name => format!("The rule that reads {name}"),
        },
        Some(Origin::Constant(_)) => "A constant".into(),
        Some(Origin::Formula(_)) => "A formula".into(),
        Some(Origin::Routine(..)) => "A field routine".into(),
        Some(Origin::Lookup(lookup)) => format!("A look-up in {}", lookup.store.name),
        Some(Origin::Time(_)) => "A time conversion".into(),
        Some(Origin::Translation(own)) => {
            format!("A translation into {} by the rates in {}", own.to, own.rates.name)
        }
    };
    if let Some(group) = link.group.filter(|_| transformation.groups.len() > 1) {
        how += &format!(" in rule group {}", group + 1);
    }
    Some(format!("{how} gives {} {value}.", field.name))
}

impl Teller<'_> {
    pub fn say(&mut self, depth: usize, sentence: String) {
        self.story.push(StoryEntry { depth, sentence, table: None, row: None });
    }

    /// Tells of some rows, each with the link that leads to it, and says how many are left out.
    pub fn tell_all(
        &mut self,
        depth: usize,
        child: Option<&TracedRows>,
        links: &[Link],
        total: usize,
    ) {
        let mut told = 0;
        for counts in [true, false] {
            for link in links.iter().filter(|link| link.counts == counts) {
                if told < BRANCHES && self.story.len() < ENTRIES {
                    self.tell(depth, child, link);
                    told += 1;
                }
            }
        }
        if told < total {
            self.say(depth, format!("And {}.", count(total - told, "more row")));
        }
    }

    fn tell(&mut self, depth: usize, child: Option<&TracedRows>, link: &Link) {
        let (trace, warehouse, row) = (self.trace, self.lab.warehouse(), link.parent);
        let lot = &trace.lots[link.lot as usize];
        let mut sentences = vec![self.sentence(warehouse, lot, row)];
        if let Some((dtp, child)) =
            lot.dtp(warehouse).zip(child).filter(|_| lot.place == Place::Read)
        {
            let (package, place) = lot.rows.locate(row);
            let fault = logs_of(warehouse, lot.at)[package].fault(place as u32);
            sentences.extend(
                fault.map(|fault| format!("It went to the error stack. {}", fault.message)),
            );
            sentences.extend(rule_sentence(dtp, child, lot, link).filter(|_| fault.is_none()));
        }
        let links = if link.counts { lot.links_of(row) } else { &[] };
        if link.counts {
            sentences.extend(lot.remark(row).map(String::from));
        } else {
            sentences.push("It does not count: another row's value stands in its place.".into());
        }
        if links.len() > 1 && trace.lots[links[0].lot as usize].place == Place::Read {
            sentences.push(format!(
                "The DTP merged {} of one package into it.",
                count(links.len(), "row")
            ));
        }
        let found = trace.positions(warehouse, link.lot as usize, &[row]);
        let (table, row) = found.and_then(|(table, rows)| Some((table, *rows.first()?))).unzip();
        self.story.push(StoryEntry { depth, sentence: sentences.join(" "), table, row });
        self.tell_all(depth + 1, Some(lot), links, links.len());
    }

    fn sentence(&self, warehouse: &Warehouse, lot: &TracedRows, row: u32) -> String {
        let ((package, place), object) = (lot.rows.locate(row), &*lot.object);
        let values = describe(object, &lot.rows.parts[package], place, lot.column);
        let (id, mode) =
            (lot.request(warehouse).unwrap_or(0), lot.rows.get(row, object.mode_column()));
        let (name, active) = (&object.name, place_name(object, object.kind.active_table()));
        let dtp = lot.dtp(warehouse).map_or("", |dtp| &dtp.name);
        match (lot.place, warehouse.ledger().get(lot.at)) {
            (Place::Stack, _) => format!("The error stack holds {values}."),
            (Place::Queue, _) => format!("The source system has it ready for {name}: {values}."),
            (Place::Active, Some(_)) => format!("At that time {active} had {values}."),
            (Place::Active, None) | (_, None) => format!("In {active}: {values}."),
            (Place::Written, _) => format!("{dtp} wrote {values} to {name} in request {id}."),
            (Place::Read, _) => {
                let how = match warehouse.request(id).mode() {
                    Some(TransferMode::Errors) => "error",
                    Some(TransferMode::Full) => "full",
                    _ => "delta",
                };
                format!(
                    "{dtp} read {values} in its {how} request {id}, as record {} of package {}.",
                    place + 1,
                    package + 1
                )
            }
            (_, Some(entry)) => match entry.change {
                Change::Posted { cause: ChangeCause::Sid, .. } => {
                    format!("Drawing its SID gave {name} a row with blank attributes: {values}.")
                }
                Change::Posted { cause, .. } => {
                    let actor = if cause == ChangeCause::Api { "An API call" } else { "A posting" };
                    let did =
                        ["changed a row to", "created", "replaced the row with the before image"]
                            .get(mode as usize);
                    format!(
                        "{actor} to {name} at {} {} {values}.",
                        warehouse.time_text(entry.moment),
                        did.unwrap_or(&"removed the row with the reverse image")
                    )
                }
                Change::Stored { batch_table: BatchTable::Changelog, .. } => {
                    let image = match RecordMode::ALL[mode as usize] {
                        RecordMode::New => "a new image",
                        RecordMode::Before => "a before image, which takes the old values back",
                        RecordMode::Reverse => {
                            "a reverse image, which takes the removed values back"
                        }
                        _ => "an after image",
                    };
                    format!("Activation {id} of {name} logged {image}: {values}.")
                }
                _ => {
                    let table = place_name(object, object.kind.inbound_table());
                    format!(
                        "Request {id} put {values} into {table}.{}",
                        self.load_origin(lot, id, row)
                    )
                }
            },
        }
    }

    /// The file or typed row of a loaded row.
    fn load_origin(&self, lot: &TracedRows, id: RequestId, row: u32) -> String {
        let warehouse = self.lab.warehouse();
        let Some(report) = self
            .lab
            .reports()
            .find(|report| report.verb == Verb::Load && report.request == Some(id))
        else {
            return String::new();
        };
        let (step, loaded) =
            (&self.lab.scenario().steps[report.step - 1], lot.loaded_as(warehouse, id, row));
        let line =
            warehouse.request(id).line_numbers.as_ref().and_then(|numbers| numbers.of(loaded));
        let origin =
            match (step.get("file").and_then(|file| file.scalar()).zip(line), step.get("rows")) {
                (Some((file, line)), _) => format!(" It is line {} of {file}.", grouped(line)),
                (_, Some(_)) => {
                    format!(" It is row {} typed in step {}.", grouped(loaded + 1), report.step)
                }
                _ => String::new(),
            };
        let is_edited = warehouse.request(id).is_edited;
        origin + if is_edited { " The request has been edited in the PSA." } else { "" }
    }
}
