//! The classes, signs and words by which the page and its pictures show a status.

use crate::data::words::{count, grouped};
use crate::engine::chain::EntryResult;
use crate::engine::{RequestState, Status};
use crate::lab::view::{Fate, Lanes, RequestLine};

/// A status is never told by its colour alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Check,
    Cross,
    Clock,
    Pause,
    Pencil,
    Warning,
    Plus,
    Minus,
    Run,
}

impl Sign {
    /// Its strokes in a square of 16.
    pub fn path(self) -> &'static str {
        match self {
            Sign::Check => "M3 8.5l3.2 3.2L13 4.5",
            Sign::Cross => "M4 4l8 8M12 4l-8 8",
            Sign::Clock => "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.2l2 1.3",
            Sign::Pause => "M6 3v10M10 3v10",
            Sign::Pencil => "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
            Sign::Warning => "M8 2.2L14.3 13.5H1.7zM8 6.5v3M8 11.5v.01",
            Sign::Plus => "M8 3v10M3 8h10",
            Sign::Minus => "M3 8h10",
            Sign::Run => "M5 3.5L12 8l-7 4.5z",
        }
    }
}

impl RequestLine {
    pub fn look(&self) -> (&'static str, Sign) {
        match self.status {
            _ if self.state == RequestState::Deleted => ("gone", Sign::Minus),
            Status::Red => ("red", Sign::Cross),
            Status::Yellow => ("running", Sign::Run),
            Status::Green if self.waits => ("amber", Sign::Clock),
            Status::Green => ("green", Sign::Check),
        }
    }
}

impl Fate {
    pub fn look(self) -> (&'static str, Sign) {
        match self {
            Fate::Written => ("passed", Sign::Check),
            Fate::Error => ("error", Sign::Cross),
            Fate::Held => ("held", Sign::Pause),
            Fate::Corrected => ("corrected", Sign::Pencil),
            Fate::Dropped => ("dropped", Sign::Minus),
        }
    }
}

pub fn result_look(result: EntryResult) -> (&'static str, Sign, &'static str) {
    match result {
        EntryResult::Waiting => ("amber", Sign::Clock, "waiting"),
        EntryResult::Running => ("running", Sign::Run, "running"),
        EntryResult::Green => ("green", Sign::Check, "green"),
        EntryResult::Red => ("red", Sign::Cross, "red"),
        EntryResult::Replaced => ("gone", Sign::Cross, "tried again"),
        EntryResult::Merged => ("gone", Sign::Plus, "merged"),
    }
}

impl Lanes {
    pub fn caption(&self) -> String {
        let first = match self.packages.len() {
            shown if shown < self.count => format!(" (the first {})", grouped(shown)),
            _ => String::new(),
        };
        format!("{} on {}{first}", count(self.count, "package"), count(self.processes, "process"))
    }
}

/// `A` to `Z`, then numbers.
pub fn process_name(process: usize) -> String {
    if process < 26 { char::from(b'A' + process as u8).into() } else { (process + 1).to_string() }
}

/// The short name of a record mode.
pub fn mode_name(letter: &str) -> &'static str {
    match letter {
        "" => "after",
        "N" => "new",
        "X" => "before",
        "A" => "additive",
        "D" => "delete",
        "R" => "reverse",
        _ => "",
    }
}

/// `standard DSO` as `Standard DSO`.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
