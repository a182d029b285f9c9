//! The controls that a lesson can hide, and which of them a learner needs to take a step.

use serde::{Deserialize, Serialize};

use super::{Lesson, Verb, verb};
use crate::message;
use crate::message::Message;
use crate::model::{Model, Node, Role, UpdateMode, change_keys};

/// A part of the page that a lesson can show or hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PageControl {
    Load,
    Run,
    Activate,
    Errors,
    Settings,
    Manage,
    Requests,
    Clock,
    Model,
    Monitor,
    Chains,
    Query,
    WhatIf,
    Text,
}

impl PageControl {
    pub const ALL: [PageControl; 14] = [
        PageControl::Load,
        PageControl::Run,
        PageControl::Activate,
        PageControl::Errors,
        PageControl::Settings,
        PageControl::Manage,
        PageControl::Requests,
        PageControl::Clock,
        PageControl::Model,
        PageControl::Monitor,
        PageControl::Chains,
        PageControl::Query,
        PageControl::WhatIf,
        PageControl::Text,
    ];

    /// As a scenario spells it.
    pub const fn keyword(self) -> &'static str {
        match self {
            PageControl::Load => "load",
            PageControl::Run => "run",
            PageControl::Activate => "activate",
            PageControl::Errors => "errors",
            PageControl::Settings => "settings",
            PageControl::Manage => "manage",
            PageControl::Requests => "requests",
            PageControl::Clock => "clock",
            PageControl::Model => "model",
            PageControl::Monitor => "monitor",
            PageControl::Chains => "chains",
            PageControl::Query => "query",
            PageControl::WhatIf => "what-if",
            PageControl::Text => "text",
        }
    }

    pub fn named(keyword: &str) -> Option<PageControl> {
        PageControl::ALL.into_iter().find(|known| known.keyword() == keyword)
    }

    pub fn label(self) -> Message {
        match self {
            PageControl::Load => message!(PageControlLoad),
            PageControl::Run => message!(PageControlRun),
            PageControl::Activate => message!(PageControlActivate),
            PageControl::Errors => message!(PageControlErrors),
            PageControl::Settings => message!(PageControlSettings),
            PageControl::Manage => message!(PageControlManage),
            PageControl::Requests => message!(PageControlRequests),
            PageControl::Clock => message!(PageControlClock),
            PageControl::Model => message!(PageControlModel),
            PageControl::Monitor => message!(PageControlMonitor),
            PageControl::Chains => message!(PageControlChains),
            PageControl::Query => message!(PageControlQuery),
            PageControl::WhatIf => message!(PageControlWhatIf),
            PageControl::Text => message!(PageControlText),
        }
    }
}

/// Keys that say something about a step, and not what it does.
const REMARKS: [&str; 3] = ["say", "as", "outcome"];

/// Whether two steps do the same, whatever is said about them.
pub fn do_the_same(one: &Node, other: &Node) -> bool {
    let is_within = |step: &Node, other: &Node| {
        let mut deeds = step.entries().iter().filter(|(key, _)| !REMARKS.contains(&key.as_str()));
        deeds.all(|(key, value)| other.get(key) == Some(value))
    };
    is_within(one, other) && is_within(other, one)
}

impl Lesson {
    /// A hidden control without which a learner cannot take this step, in a situation with this model.
    pub fn lacks(&self, step: &Node, model: &Model) -> Option<PageControl> {
        let controls = controls_for(step, model);
        let is_offered = self.buttons.iter().any(|(_, prepared)| do_the_same(prepared, step))
            || controls.iter().any(|control| self.hidden.iter().all(|hidden| hidden != control));
        controls.first().copied().filter(|_| !is_offered)
    }
}

/// Each of these is enough to take the step in the page. The most direct comes first.
fn controls_for(step: &Node, model: &Model) -> &'static [PageControl] {
    let (verb, subject) = verb(step);
    let is_on = |key: &str| step.get(key).is_some_and(|value| *value != false.into());
    let is_direct = model.objects.get(subject).is_some_and(|object| object.role() == Role::Direct);
    let is_collected = model.objects.get(subject).and_then(|object| object.extractor.as_ref());
    let is_collected =
        is_collected.is_some_and(|extractor| extractor.update_mode != UpdateMode::Direct);
    let Some(verb) = verb else { return &[] };
    match verb {
        Verb::Expect => &[],
        Verb::Query => &[PageControl::Query],
        // This card's button is Collect, which leaves the InfoPackage to its menu.
        Verb::Load if is_collected => &[PageControl::Manage],
        Verb::Load
        | Verb::Post
        | Verb::Remove
        | Verb::Collect
        | Verb::Insert
        | Verb::Update
        | Verb::Modify
        | Verb::Read => &[PageControl::Load, PageControl::Manage],
        Verb::Delete if is_direct => &[PageControl::Load, PageControl::Manage],
        Verb::Edit => &[PageControl::Load],
        Verb::Run if is_on("repair") || is_on("without_data") => &[PageControl::Manage],
        Verb::Run => &[PageControl::Run],
        Verb::Activate if is_on("until") || step.get("condense") == Some(&false.into()) => {
            &[PageControl::Manage]
        }
        Verb::Activate => &[PageControl::Activate, PageControl::Manage],
        Verb::ChangeRun => &[PageControl::Activate],
        Verb::Correct | Verb::RunErrorDtp => &[PageControl::Errors],
        Verb::SetStatus | Verb::DeleteRequest => &[PageControl::Requests],
        Verb::Wait
        | Verb::Start
        | Verb::Schedule
        | Verb::Unschedule
        | Verb::RepairChain
        | Verb::RepeatChain => &[PageControl::Clock, PageControl::Chains],
        Verb::Fail => &[PageControl::Chains],
        Verb::Change => controls_for_change(subject, model),
        Verb::Delete
        | Verb::Compress
        | Verb::Empty
        | Verb::CleanUp
        | Verb::CreateAdso
        | Verb::Generate
        | Verb::FillSetup
        | Verb::DeleteSetup
        | Verb::CleanQueue => controls_for_menu(subject, model),
    }
}

fn controls_for_change(path: &str, model: &Model) -> &'static [PageControl] {
    let keys = change_keys(path);
    let name = keys.get(1).copied().unwrap_or_default();
    let is_new = keys.len() == 2 && model.section_of(name).is_none();
    match keys[0] {
        "transformation" => &[PageControl::Settings],
        "settings" => &[PageControl::Model],
        "chain" if is_new => &[PageControl::Chains, PageControl::Model],
        _ if is_new => &[PageControl::Model],
        "dtp" => &[PageControl::Settings],
        "chain" => &[PageControl::Chains, PageControl::Manage],
        "field" => &[PageControl::Manage, PageControl::Model],
        _ => controls_for_menu(name, model),
    }
}

/// The ways to an object's ⋯ menu. An extractor's Extract button opens it too.
fn controls_for_menu(name: &str, model: &Model) -> &'static [PageControl] {
    match model.objects.get(name).and_then(|object| object.extractor.as_ref()) {
        Some(extractor) if extractor.update_mode == UpdateMode::Direct => {
            &[PageControl::Manage, PageControl::Load]
        }
        _ => &[PageControl::Manage],
    }
}
