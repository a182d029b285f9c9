//! What the page and a [`Session`](super::Session) say to each other.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::FileExcerpt;
use super::identity::AffectedStep;
use super::insight::{self, Inquiry, Insight};
use super::view::{
    Arrangement, ChainLog, DataMart, Definition, QueryView, RequestDetail, RequestList, Sample,
    Stream, TableId, TableView, Trial, View,
};
use super::{ChangePreview, Rewrite};
use crate::data::Kind;
use crate::data::words::list;
use crate::engine::{Progress, Refusal, Remedy, RequestId, Warehouse};
use crate::files::{Proposal, Reading, Setting};
use crate::message::Message;
use crate::model::{Diagnostic, Node};
use crate::scenario::editing::Removal;
use crate::scenario::{Experiment, Merged, Variant};

/// A point in a scenario: so many steps have ended, and so many beats of the next have played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    pub beat: usize,
}

impl Moment {
    pub fn after(step: usize) -> Moment {
        Moment { step, beat: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Starts on another scenario, with so many steps done.
    Open(String, usize, Vec<Variant>),
    /// Starts on another scenario, at the very moment at which it was left.
    Reopen(String, Moment, Vec<Variant>),
    Undo,
    Redo,
    /// Makes a variant the scenario, which becomes a variant itself. Or drops it.
    Switch(usize),
    DropVariant(usize),
    /// Writes how its file is read into a step, and goes on.
    Settle(usize, Setting),
    /// Replaces the scenario's text and stays at the same step.
    Edit(String),
    /// Begins one more step, which then goes on by [`Command::Continue`].
    Step,
    Play,
    Pause,
    /// The next beat, while stepping or playing. The page sends it at the user's pace.
    Continue,
    Back,
    Seek(Moment),
    /// Undoes the step that is at work.
    Cancel,
    /// Takes a step here and adds it to the scenario, unless it is refused.
    Act(Node),
    /// Changes a definition by whatever differs between two states of its form.
    Change {
        path: String,
        before: Node,
        after: Node,
        from_start: bool,
    },
    /// Adds a definition to the model: by a step, unless none has been taken.
    Add {
        section: String,
        name: String,
        definition: Node,
    },
    Rewrite(Rewrite),
    /// Makes the edit that was last held back because it affects other steps.
    Decide(Decision),
    /// Takes the learner's steps out of a lesson.
    StartOver {
        shows_solution: bool,
    },
    /// Starts or stops the clock. While it runs, the page sends ticks of so many simulated milliseconds.
    Clock(bool),
    Tick(u32),
    /// The host has new data files.
    Resume,
    Ask(Question),
}

/// What becomes of the steps that an edit affects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Decision {
    KeepSteps,
    TakeStepsOut,
}

impl Command {
    /// The command that takes up an experiment where it was left.
    pub fn opening(experiment: Experiment) -> Command {
        let Experiment { text, step, beat, variants, .. } = experiment;
        match beat {
            Some(beat) => Command::Reopen(text, Moment { step, beat }, variants),
            None => Command::Open(text, step, variants),
        }
    }
}

/// A question changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Window {
        table: TableId,
        offset: usize,
        arrangement: Arrangement,
    },
    /// The requests, newest first, from this one of them on.
    Requests(usize),
    Request(RequestId),
    DataMarts,
    /// Fields and a key for a file, as far as the user's settings and types leave them open.
    Proposal {
        file: String,
        settings: Vec<Setting>,
        /// Each is a field's name and a type as a scenario writes it.
        types: Vec<(String, String)>,
    },
    /// A chain's runs, with one of them or the latest in detail.
    ChainLog(String, Option<usize>),
    Streams,
    Deletion(RequestId),
    Emptying(String),
    /// The result of a `query` step.
    Query(Node),
    /// The settings of a field, object, DTP or provider, or with no name those of the system.
    Settings(Option<String>),
    /// The rules that a DTP uses.
    Rules(String),
    /// What is wrong with a form as it stands, and what its transformation makes of a row.
    Trial {
        path: String,
        before: Node,
        after: Node,
        sample: Option<Sample>,
    },
    /// What applying such a form would do to the history of its settings.
    ChangePreview {
        path: String,
        before: Node,
        after: Node,
    },
    /// Whether a text is a sound scenario.
    Check(String),
    /// What SAP would not compile in the code of a sound scenario with this text.
    Remarks(String),
    /// A draft that was begun from `base`, with what has happened to the scenario since.
    Merge {
        base: String,
        draft: String,
    },
    /// What these scenarios read of their files.
    Excerpts(Vec<String>),
    Inquiry(Inquiry),
    /// The settings that are worth a what-if.
    Sweepable,
    /// The plan for removing a definition.
    Removal(String),
    Step(usize),
    /// The lesson as its form has it, and the goals that the tables meet now.
    Lesson,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Done,
    Notice(Notice),
    Window(Rc<TableView>),
    Requests(RequestList),
    Request(Rc<RequestDetail>),
    DataMarts(Vec<DataMart>),
    ChainLog(ChainLog),
    Streams(Vec<Stream>),
    /// What a deletion would do, a sentence for each thing.
    Effects(Vec<String>),
    Query(Rc<QueryView>),
    Definition(Definition),
    Trial(Rc<Trial>),
    ChangePreview(ChangePreview),
    Removal(Rc<Removal>),
    Proposal(Rc<Proposal>),
    /// The data files that a sound scenario names.
    Files(Vec<String>),
    Remarks(Vec<Diagnostic>),
    Merged(Merged),
    Excerpts(Vec<FileExcerpt>),
    Insight(Rc<Insight>),
    Sweepable(Vec<insight::Setting>),
    /// A step, and its keys as TOML.
    Step(Node, String),
    Lesson {
        form: Node,
        offers: Vec<Node>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ToWorker {
    /// Comes back with the answer.
    pub ticket: u32,
    pub command: Command,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The scenario's text, whenever it changes.
    Text(String),
    View(Rc<View>),
    Progress(Progress),
    /// The work that progress was about has ended.
    Idle,
    Variants(Vec<Variant>),
    Answer(u32, Answer),
}

/// Why something was not done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub problems: Vec<Diagnostic>,
    pub offers: Vec<Offer>,
    /// The steps from which an edit would take away what they need.
    pub affected: Vec<AffectedStep>,
    /// The readings of an ambiguous file, or the ways to go on with such an edit. Each has the command that takes it.
    pub choices: Vec<(String, Command)>,
}

