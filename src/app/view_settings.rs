//! What the user has chosen in the views, such as a query's filter. It outlasts the view's tab, and is saved and shared.

use std::collections::BTreeMap;
use std::rc::Rc;

use stagelab::model::Node;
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
    Prediction,
    HintsShown,
    /// Set while all goals of a lesson are met.
    LessonFinished,
}

/// Each setting with its name in links and saves, and the view that it belongs to. A learner's own have none.
const SETTINGS: [(ViewSetting, &str, Option<Tab>); 15] = [
    (ViewSetting::Zoom, "zoom", Some(Tab::Flow)),
    (ViewSetting::OpenCards, "open-cards", Some(Tab::Flow)),
    (ViewSetting::Request, "request", Some(Tab::Monitor)),
    (ViewSetting::RequestOffset, "request-offset", Some(Tab::Monitor)),
    (ViewSetting::Chain, "chain", Some(Tab::Chains)),
    (ViewSetting::ChainRun, "chain-run", Some(Tab::Chains)),
    (ViewSetting::Query, "query", Some(Tab::Query)),
    (ViewSetting::WorkbenchPart, "workbench-part", Some(Tab::WhatIf)),
    (ViewSetting::Comparison, "comparison", Some(Tab::WhatIf)),
    (ViewSetting::TriedSetting, "tried-setting", Some(Tab::WhatIf)),
    (ViewSetting::SweptValues, "swept-values", Some(Tab::WhatIf)),
    (ViewSetting::FollowedKey, "followed-key", Some(Tab::WhatIf)),
    (ViewSetting::Prediction, "prediction", None),
    (ViewSetting::HintsShown, "hints-shown", None),
    (ViewSetting::LessonFinished, "lesson-finished", None),
];

#[derive(Clone, Default, PartialEq)]
pub struct ViewSettings(Rc<BTreeMap<ViewSetting, Node>>);

impl ViewSettings {
    pub fn of(entries: Vec<(String, Node)>) -> ViewSettings {
        let known = |(name, value): (String, Node)| Some((SETTINGS.iter().find(|known| known.1 == name)?.0, value));
        ViewSettings(Rc::new(entries.into_iter().filter_map(known).collect()))
    }

    pub fn entries(&self) -> Vec<(String, Node)> {
        SETTINGS.iter().filter_map(|(setting, name, _)| Some((name.to_string(), self.get(*setting)?))).collect()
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

    /// Only those of one view.
    pub fn of_tab(&self, tab: &Tab) -> ViewSettings {
        let mut settings = self.clone();
        for (setting, ..) in SETTINGS.iter().filter(|known| known.2.as_ref() != Some(tab)) {
            settings.set(*setting, None);
        }
        settings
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

/// A setting's value if it has one, and the callback that changes it.
#[hook]
pub fn use_view_setting<T: SettingValue + 'static>(setting: ViewSetting) -> (Option<T>, Callback<Option<T>>) {
    let page = use_page();
    let settings: ViewSettings = use_context().expect("the app provides the view settings");
    let change = page.on(move |page, value: Option<T>| page.dispatch(Action::Choose(setting, value.map(T::write))));
    (settings.get(setting), change)
}
