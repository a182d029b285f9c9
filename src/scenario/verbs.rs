//! The key of a step that says what it does.

use serde::{Deserialize, Serialize};

use crate::data::words::{nearest, quoted};
use crate::message;
use crate::message::Message;
use crate::model::{Node, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Load,
    Run,
    Activate,
    Expect,
    Correct,
    RunErrorDtp,
    SetStatus,
    Change,
    Insert,
    Update,
    Modify,
    Read,
    Delete,
    DeleteRequest,
    Compress,
    Edit,
    Empty,
    CleanUp,
    Query,
    CreateAdso,
    ChangeRun,
    Post,
    Remove,
    Generate,
    Collect,
    FillSetup,
    DeleteSetup,
    CleanQueue,
    Start,
    Schedule,
    Unschedule,
    RepairChain,
    RepeatChain,
    Fail,
    Wait,
}

impl Verb {
    pub const ALL: [Verb; 35] = [
        Verb::Load,
        Verb::Run,
        Verb::Activate,
        Verb::Expect,
        Verb::Correct,
        Verb::RunErrorDtp,
        Verb::SetStatus,
        Verb::Change,
        Verb::Insert,
        Verb::Update,
        Verb::Modify,
        Verb::Read,
        Verb::Delete,
        Verb::DeleteRequest,
        Verb::Compress,
        Verb::Edit,
        Verb::Empty,
        Verb::CleanUp,
        Verb::Query,
        Verb::CreateAdso,
        Verb::ChangeRun,
        Verb::Post,
        Verb::Remove,
        Verb::Generate,
        Verb::Collect,
        Verb::FillSetup,
        Verb::DeleteSetup,
        Verb::CleanQueue,
        Verb::Start,
        Verb::Schedule,
        Verb::Unschedule,
        Verb::RepairChain,
        Verb::RepeatChain,
        Verb::Fail,
        Verb::Wait,
    ];