/// A way out of a refusal, with the words for its button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    pub remedy: Remedy,
}

impl Notice {
    pub fn new(message: impl Into<Message>, hint: impl Into<Message>) -> Notice {
        vec![Diagnostic::new(message, hint)].into()
    }

    /// Problems in a text that the user has not seen, and so without their lines and in the words of a form.
    pub(super) fn unplaced(problems: impl IntoIterator<Item = Diagnostic>) -> Notice {
        problems.into_iter().map(Diagnostic::for_form).collect::<Vec<_>>().into()
    }

    /// Asks which reading is right, in place of naming the settings.
    pub(super) fn choosing(
        mut self,
        readings: &[Reading],
        command: impl Fn(&Setting) -> Command,
    ) -> Notice {
        self.choices = readings
            .iter()
            .map(|reading| (reading.label.to_string(), command(&reading.setting)))
            .collect();
        self.problems.iter_mut().filter(|_| !readings.is_empty()).for_each(|problem| {
            (problem.detail.line, problem.hint) = (None, "Which is right?".into())
        });
        self
    }

    /// Stored rows cannot follow every change of type, so the fields are widened from the start.
    pub(super) fn of_small_fields(wider_types: &[(String, Kind)]) -> Option<Notice> {
        let types = list(wider_types.iter().map(|(field, kind)| format!("{field} as {kind}")));
        let overrides = wider_types
            .iter()
            .map(|(field, kind)| (format!("field.{field}.type"), format!("\"{kind}\"")));
        let widen =
            Command::Rewrite(Rewrite::Adopt(insight::Variant::Overrides(overrides.collect())));
        let notice = Notice::new(
            "This file needs more room.",
            format!("Widening defines {types} from the start."),
        );
        let choices = vec![("Widen and load again".into(), widen)];
        (!wider_types.is_empty()).then_some(Notice { choices, ..notice })
    }

    pub(super) fn of_refusal(refusal: &Refusal, warehouse: &Warehouse) -> Notice {
        let offers = refusal.detail.iter().map(|remedy| Offer::of(remedy, warehouse)).collect();
        Notice { offers, ..Notice::new(&refusal.message, &refusal.hint) }
    }
}

impl From<Vec<Diagnostic>> for Notice {
    fn from(problems: Vec<Diagnostic>) -> Notice {
        Notice { problems, ..Notice::default() }
    }
}
