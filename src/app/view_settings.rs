//! What the user has chosen in the views, such as a query's filter. It outlasts the view's tab, and is saved and shared.

use std::collections::BTreeMap;
use std::rc::Rc;

use stagelab::model::{Node, Value};
use yew::prelude::*;

use crate::page::use_page;
use crate::state::{Action, Tab};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ViewSetting {
    Zoom,
    /// The cards that the user has folded or unfolded.
    OpenCards,
    Request,
    RequestOffset,
    Chain,
    ChainRun,
    Query,
    WorkbenchPart,
    Comparison,
    TriedSetting,
    SweptValues,
    FollowedKey,
    /// The row, total or key whose story is told at the side.
    Inspection,
    Prediction,
    HintsShown,
    /// Set while all goals of a lesson are met.
    LessonFinished,
}

#[derive(PartialEq)]
enum Scope {
    View(Tab),
    EveryView,
    /// Part of one learner's attempt, and so of no link.
    Learner,
}

/// Each setting with its name in links and saves.
const SETTINGS: [(ViewSetting, &str, Scope); 16] = [
    (ViewSetting::Zoom, "zoom", Scope::View(Tab::Flow)),
    (ViewSetting::OpenCards, "open-cards", Scope::View(Tab::Flow)),
    (ViewSetting::Request, "request", Scope::View(Tab::Monitor)),
    (ViewSetting::RequestOffset, "request-offset", Scope::View(Tab::Monitor)),
    (ViewSetting::Chain, "chain", Scope::View(Tab::Chains)),
    (ViewSetting::ChainRun, "chain-run", Scope::View(Tab::Chains)),
    (ViewSetting::Query, "query", Scope::View(Tab::Query)),
    (ViewSetting::WorkbenchPart, "workbench-part", Scope::View(Tab::WhatIf)),
    (ViewSetting::Comparison, "comparison", Scope::View(Tab::WhatIf)),
    (ViewSetting::TriedSetting, "tried-setting", Scope::View(Tab::WhatIf)),
    (ViewSetting::SweptValues, "swept-values", Scope::View(Tab::WhatIf)),
    (ViewSetting::FollowedKey, "followed-key", Scope::View(Tab::WhatIf)),
    (ViewSetting::Inspection, "inspection", Scope::EveryView),
    (ViewSetting::Prediction, "prediction", Scope::Learner),
    (ViewSetting::HintsShown, "hints-shown", Scope::Learner),
    (ViewSetting::LessonFinished, "lesson-finished", Scope::Learner),
];

#[derive(Clone, Default, PartialEq)]
pub struct ViewSettings(Rc<BTreeMap<ViewSetting, Node>>);

impl ViewSettings {
    pub fn of(entries: Vec<(String, Node)>) -> ViewSettings {
        let known = |(name, value): (String, Node)| {
            Some((SETTINGS.iter().find(|known| known.1 == name)?.0, value))
        };
        ViewSettings(Rc::new(entries.into_iter().filter_map(known).collect()))
    }

    pub fn entries(&self) -> Vec<(String, Node)> {
        SETTINGS
            .iter()
            .filter_map(|(setting, name, _)| Some((name.to_string(), self.get(*setting)?)))
            .collect()
    }

    pub fn get<T: SettingValue>(&self, setting: ViewSetting) -> Option<T> {
        self.0.get(&setting).and_then(T::read)
    }

    pub fn set(&mut self, setting: ViewSetting, value: Option<Node>) {
        let settings = Rc::make_mut(&mut self.0);
        match value {
            Some(value) => settings.insert(setting, value),
            None => settings.remove(&setting),
        };
    }

    /// Follows a field, object or chain to its new name.
    pub fn rename(&mut self, old: &str, new: &str) {
        for setting in [
            ViewSetting::OpenCards,
            ViewSetting::Chain,
            ViewSetting::Query,
            ViewSetting::FollowedKey,
        ] {
            let node: Option<Node> = self.get(setting);
            self.set(setting, node.map(|node| renamed(&node, old, new)));
        }
    }

    /// Only those that show in one view.
    pub fn of_tab(&self, tab: &Tab) -> ViewSettings {
        let mut settings = self.clone();
        for (setting, ..) in SETTINGS
            .iter()
            .filter(|known| ![Scope::View(tab.clone()), Scope::EveryView].contains(&known.2))
        {
            settings.set(*setting, None);
        }
        settings
    }
}

/// In these settings, a name is a key or a text. Under `where` and `values`, only the keys are names.
fn renamed(node: &Node, old: &str, new: &str) -> Node {
    let name = |name: &str| if name == old { new.to_owned() } else { name.to_owned() };
    let entry = |(key, value): &(String, Node)| match key.as_str() {
        "where" | "values" => (
            key.clone(),
            Node::table(value.entries().iter().map(|(field, data)| (name(field), data.clone()))),
        ),
        _ => (name(key), renamed(value, old, new)),
    };
    match &node.value {
        Value::Text(text) => name(text).into(),
        Value::List(items) => Node::list(items.iter().map(|item| renamed(item, old, new))),
        Value::Table(entries) => Node::table(entries.iter().map(entry)),
        Value::Bare(_) | Value::Flag(_) => node.clone(),
    }
}

/// A value that a setting can have. One that a link has got wrong reads as not set.
pub trait SettingValue: Sized {
    fn read(node: &Node) -> Option<Self>;
    fn write(self) -> Node;
}

impl SettingValue for Node {
    fn read(node: &Node) -> Option<Node> {
        Some(node.clone())
    }

    fn write(self) -> Node {
        self
    }
}

impl SettingValue for String {
    fn read(node: &Node) -> Option<String> {
        node.scalar().map(String::from)
    }

    fn write(self) -> Node {
        self.into()
    }
}

impl SettingValue for usize {
    fn read(node: &Node) -> Option<usize> {
        node.scalar()?.parse().ok()
    }

    fn write(self) -> Node {
        self.into()
    }
}

impl SettingValue for Vec<(String, String)> {
    fn read(node: &Node) -> Option<Self> {
        node.entries()
            .iter()
            .map(|(key, value)| Some((key.clone(), String::read(value)?)))
            .collect()
    }

    fn write(self) -> Node {
        Node::table(self.into_iter().map(|(key, value)| (key, value.into())))
    }
}

/// A setting's value if it has one, and the callback that changes it.
#[hook]
pub fn use_view_setting<T: SettingValue + 'static>(
    setting: ViewSetting,
) -> (Option<T>, Callback<Option<T>>) {
    let page = use_page();
    let settings: ViewSettings = use_context().expect("the app provides the view settings");
    let change = page.on(move |page, value: Option<T>| {
        page.dispatch(Action::Choose(setting, value.map(T::write)))
    });
    (settings.get(setting), change)
}
