//! How a status is shown: by a colour, a glyph and a word, and never by the colour alone.
//!
//! The page turns these values into the classes of its style sheets, and a picture into colours.

use crate::engine::chain::EntryResult;
use crate::engine::report::Total;
use crate::engine::{MarkKind, RequestState, Status};
use crate::lab::view::{Fate, Lanes, PackageLine, RequestLine, RowView};
use crate::message;
use crate::message::Message;
use crate::message::text::printable;

/// Lanes are drawn for this many parallel processes.
pub const SHOWN_PROCESSES: usize = 8;

/// A small shape that is drawn in strokes, so that it depends on no font.
#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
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

impl Glyph {
    /// Its strokes, as an SVG path in a square of 16.
    pub fn path(self) -> &'static str {
        match self {
            Glyph::Check => "M3 8.5l3.2 3.2L13 4.5",
            Glyph::Cross => "M4 4l8 8M12 4l-8 8",
            Glyph::Clock => "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.2l2 1.3",
            Glyph::Pause => "M6 3v10M10 3v10",
            Glyph::Pencil => "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
            Glyph::Warning => "M8 2.2L14.3 13.5H1.7zM8 6.5v3M8 11.5v.01",
            Glyph::Plus => "M8 3v10M3 8h10",
            Glyph::Minus => "M3 8h10",
            Glyph::Run => "M5 3.5L12 8l-7 4.5z",
        }
    }
}

/// The colour of a badge.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Green,
    Red,
    Amber,
    Running,
    Gone,
}

/// A status in a small rounded box.
#[derive(Clone, PartialEq)]
pub struct Badge {
    pub tone: Tone,
    pub glyph: Glyph,
    pub label: Message,
}

impl Badge {
    /// A request's number in the colour of its status.
    pub fn of_request(request: &RequestLine) -> Badge {
        let (tone, glyph) = match request.status {
            _ if request.state == RequestState::Deleted => (Tone::Gone, Glyph::Minus),
            Status::Red => (Tone::Red, Glyph::Cross),
            Status::Yellow => (Tone::Running, Glyph::Run),
            Status::Green if request.waits => (Tone::Amber, Glyph::Clock),
            Status::Green => (Tone::Green, Glyph::Check),
        };
        Badge { tone, glyph, label: Message::verbatim(request.id.to_string()) }
    }

    /// A request's status in a word, whether or not it waits for activation.
    pub fn of_status(request: &RequestLine) -> Badge {
        let label = match request.state == RequestState::Deleted {
            true => message!(BadgeDeleted),
            false => request.status_label(),
        };
        Badge { label, ..Badge::of_request(&RequestLine { waits: false, ..request.clone() }) }
    }

    /// The result of a chain's run, or of one of its processes.
    pub fn of_result(result: EntryResult) -> Badge {
        let (tone, glyph, label) = match result {
            EntryResult::Waiting => (Tone::Amber, Glyph::Clock, message!(BadgeWaiting)),
            EntryResult::Running => (Tone::Running, Glyph::Run, message!(BadgeRunning)),
            EntryResult::Green => (Tone::Green, Glyph::Check, message!(BadgeGreen)),
            EntryResult::Red => (Tone::Red, Glyph::Cross, message!(BadgeRed)),
            EntryResult::Replaced => (Tone::Gone, Glyph::Cross, message!(BadgeTriedAgain)),
            EntryResult::Merged => (Tone::Gone, Glyph::Plus, message!(BadgeMerged)),
        };
        Badge { tone, glyph, label }
    }
}

impl RequestLine {
    pub fn status_label(&self) -> Message {
        match self.status {
            Status::Green => message!(BadgeGreen),
            Status::Yellow => message!(BadgeYellow),
            Status::Red => message!(BadgeRed),
        }
    }
}

/// How a row of a table or a package stands out.
#[derive(Clone, Copy, PartialEq)]
pub enum RowLook {
    Plain,
    /// The present step read it.
    Read,
    /// The present step wrote it.
    Written,
    /// It has a value that its field cannot hold, as only a PSA permits.
    Misfit,
    /// A DTP has decided on it.
    Judged(Fate),
}

impl RowView {
    pub fn look(&self) -> RowLook {
        match (&self.verdict, self.mark) {
            (Some(verdict), _) => RowLook::Judged(verdict.fate),
            _ if !self.bad.is_empty() => RowLook::Misfit,
            (None, Some(MarkKind::Read)) => RowLook::Read,
            (None, Some(_)) => RowLook::Written,
            (None, None) => RowLook::Plain,
        }
    }
}

impl Fate {
    pub fn glyph(self) -> Glyph {
        match self {
            Fate::Written => Glyph::Check,
            Fate::Error => Glyph::Cross,
            Fate::Held => Glyph::Pause,
            Fate::Corrected => Glyph::Pencil,
            Fate::Dropped => Glyph::Minus,
        }
    }

    /// One word, for a table's narrow column.
    pub fn label(self) -> Message {
        match self {
            Fate::Written => message!(GridFatePassed),
            Fate::Error => message!(GridFateError),
            Fate::Held => message!(GridFateHeld),
            Fate::Corrected => message!(GridFateCorrected),
            Fate::Dropped => message!(GridFateDropped),
        }
    }
}

/// How a package's bar in its lane stands out.
#[derive(Clone, Copy, PartialEq)]
pub enum PackageLook {
    Sound,
    /// Some of its records failed or are held.
    Faulty,
    Dropped,
}

impl PackageLine {
    pub fn look(&self) -> PackageLook {
        match self.errors + self.held {
            _ if self.dropped => PackageLook::Dropped,
            0 => PackageLook::Sound,
            _ => PackageLook::Faulty,
        }
    }
}

impl Lanes {
    pub fn caption(&self) -> Message {
        let Lanes { processes, count: packages, .. } = *self;
        match self.packages.len() {
            shown if shown < packages => {
                message!(LanesCaptionOfFirst { packages, processes, shown })
            }
            _ => message!(LanesCaption { packages, processes }),
        }
    }
}

/// `A` to `Z` for the first parallel processes, and numbers for the rest.
pub fn process_name(process: usize) -> String {
    if process < 26 { char::from(b'A' + process as u8).into() } else { (process + 1).to_string() }
}

/// The text of a semantic group's chip.
pub fn group_label(values: &str) -> Message {
    if values.is_empty() { message!(GridBlankGroup) } else { Message::verbatim(printable(values)) }
}

/// As in "Total QTY".
pub fn total_label(total: &Total) -> Message {
    message!(CardTotalLabel { title: &total.title, field: &total.field })
}