    /// As a scenario spells it.
    pub const fn keyword(self) -> &'static str {
        match self {
            Verb::Load => "load",
            Verb::Run => "run",
            Verb::Activate => "activate",
            Verb::Expect => "expect",
            Verb::Correct => "correct",
            Verb::RunErrorDtp => "run_error_dtp",
            Verb::SetStatus => "set_status",
            Verb::Change => "change",
            Verb::Insert => "insert",
            Verb::Update => "update",
            Verb::Modify => "modify",
            Verb::Read => "read",
            Verb::Delete => "delete",
            Verb::DeleteRequest => "delete_request",
            Verb::Compress => "compress",
            Verb::Edit => "edit",
            Verb::Empty => "empty",
            Verb::CleanUp => "clean_up",
            Verb::Query => "query",
            Verb::CreateAdso => "create_adso",
            Verb::ChangeRun => "change_run",
            Verb::Post => "post",
            Verb::Remove => "remove",
            Verb::Generate => "generate",
            Verb::Collect => "collect",
            Verb::FillSetup => "fill_setup",
            Verb::DeleteSetup => "delete_setup",
            Verb::CleanQueue => "clean_queue",
            Verb::Start => "start",
            Verb::Schedule => "schedule",
            Verb::Unschedule => "unschedule",
            Verb::RepairChain => "repair_chain",
            Verb::RepeatChain => "repeat_chain",
            Verb::Fail => "fail",
            Verb::Wait => "wait",
        }
    }

    pub fn named(keyword: &str) -> Option<Verb> {
        Verb::ALL.into_iter().find(|known| known.keyword() == keyword)
    }

    pub fn caption(self) -> Message {
        match self {
            Verb::Load => message!(VerbLoad),
            Verb::Run => message!(VerbRun),
            Verb::Activate => message!(VerbActivate),
            Verb::Expect => message!(VerbExpect),
            Verb::Correct => message!(VerbCorrect),
            Verb::RunErrorDtp => message!(VerbRunErrorDtp),
            Verb::SetStatus => message!(VerbSetStatus),
            Verb::Change => message!(VerbChange),
            Verb::Insert => message!(VerbInsert),
            Verb::Update => message!(VerbUpdate),
            Verb::Modify => message!(VerbModify),
            Verb::Read => message!(VerbRead),
            Verb::Delete => message!(VerbDelete),
            Verb::DeleteRequest => message!(VerbDeleteRequest),
            Verb::Compress => message!(VerbCompress),
            Verb::Edit => message!(VerbEdit),
            Verb::Empty => message!(VerbEmpty),
            Verb::CleanUp => message!(VerbCleanUp),
            Verb::Query => message!(VerbQuery),
            Verb::CreateAdso => message!(VerbCreateAdso),
            Verb::ChangeRun => message!(VerbChangeRun),
            Verb::Post => message!(VerbPost),
            Verb::Remove => message!(VerbRemove),
            Verb::Generate => message!(VerbGenerate),
            Verb::Collect => message!(VerbCollect),
            Verb::FillSetup => message!(VerbFillSetup),
            Verb::DeleteSetup => message!(VerbDeleteSetup),
            Verb::CleanQueue => message!(VerbCleanQueue),
            Verb::Start => message!(VerbStart),
            Verb::Schedule => message!(VerbSchedule),
            Verb::Unschedule => message!(VerbUnschedule),
            Verb::RepairChain => message!(VerbRepairChain),
            Verb::RepeatChain => message!(VerbRepeatChain),
            Verb::Fail => message!(VerbFail),
            Verb::Wait => message!(VerbWait),
        }
    }

    /// `None` for a table that is no step.
    pub fn of(step: &Node) -> Option<Verb> {
        step.entries().iter().find_map(|(key, _)| Verb::named(key))
    }

    /// What a step applies this verb to, if it has this verb.
    pub fn subject_in(self, step: &Node) -> Option<&str> {
        step.get(self.keyword())?.scalar()
    }

    /// A step that has only this verb and its subject.
    pub fn step(self, subject: impl ToString) -> Node {
        Node::table([(self.keyword(), subject.to_string().into())])
    }

    pub fn changes_model(self) -> bool {
        matches!(self, Verb::Change | Verb::CreateAdso)
    }
}

/// A step's verb, and what it applies to.
pub fn verb(step: &Node) -> (Option<Verb>, &str) {
    let verb = Verb::of(step);
    (verb, verb.and_then(|verb| verb.subject_in(step)).unwrap_or_default())
}

/// What a step's verb applies to: a name, a request, a path in the model or a length of time.
pub fn subject_of(step: &Node) -> &str {
    verb(step).1
}

/// The one verb of a step, with the section named after it.
pub(super) fn find_verb(mut section: Section<'_>) -> Option<(Verb, Section<'_>)> {
    let (node, all) = (section.node, || Verb::ALL.into_iter().map(Verb::keyword));
    let mut verbs = all().filter(|verb| node.get(verb).is_some());
    match (verbs.next(), verbs.next()) {
        (Some(verb), None) => {
            section.title = format!("the `{verb}` step").into();
            return Some((Verb::named(verb)?, section));
        }
        (Some(verb), Some(second)) => {
            section.problems.add(
                &section.place(second),
                format!("this step has two verbs, `{verb}` and `{second}`"),
                "Start each with its own [[step]].",
            );
        }
        _ => {
            let keys = node.entries().iter().filter(|(key, _)| {
                !["say", "as", "outcome", "rows", "where", "set", "to"].contains(&key.as_str())
            });
            let near =
                keys.filter_map(|(key, node)| Some((key, node, nearest(key, all())?))).next();
            match near {
                Some((key, node, near)) => section.problems.add(
                    &node.key(),
                    format!("a step has an unknown key {}", quoted(key)),
                    format!("Did you mean `{near}`?"),
                ),
                None => section.problems.add(
                    node,
                    "this step has no verb",
                    format!("Add one of {}.", all().collect::<Vec<_>>().join(", ")),
                ),
            }
        }
    }
    None
}
