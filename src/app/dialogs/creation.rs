//! Adds a definition. Its form starts filled in, so that a flow can be built without typing.

use stagelab::lab::Command;
use stagelab::lab::view::View;
use stagelab::model::Node;
use yew::prelude::*;

use super::consequences::{first_mode, with_consequences};
use super::definitions::{SECTIONS, controls};
use super::frame::Frame;
use super::tasks::{characteristics, names};
use crate::forms::{Input, Labels, form};
use crate::page::{Page, use_page, use_view};
use crate::widgets::Icon;

const USUAL_FIELDS: [(&str, &str); 7] = [
    ("ORDER", "CHAR(10)"),
    ("ITEM", "NUMC(3)"),
    ("CUSTOMER", "CHAR(10)"),
    ("MATERIAL", "CHAR(18)"),
    ("DAY", "DATS"),
    ("QTY", "INT"),
    ("AMOUNT", "DEC(15,2)"),
];
/// In a model with more fields, a new store starts with none ticked.
const MOST_TICKED: usize = 12;

fn is_taken(view: &View, name: &str) -> bool {
    view.has_card(name) || view.fields.iter().any(|own| own.name == name)
}

fn free_name(view: &View, stem: &str) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    std::iter::once(stem.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(view, name))
        .unwrap_or_default()
}

/// Adds a DTP between two objects.
pub fn connection(view: &View, source: &str, target: &str) -> Command {
    let mut definition = Node::table([("source", source.into()), ("target", target.into())]);
    if first_mode(view, source) == "full" {
        definition.set(&["mode"], "full".into());
    }
    Command::Add {
        section: "dtp".into(),
        name: free_name(view, &format!("TO_{target}")),
        definition,
    }
}

pub fn usual_fields(page: &Page, view: &View) -> Html {
    let offer = |(name, kind): (&str, &str)| {
        let command =
            Command::Add { section: "field".into(), name: name.into(), definition: kind.into() };
        html! {
            <button
                key={name}
                type="button"
                class="offer"
                aria-label={format!("Add the field {name}")}
                onclick={page.commanding(command)}
            >
                { Icon::Plus.html() }
                { name }
            </button>
        }
    };
    html! {
        <div class="buttons">
            { for USUAL_FIELDS.into_iter().filter(|own| !is_taken(view, own.0)).map(offer) }
        </div>
    }
}

fn first_draft(view: &View, section: &str) -> Node {
    let fields = if view.fields.len() <= MOST_TICKED { view.fields.as_slice() } else { &[] };
    let (all, key) =
        (names(fields), characteristics(fields).into_iter().take(1).collect::<Vec<_>>());
    let data = Node::list(all.iter().filter(|name| !key.contains(name)).cloned());
    let mut draft = match section {
        "field" => Node::table([("type", "CHAR(10)".into())]),
        "datasource" | "cube" => Node::table([("fields", Node::list(all))]),
        "dso" | "adso" => {
            Node::table([("type", "standard".into()), ("key", Node::list(key)), ("data", data)])
        }
        "source_table" => Node::table([("key", Node::list(key)), ("data", data)]),
        "dtp" => Node::table([("mode", "delta".into())]),
        _ => Node::table(None::<(&str, Node)>),
    };
    let stem = if section == "datasource" { "SOURCE".into() } else { section.to_uppercase() };
    draft.set(&["name"], free_name(view, &stem).into());
    draft
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub section: &'static str,
}

#[component]
pub fn Creation(&Props { section }: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let draft = use_state(|| first_draft(&view, section));
    let mut after = (*draft).clone();
    let name = after
        .remove("name")
        .and_then(|name| Some(name.scalar()?.trim().to_owned()))
        .unwrap_or_default();
    let controls =
        [vec![Input::Text.at("name", "Name", "")], controls(section, &after, &view, true)].concat();
    let title = SECTIONS.iter().find(|known| known.0 == section).map_or("", |known| known.1);
    // With a key, a write-optimized DSO is unique unless it says otherwise. The form's tick decides.
    if after.get("type") == Some(&"write-optimized".into()) && after.get("unique").is_none() {
        after.set(&["unique"], false.into());
    }
    let onchange = {
        let (view, draft) = (view.clone(), draft.clone());
        Callback::from(move |node| draft.set(with_consequences(section, &view, &draft, node)))
    };
    html! {
        <Frame
            {title}
            eyebrow="New"
            wide={section == "chain"}
            labels={Labels::of(&controls)}
            submits={vec![("Add".into(), Command::Add { section: section.into(), name, definition: after })]}
        >
            { form(&page, &controls, &draft, &[], &onchange) }
        </Frame>
    }
}
