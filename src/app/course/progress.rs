//! How far the learner has got in each lesson. The browser keeps it, and it is exchanged as CSV:
//!
//! ```text
//! lesson,standing,prediction,title
//! one-order,solved,wrong,One order changes: 70 or 120?
//! ```
//!
//! In `localStorage` this row is `solved,wrong`, under the key `stagelab-lesson:one-order`.

use stagelab::files::{Format, TextTable, Unreadable};
use stagelab::message;
use stagelab::message::Message;
use web_sys::Storage;

use crate::lessons::LessonEntry;

const KEY_PREFIX: &str = "stagelab-lesson:";
const COLUMNS: [&str; 4] = ["lesson", "standing", "prediction", "title"];

/// In the order in which a learner can advance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LessonStatus {
    #[default]
    New,
    Begun,
    /// Finished with "Show me".
    Watched,
    Solved,
}

impl LessonStatus {
    const ALL: [LessonStatus; 4] = [Self::New, Self::Begun, Self::Watched, Self::Solved];

    fn keyword(self) -> &'static str {
        match self {
            LessonStatus::New => "new",
            LessonStatus::Begun => "begun",
            LessonStatus::Watched => "watched",
            LessonStatus::Solved => "solved",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct LessonProgress {
    pub status: LessonStatus,
    /// Whether the first prediction was right, if the learner has made one.
    pub predicted_rightly: Option<bool>,
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}

fn storage_key(lesson: &str) -> String {
    format!("{KEY_PREFIX}{lesson}")
}

fn is_lesson_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
}

/// A lesson from outside the course has no name, and so goes by the words of its title.
pub fn name_from_title(title: &str) -> String {
    let mut name = String::from("own");
    for word in title.split(|letter: char| !letter.is_alphanumeric()) {
        if !word.is_empty() {
            name.extend(["-", word]);
        }
    }
    name
}

impl LessonProgress {
    fn from_cells(status: &str, prediction: &str) -> Option<LessonProgress> {
        let status = LessonStatus::ALL.into_iter().find(|known| known.keyword() == status)?;
        let predicted_rightly = match prediction {
            "" => None,
            "right" => Some(true),
            "wrong" => Some(false),
            _ => return None,
        };
        Some(LessonProgress { status, predicted_rightly })
    }

    fn cells(self) -> [&'static str; 2] {
        let prediction = match self.predicted_rightly {
            None => "",
            Some(true) => "right",
            Some(false) => "wrong",
        };
        [self.status.keyword(), prediction]
    }

    /// What the browser has stored. A missing or damaged entry reads as a new lesson.
    pub fn load(lesson: &str) -> LessonProgress {
        let read = || {
            let stored = storage()?.get_item(&storage_key(lesson)).ok()??;
            let (status, prediction) = stored.split_once(',')?;
            LessonProgress::from_cells(status, prediction)
        };
        read().unwrap_or_default()
    }

    /// Adds to what is stored, and never takes from it. False if the browser refuses.
    pub fn save(self, lesson: &str) -> bool {
        if self == LessonProgress::default() {
            return true;
        }
        let stored = LessonProgress::load(lesson);
        let merged = LessonProgress {
            status: stored.status.max(self.status),
            predicted_rightly: stored.predicted_rightly.or(self.predicted_rightly),
        };
        let value = merged.cells().join(",");
        storage().is_some_and(|storage| storage.set_item(&storage_key(lesson), &value).is_ok())
    }
}

/// The names of the lessons for which anything is stored.
fn stored_lessons() -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter_map(|key| key.strip_prefix(KEY_PREFIX).map(String::from)).collect()
}

/// A row for each lesson of the course, and then for each other lesson that has been begun.
pub fn export() -> String {
    let row = |name: &str, title: &str| {
        let [status, prediction] = LessonProgress::load(name).cells();
        Vec::from([name, status, prediction, title].map(String::from))
    };
    let course = LessonEntry::all();
    let mut rows: Vec<_> = course.iter().map(|lesson| row(lesson.name, lesson.title)).collect();
    for name in stored_lessons() {
        if course.iter().all(|lesson| lesson.name != name) {
            rows.push(row(&name, ""));
        }
    }
    let columns = COLUMNS.map(String::from).into();
    let table = TextTable { columns, numeric: vec![false; COLUMNS.len()], rows };
    // The byte order mark tells a spreadsheet that this is UTF-8.
    format!("\u{feff}{}", table.write(Format::Csv))
}

/// Takes all rows of an export, or none. A spreadsheet may have saved the file again.
pub fn import(text: &str) -> Result<(), Unreadable> {
    for (lesson, progress) in read_export(text)? {
        if !progress.save(lesson) {
            let hint = message!(ProgressAllowStorage);
            return Err(Unreadable::new(message!(ProgressStorageRefuses), hint));
        }
    }
    Ok(())
}

fn read_export(text: &str) -> Result<Vec<(&str, LessonProgress)>, Unreadable> {
    let unreadable = |cause: Message| Unreadable::new(cause, message!(ProgressChooseExport));
    let numbered = text.lines().map(split_cells).zip(1_usize..);
    let mut lines = numbered.filter(|(cells, _)| cells.iter().any(|cell| !cell.is_empty()));
    if lines.next().is_none_or(|(header, _)| !header.starts_with(&COLUMNS[..3])) {
        return Err(unreadable(message!(ProgressWrongHeader { header: COLUMNS.join(",") })));
    }
    let mut lessons = Vec::new();
    for (cells, line) in lines {
        let progress = match cells[..] {
            [name, status, prediction, ..] if is_lesson_name(name) => {
                LessonProgress::from_cells(status, prediction)
            }
            _ => None,
        };
        let progress = progress.ok_or_else(|| unreadable(message!(ProgressWrongLine { line })))?;
        lessons.push((cells[0], progress));
    }
    Ok(lessons)
}

/// Only a title can hold a separator, and titles are not read. So quotes need no more care.
fn split_cells(line: &str) -> Vec<&str> {
    line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"')).collect()
}

/// Erases the progress in all lessons.
pub fn forget() {
    let Some(storage) = storage() else { return };
    for lesson in stored_lessons() {
        _ = storage.remove_item(&storage_key(&lesson));
    }
}
