//! Makes up postings from a seed. With a key of two fields or more, an order has four items.

use std::rc::Rc;

use crate::data::words::{count, grouped};
use crate::data::{Column, Field, Kind, RecordMode, Rows};
use crate::engine::store::Tally;
use crate::engine::{Advance, Beat, Job, JobFailure, Phase, Progress, Status, Warehouse};
use crate::files::{Intake, RowSource, Unreadable};
use crate::model::Object;

const PACKAGE_SIZE: usize = 50_000;
/// A characteristic has at most this many values.
const POOL: u64 = 40;

/// Shares in percent. The rest are new rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mix {
    pub changes: u64,
    pub deletions: u64,
    /// Rows with a value in lower case, which gets no SID.
    pub bad: u64,
    pub seed: u64,
}

/// How many postings have been made up for an object, and how many keys.
#[derive(Clone, Copy, Default)]
pub struct Serial {
    postings: u64,
    keys: u64,
}

fn random(seed: u64, number: u64, purpose: u64) -> u64 {
    let mix = |value: u64| (value ^ (value >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(mix(mix(seed ^ (purpose << 40)).wrapping_add(number)) + 1) >> 20
}

/// The cell for a field's value number `index`.
fn value(field: &Field, index: u64, today: u32, is_key: bool) -> i64 {
    let length = field.kind.length();
    let text = match field.kind {
        Kind::Cuky => "EUR".into(),
        Kind::Unit => "PC".into(),
        Kind::Dats if is_key => crate::data::calendar::Date::new(today)
            .and_then(|day| day.add_days(index as i64))
            .map_or(today, |day| day.digits())
            .to_string(),
        Kind::Dats => today.to_string(),
        Kind::Tims => format!("{:02}{:02}00", index / 60 % 24, index % 60),
        Kind::Char(3..) if !is_key && !field.options.alpha => {
            format!(
                "{}{index:02}",
                field.name.chars().find(char::is_ascii_uppercase).unwrap_or('V')
            )
        }
        _ => (index % 10u64.pow(length.min(18) as u32)).to_string(),
    };
    field.parse(&text).unwrap_or(0)
}

/// The next postings. Changes and deletions go to keys from before this call.
fn postings(object: &Object, mix: Mix, serial: &mut Serial, length: usize, today: u32) -> Rows {
    let (known, numbers) = (serial.keys, serial.postings..serial.postings + length as u64);
    serial.postings = numbers.end;
    let mut pick = |number: u64| match random(mix.seed, number, 0) % 100 {
        roll if known > 0 && roll < mix.changes + mix.deletions => {
            (random(mix.seed, number, 1) % known, roll >= mix.changes)
        }
        _ => {
            serial.keys += 1;
            (serial.keys - 1, false)
        }
    };
    let picks: Vec<(u64, bool)> = numbers.clone().map(&mut pick).collect();
    // A DataSource has no key, so its first characteristic stands in for one.
    let first = object.fields.iter().position(|field| !field.kind.is_key_figure()).unwrap_or(0);
    let (items, is_text) = (if object.key_width > 1 { 4 } else { 1 }, |at: &usize| {
        *at > first && matches!(object.fields[*at].kind, Kind::Char(_))
    });
    let spoiled = object.data_columns().rfind(is_text);
    let column = |(at, field): (usize, &Rc<Field>)| {
        let mut pool = [None; POOL as usize];
        let cell = |(&(key, deletes), number): (&(u64, bool), u64)| match field.kind {
            _ if field.is_record_mode() => {
                if deletes && (object.key_width > 0 || object.carries_mode()) {
                    RecordMode::Delete.code()
                } else {
                    0
                }
            }
            kind if kind.is_key_figure() => {
                let (scale, most) = (
                    10i64.pow(kind.decimals().into()),
                    if matches!(kind, Kind::Curr { .. }) { 5000 } else { 100 },
                );
                (1 + random(mix.seed, number, 2 + at as u64) as i64 % most)
                    .saturating_mul(scale)
                    .min(kind.limit())
            }
            _ if at == first => value(
                field,
                key / items + if field.kind.length() >= 10 { 1_000_001 } else { 1 },
                today,
                true,
            ),
            _ if at + 1 == object.key_width => {
                *pool[(key % items) as usize].get_or_insert_with(|| {
                    value(
                        field,
                        (key % items + 1) * if field.kind.length() > 1 { 10 } else { 1 },
                        today,
                        true,
                    )
                })
            }
            _ if at < object.key_width => {
                *pool[0].get_or_insert_with(|| value(field, 1, today, true))
            }
            _ if spoiled == Some(at) && random(mix.seed, number, 9999) % 100 < mix.bad => {
                field.intern("x")
            }
            _ => {
                let index = random(mix.seed, key, 2 + at as u64) % POOL;
                *pool[index as usize].get_or_insert_with(|| value(field, index + 1, today, false))
            }
        };
        Column::from_values(&picks.iter().zip(numbers.clone()).map(cell).collect::<Vec<_>>())
    };
    Rows::new(object.fields.iter().enumerate().map(column).collect(), length)
}

impl Warehouse {
    /// Makes up postings in a source table.
    pub(in crate::engine) fn generate(
        &mut self,
        table: &Rc<Object>,
        mix: Mix,
        length: usize,
    ) -> (Tally, Beat) {
        let today = self.clock().date;
        let rows = postings(
            table,
            mix,
            self.agenda.serials.entry(table.name.clone()).or_default(),
            length,
            today,
        );
        let (change, beat) = self.commit(table, rows, 0, Beat::new(Phase::Write, &table.name, ""));
        (
            change.tally,
            Beat {
                sentence: format!(
                    "The generator posts to {}: {}.",
                    table.name,
                    change.tally.describe()
                )
                .into(),
                ..beat
            },
        )
    }
}

/// Many postings at once, a package at a time.
pub struct GeneratedPostings {
    table: Rc<Object>,
    mix: Mix,
    total: usize,
    done: usize,
    tally: Tally,
}

impl GeneratedPostings {
    pub fn new(table: Rc<Object>, mix: Mix, total: usize) -> GeneratedPostings {
        GeneratedPostings { table, mix, total, done: 0, tally: Tally::default() }
    }
}

impl Job for GeneratedPostings {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        // Packages start small, so that there soon are rows to change.
        let grown = if self.mix.changes + self.mix.deletions > 0 {
            (self.done / 4).clamp(1, PACKAGE_SIZE)
        } else {
            PACKAGE_SIZE
        };
        let length = grown.min(self.total - self.done);
        let (tally, beat) = warehouse.generate(&self.table, self.mix, length);
        self.tally.add(tally);
        self.done += length;
        Ok(match self.done < self.total {
            true => Advance::Working(Progress {
                label: format!("Posting row {}", grouped(self.done)).into(),
                fraction: self.done as f64 / self.total as f64,
            }),
            false => {
                let sentence = format!(
                    "The generator makes {} in {}: {}.",
                    count(self.total, "posting"),
                    self.table.name,
                    self.tally.describe()
                );
                Advance::Done(
                    if length == self.total {
                        Beat { sentence: sentence.into(), ..beat }
                    } else {
                        Beat::new(Phase::Write, &self.table.name, sentence)
                    }
                    .finish(Status::Green),
                )
            }
        })
    }
}

/// Made-up rows for a load into a PSA.
pub struct GeneratedRows {
    source: Rc<Object>,
    mix: Mix,
    serial: Serial,
    today: u32,
    total: usize,
    done: usize,
}

impl GeneratedRows {
    /// New keys follow those of all loads up to the newest that is not deleted.
    pub fn new(warehouse: &Warehouse, source: Rc<Object>, mix: Mix, total: usize) -> GeneratedRows {
        let newest =
            warehouse.requests_in(&source.name).next_back().map_or(0, |request| request.id);
        let loads = warehouse.store(&source.name).loads.iter().take_while(|&&id| id <= newest);
        let loaded = loads.map(|&id| warehouse.request(id).added as u64).sum();
        GeneratedRows {
            source,
            mix,
            serial: Serial { postings: loaded, keys: loaded },
            today: warehouse.clock().date,
            total,
            done: 0,
        }
    }
}

impl RowSource for GeneratedRows {
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable> {
        let length = limit.min(self.total - self.done);
        self.done += length;
        Ok(postings(&self.source, self.mix, &mut self.serial, length, self.today))
    }

    fn progress(&self) -> f64 {
        self.done as f64 / self.total as f64
    }

    fn finish(&mut self) -> Result<Intake, Unreadable> {
        Ok(Intake::default())
    }
}
