//! The workbench's tab, with a tool for each kind of question.

use std::rc::Rc;

use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use stagelab::scenario;
use yew::prelude::*;

use super::advice::Advice;
use super::choosing::{CompareForm, SweepForm};
use super::journey::FollowForm;
use super::layers::Reconcile;
use super::what_if::WhatIf;
use crate::page::use_view_setting;
use crate::state::{ViewSetting, ViewSettingValue};

#[derive(Clone, Copy, PartialEq)]
enum WorkbenchTool {
    Advice,
    Compare,
    Sweep,
    Reconcile,
    Follow,
}

impl WorkbenchTool {
    const ALL: [Self; 5] =
        [Self::Advice, Self::Compare, Self::Sweep, Self::Reconcile, Self::Follow];

    fn label(self) -> Message {
        match self {
            Self::Advice => message!(WorkbenchAdvice),
            Self::Compare => message!(WorkbenchCompare),
            Self::Sweep => message!(WorkbenchSweep),
            Self::Reconcile => message!(WorkbenchReconcile),
            Self::Follow => message!(WorkbenchFollow),
        }
    }

    fn purpose(self) -> Message {
        match self {
            Self::Advice => message!(WorkbenchAdvicePurpose),
            Self::Compare => message!(WorkbenchComparePurpose),
            Self::Sweep => message!(WorkbenchSweepPurpose),
            Self::Reconcile => message!(WorkbenchReconcilePurpose),
            Self::Follow => message!(WorkbenchFollowPurpose),
        }
    }
}

impl ViewSettingValue for WorkbenchTool {
    fn read(node: &Node) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.write() == *node)
    }

    fn write(self) -> Node {
        let name = match self {
            Self::Advice => "advice",
            Self::Compare => "compare",
            Self::Sweep => "sweep",
            Self::Reconcile => "reconcile",
            Self::Follow => "follow",
        };
        name.into()
    }
}

#[derive(PartialEq, Properties)]
pub struct WorkbenchProps {
    pub variants: Rc<[scenario::KeptVariant]>,
}

#[component]
pub fn Workbench(WorkbenchProps { variants }: &WorkbenchProps) -> Html {
    let (chosen, choose) = use_view_setting::<WorkbenchTool>(ViewSetting::WorkbenchPart);
    let chosen = chosen.unwrap_or(WorkbenchTool::Advice);
    let (what_if, set_what_if) = use_view_setting::<WhatIf>(ViewSetting::Comparison);

    // Trying a fix from the advice leads to its comparison.
    let go_to = choose.clone();
    let ontry = Callback::from(move |what_if| {
        set_what_if.emit(what_if);
        go_to.emit(Some(WorkbenchTool::Compare));
    });
    let tool_button = |tool: WorkbenchTool| {
        let is_pressed = (tool == chosen).to_string();
        let onclick = choose.reform(move |_| Some(tool));
        html! { <button aria-pressed={is_pressed} {onclick}>{ tool.label() }</button> }
    };
    let variants = variants.clone();
    let body = match chosen {
        WorkbenchTool::Advice => html! { <Advice {ontry} /> },
        WorkbenchTool::Compare => html! { <CompareForm {what_if} {variants} {ontry} /> },
        WorkbenchTool::Sweep => html! { <SweepForm /> },
        WorkbenchTool::Reconcile => html! { <Reconcile /> },
        WorkbenchTool::Follow => html! { <FollowForm /> },
    };
    html! {
        <div class="panel workbench">
            <div class="buttons">
                <div class="segments">{ for WorkbenchTool::ALL.map(tool_button) }</div>
                <p class="muted">{ chosen.purpose() }</p>
            </div>
            { body }
        </div>
    }
}
