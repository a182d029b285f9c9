//! What a comparison and a sweep share: how far they run, and how they name a setting's value.

use stagelab::lab::insight::Variant;
use stagelab::lab::view::View;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use yew::prelude::*;

use crate::page::Page;
use crate::state::{Dialog, ViewSettingValue};

/// A version of the scenario to compare with.
#[derive(Clone, PartialEq)]
pub struct WhatIf {
    /// It is saved with the view, so it is kept as words.
    pub name: String,
    pub variant: Variant,
}

impl ViewSettingValue for WhatIf {
    fn read(node: &Node) -> Option<WhatIf> {
        let text = node.get("text").and_then(String::read);
        let variant = match (text, node.get("positions")) {
            (Some(text), None) => Variant::Earlier(text),
            (Some(text), Some(positions)) => Variant::Extended {
                text,
                positions: positions.items().iter().filter_map(usize::read).collect(),
            },
            (None, _) => Variant::Overrides(ViewSettingValue::read(node.get("overrides")?)?),
        };
        Some(WhatIf { name: String::read(node.get("name")?)?, variant })
    }

    fn write(self) -> Node {
        let mut node = match self.variant {
            Variant::Text(text) | Variant::Earlier(text) => Node::table([("text", text.into())]),
            Variant::Extended { text, positions } => {
                Node::table([("text", text.into()), ("positions", Node::list(positions))])
            }
            Variant::Overrides(overrides) => Node::table([("overrides", overrides.write())]),
        };
        node.set(&["name"], self.name.into());
        node
    }
}

/// How many steps a what-if takes, or `None` for all. A later step may hide a difference, so it
/// stops where the user stands. Before the first step there is nothing to see, so it takes all.
pub fn steps_to_try(view: &View) -> Option<usize> {
    Some(view.now.step).filter(|&step| 0 < step && step < view.length)
}

pub fn what_if_heading(steps: Option<usize>) -> Message {
    match steps {
        Some(step) => message!(WhatIfAfterStep { step }),
        None => message!(WhatIfAfterAllSteps),
    }
}

/// A setting's value, which is TOML, as a user would say it.
pub fn plain_value(toml: &str) -> Message {
    if toml == "[]" { message!(WhatIfNone) } else { Message::verbatim(toml.trim_matches('"')) }
}

pub fn cost_model_note(page: &Page) -> Html {
    html! {
        <p class="muted">
            { message!(WhatIfCostModel) }
            { " " }
            <button class="link" onclick={page.opens(Dialog::Settings(None))}>
                { message!(WhatIfEditCostModel) }
            </button>
        </p>
    }
}
