//! How far the learner has got, kept in the browser and exchanged as CSV.
//!
//! ```text
//! lesson,standing,prediction,title
//! one-order,solved,wrong,One order changes: 70 or 120?
//! ```
//!
//! The browser keeps the second and third cell under the key `stagelab-lesson:` and the first.

use stagelab::files::{Format, TextTable, Unreadable};
use stagelab::model::{Choices, name_of};
use web_sys::Storage;

use crate::lessons::LessonEntry;

const KEY: &str = "stagelab-lesson:";
const COLUMNS: [&str; 4] = ["lesson", "standing", "prediction", "title"];
const STANDINGS: Choices<Standing> = &[
    ("new", Standing::New),
    ("begun", Standing::Begun),
    ("watched", Standing::Watched),
    ("solved", Standing::Solved),
];
const PREDICTIONS: Choices<Option<bool>> =
    &[("", None), ("right", Some(true)), ("wrong", Some(false))];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    #[default]
    New,
    Begun,
    Watched,
    Solved,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Record {
    pub standing: Standing,
    /// Whether the first prediction was right.
    pub prediction: Option<bool>,
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
}

/// A lesson from outside the course goes by the words of its title.
pub fn own_name(title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    ["own"].into_iter().chain(words).collect::<Vec<_>>().join("-")
}

impl Record {
    fn parse(standing: &str, prediction: &str) -> Option<Record> {
        Some(Record {
            standing: STANDINGS.iter().find(|known| known.0 == standing)?.1,
            prediction: PREDICTIONS.iter().find(|known| known.0 == prediction)?.1,
        })
    }

    fn cells(self) -> [&'static str; 2] {
        [name_of(STANDINGS, self.standing), name_of(PREDICTIONS, self.prediction)]
    }

    pub fn of(name: &str) -> Record {
        let stored = storage()
            .and_then(|storage| storage.get_item(&format!("{KEY}{name}")).ok()?)
            .unwrap_or_default();
        stored
            .split_once(',')
            .and_then(|(standing, prediction)| Record::parse(standing, prediction))
            .unwrap_or_default()
    }

    /// Adds to what is kept, and never takes from it. False if the browser does not store it.
    pub fn keep(self, name: &str) -> bool {
        let old = Record::of(name);
        let both = Record {
            standing: old.standing.max(self.standing),
            prediction: old.prediction.or(self.prediction),
        };
        storage().is_some_and(|storage| {
            storage.set_item(&format!("{KEY}{name}"), &both.cells().join(",")).is_ok()
        })
    }
}

/// The lessons that have a record, by name.
fn recorded() -> Vec<String> {
    let keys = storage()
        .into_iter()
        .flat_map(|own| (0..own.length().unwrap_or(0)).filter_map(move |at| own.key(at).ok()?));
    keys.filter_map(|key| key.strip_prefix(KEY).map(String::from)).collect()
}

pub fn export() -> String {
    let course = LessonEntry::all();
    let others =
        recorded().into_iter().filter(|name| course.iter().all(|entry| entry.name != name));
    let lessons = course
        .iter()
        .map(|entry| (entry.name.to_owned(), entry.title))
        .chain(others.map(|name| (name, "")));
    let row = |(name, title): (String, &str)| {
        let [standing, prediction] = Record::of(&name).cells();
        [&name, standing, prediction, title].map(String::from).into()
    };
    let table = TextTable {
        columns: COLUMNS.map(String::from).into(),
        numeric: vec![false; 4],
        rows: lessons.map(row).collect(),
    };
    format!("\u{feff}{}", table.write(Format::Csv))
}

/// Takes all of an export, also as a spreadsheet has saved it again, or nothing.
pub fn import(text: &str) -> Result<(), Unreadable> {
    let cells = |line| -> Vec<&str> {
        str::split(line, [',', ';', '\t']).map(|cell| cell.trim().trim_matches('"')).collect()
    };
    let mut lines = text
        .lines()
        .map(cells)
        .zip(1..)
        .filter(|(cells, _)| cells.iter().any(|cell| !cell.is_empty()));
    let bad = |cause: String| Unreadable::new(cause, "Choose a file that Export has written.");
    if lines.next().is_none_or(|(header, _)| !header.starts_with(&COLUMNS[..3])) {
        return Err(bad(format!("its first line is not {}", COLUMNS.join(","))));
    }
    let record = |(cells, line): (Vec<&str>, usize)| {
        let record = match cells[..] {
            [name, standing, prediction, ..] if is_name(name) => {
                Record::parse(standing, prediction).map(|own| (name.to_owned(), own))
            }
            _ => None,
        };
        record.ok_or_else(|| bad(format!("line {line} is not a lesson with its standing")))
    };
    let records: Vec<_> = lines.map(record).collect::<Result<_, _>>()?;
    match records
        .into_iter()
        .all(|(name, record)| record == Record::default() || record.keep(&name))
    {
        true => Ok(()),
        false => Err(Unreadable::new(
            "the browser's storage is full or blocked",
            "Let this site store data.",
        )),
    }
}

pub fn forget() {
    recorded().iter().for_each(|name| {
        drop(storage().map(|storage| storage.remove_item(&format!("{KEY}{name}"))))
    });
}
