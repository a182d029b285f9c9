//! The workbench's tab, with a part for each kind of question.

use stagelab::lab::insight::Variant;
use stagelab::model::Node;
use yew::prelude::*;

use super::checks::{Advice, Follow, Reconcile};
use super::trying::{Compare, SweepForm};
use crate::view_settings::{SettingValue, ViewSetting, use_view_setting};

/// A version of the scenario to compare with, and what to call it.
pub type Attempt = (String, Variant);

impl SettingValue for Attempt {
    fn read(node: &Node) -> Option<Attempt> {
        let text = node.get("text").and_then(String::read);
        let variant = match (text, node.get("positions")) {
            (Some(text), None) => Variant::Earlier(text),
            (Some(text), Some(positions)) => Variant::Extended {
                text,
                positions: positions.items().iter().filter_map(usize::read).collect(),
            },
            (None, _) => Variant::Overrides(SettingValue::read(node.get("overrides")?)?),
        };
        Some((String::read(node.get("name")?)?, variant))
    }

    fn write(self) -> Node {
        let mut node = match self.1 {
            Variant::Text(text) | Variant::Earlier(text) => Node::table([("text", text.into())]),
            Variant::Extended { text, positions } => {
                Node::table([("text", text.into()), ("positions", Node::list(positions))])
            }
            Variant::Overrides(overrides) => Node::table([("overrides", overrides.write())]),
        };
        node.set(&["name"], self.0.into());
        node
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Advice,
    Compare,
    Sweep,
    Reconcile,
    Follow,
}

const PARTS: [(Part, &str); 5] = [
    (Part::Advice, "The classic traps, checked against the model and the rows loaded so far."),
    (
        Part::Compare,
        "The same steps with one thing changed from the start. The scenario stays as it is.",
    ),
    (Part::Sweep, "The steps taken so far, once for each value of a setting."),
    (Part::Reconcile, "Each DTP's source against its target, after the steps taken so far."),
    (Part::Follow, "Where a key is, how it got there, and why it is missing elsewhere."),
];

impl SettingValue for Part {
    fn read(node: &Node) -> Option<Part> {
        PARTS.into_iter().map(|(part, _)| part).find(|part| part.write() == *node)
    }

    fn write(self) -> Node {
        let name = match self {
            Part::Advice => "advice",
            Part::Compare => "compare",
            Part::Sweep => "sweep",
            Part::Reconcile => "reconcile",
            Part::Follow => "follow",
        };
        name.into()
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub variants: std::rc::Rc<[stagelab::scenario::Variant]>,
}

#[component]
pub fn Workbench(Props { variants }: &Props) -> Html {
    let (chosen, choose) = use_view_setting::<Part>(ViewSetting::WorkbenchPart);
    let chosen = chosen.unwrap_or(Part::Advice);
    let (attempt, set_attempt) = use_view_setting::<Attempt>(ViewSetting::Comparison);
    let go_to = choose.clone();
    let ontry = Callback::from(move |attempt| {
        set_attempt.emit(attempt);
        go_to.emit(Some(Part::Compare));
    });
    let segment = |(part, _): (Part, &str)| {
        html! {
            <button
                aria-pressed={(part == chosen).to_string()}
                onclick={choose.reform(move |_| Some(part))}
            >
                { format!("{part:?}") }
            </button>
        }
    };
    html! {
        <div class="panel workbench">
            <div class="buttons">
                <div class="segments">{ for PARTS.map(segment) }</div>
                <p class="muted">{ PARTS[chosen as usize].1 }</p>
            </div>
            { match chosen {
                Part::Advice => html! { <Advice {ontry} /> },
                Part::Compare => html! { <Compare {attempt} variants={variants.clone()} {ontry} /> },
                Part::Sweep => html! { <SweepForm /> },
                Part::Reconcile => html! { <Reconcile /> },
                Part::Follow => html! { <Follow /> },
            } }
        </div>
    }
}
