//! The lessons of the course that comes with the page. Only their list is part of its module, and
//! each lesson's file is fetched when it is opened.

/// A line `# Chapter` for each chapter, and a line `name | title | topic` for each of its lessons.
const COURSE: &str = include_str!("../../www/lessons/course.txt");
/// Each lesson has one save, for the latest attempt. Its id is this prefix and the lesson's name.
const ATTEMPT_PREFIX: &str = "lesson-";
/// The store gives a copy the id of its original, this sign and a number.
const COPY_SIGN: char = '~';

#[derive(Clone, Copy, PartialEq)]
pub struct LessonEntry {
    /// Counts from 1.
    pub number: usize,
    pub chapter: &'static str,
    /// The name of its file, and its name in the address.
    pub name: &'static str,
    pub title: &'static str,
    pub topic: &'static str,
}

impl LessonEntry {
    pub fn all() -> Vec<LessonEntry> {
        let mut all = Vec::new();
        let mut chapter = "";
        for line in COURSE.lines() {
            if let [name, title, topic] = line.split(" | ").collect::<Vec<_>>()[..] {
                all.push(LessonEntry { number: all.len() + 1, chapter, name, title, topic });
            } else if let Some(heading) = line.strip_prefix("# ") {
                chapter = heading;
            }
        }
        all
    }

    /// The lesson that the save with this id is an attempt at, or a copy of an attempt.
    pub fn of_save(id: &str) -> Option<LessonEntry> {
        let name = id.strip_prefix(ATTEMPT_PREFIX)?.split(COPY_SIGN).next()?;
        LessonEntry::all().into_iter().find(|entry| entry.name == name)
    }

    pub fn next(self) -> Option<LessonEntry> {
        LessonEntry::all().get(self.number).copied()
    }
}

/// The id of the save for an attempt at the lesson with this name.
pub fn attempt_id(lesson: &str) -> String {
    format!("{ATTEMPT_PREFIX}{lesson}")
}

/// Whether a save is the one that its lesson goes on with. A copy from a second tab is not.
pub fn is_attempt(id: &str) -> bool {
    id.starts_with(ATTEMPT_PREFIX) && !id.contains(COPY_SIGN)
}
