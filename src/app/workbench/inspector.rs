//! The story of a row, cell or total, and the journey of a key.

use std::rc::Rc;

use stagelab::data::words::grouped;
use stagelab::lab::insight::{
    Contribution, Explanation, Inquiry, Insight, Journey, MarkedRows, Presence, StoryEntry,
};
use stagelab::lab::view::TableId;
use stagelab::model::Node;
use yew::prelude::*;

use super::{step_link, use_insight};
use crate::dialogs::{rules_link, rules_of_inquiry};
use crate::page::{Page, use_page};
use crate::state::Action;
use crate::view_settings::SettingValue;
use crate::widgets::{Icon, Picked};

/// The rows that the open story tells of.
#[derive(Clone, Default, PartialEq)]
pub struct Traced(pub Rc<[MarkedRows]>);

impl Traced {
    pub fn rows_of(&self, table: &TableId) -> &[usize] {
        self.0
            .iter()
            .find(|marked| Some(&marked.table) == table.name())
            .map_or(&[], |marked| &marked.rows)
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Inspection {
    pub inquiry: Inquiry,
    /// Fields and values that can be followed from here.
    #[prop_or_default]
    pub key: Vec<(String, String)>,
}

impl Inspection {
    pub fn of(inquiry: Inquiry) -> Inspection {
        Inspection { inquiry, key: Vec::new() }
    }

    pub fn of_cell((window, at): &Picked, column: Option<usize>) -> Inspection {
        let cells = || {
            window
                .columns
                .iter()
                .zip(&window.rows[*at].cells)
                .filter(|(column, _)| !column.numeric && !column.is_technical())
        };
        let has_key = cells().any(|(column, _)| column.key);
        let key = cells().filter(|(column, _)| column.key || !has_key).take(if has_key {
            usize::MAX
        } else {
            1
        });
        let column = column
            .map(|at| &window.columns[at])
            .filter(|column| !column.is_technical())
            .map(|column| column.name.clone());
        Inspection {
            inquiry: Inquiry::Why {
                table: window.name.clone(),
                row: window.rows[*at].position,
                column,
            },
            key: key.map(|(column, cell)| (column.name.clone(), cell.clone())).collect(),
        }
    }
}

impl SettingValue for Inspection {
    fn read(node: &Node) -> Option<Inspection> {
        let text = |key: &str| node.get(key).and_then(String::read);
        let pairs = |key: &str| node.get(key).and_then(SettingValue::read);
        let inquiry = match (text("table"), text("provider")) {
            (Some(table), _) => Inquiry::Why {
                table: table.into(),
                row: usize::read(node.get("row")?)?,
                column: text("column"),
            },
            (_, Some(provider)) => {
                Inquiry::Total { provider, figure: text("figure")?, filter: pairs("filter")? }
            }
            _ => Inquiry::Follow { values: pairs("follow")? },
        };
        Some(Inspection { inquiry, key: pairs("key")? })
    }

    fn write(self) -> Node {
        let mut entries = vec![("key", self.key.write())];
        match self.inquiry {
            Inquiry::Why { table, row, column } => {
                entries.extend([("table", table.to_string().into()), ("row", row.into())]);
                entries.extend(column.map(|column| ("column", column.into())));
            }
            Inquiry::Total { provider, figure, filter } => {
                entries.extend([
                    ("provider", provider.into()),
                    ("figure", figure.into()),
                    ("filter", filter.write()),
                ]);
            }
            Inquiry::Follow { values } => entries.push(("follow", values.write())),
            // The workbench shows these, and never the side of the page.
            Inquiry::Reconcile
            | Inquiry::Compare { .. }
            | Inquiry::Sweep { .. }
            | Inquiry::Advice => {}
        }
        Node::table(entries)
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub inspection: Inspection,
}

#[component]
pub fn Inspector(Props { inspection }: &Props) -> Html {
    let (page, insight, node) =
        (use_page(), use_insight(inspection.inquiry.clone()), use_node_ref());
    use_effect_with((page.clone(), insight.clone().ok()), |(page, insight)| {
        let marks = if let Some(Insight::Why(why)) = insight.as_deref() {
            why.marks.as_slice()
        } else {
            &[]
        };
        page.dispatch(Action::Trace(Traced(marks.into())));
    });
    use_effect_with((node.clone(), inspection.clone()), |(node, _)| {
        drop(node.cast::<web_sys::HtmlElement>().map(|own| own.focus()))
    });
    let body = match insight.as_deref() {
        Ok(Insight::Why(why)) => explanation(&page, why),
        Ok(Insight::Follow(own)) => journey(&page, own),
        Ok(_) => Html::default(),
        Err(instead) => instead.clone(),
    };
    let key = inspection
        .key
        .iter()
        .map(|(field, value)| format!("{field} {value}"))
        .collect::<Vec<_>>()
        .join(", ");
    let close = page.on(|page, ()| page.dispatch(Action::Inspect(None)));
    let escape = close.clone();
    html! {
        <section
            ref={node}
            class="inspector"
            aria-label="Why"
            tabindex="-1"
            onkeydown={move |event: KeyboardEvent| if event.key() == "Escape" { escape.emit(()) }}
        >
            <header>
                <p class="eyebrow">
                    { if matches!(inspection.inquiry, Inquiry::Follow { .. }) { "One key, all the way" } else { "Why?" } }
                </p>
                { Icon::Cross.button("Close the explanation", close.reform(|_| ())) }
            </header>
            { body }
            if !key.is_empty() {
                <button
                    onclick={page.inspecting(Inquiry::Follow { values: inspection.key.clone() })}
                >
                    { "Follow " }
                    { key }
                </button>
            }
            { rules_link(&page, rules_of_inquiry(&inspection.inquiry)) }
        </section>
    }
}

/// A story goes down many hops, so it is indented only below its start and where it forks.
fn indents(story: &[StoryEntry]) -> Vec<usize> {
    let forks = |at: usize| {
        let below = story[at + 1..].iter().take_while(|own| own.depth > story[at].depth);
        story[at].depth == 0 || below.filter(|own| own.depth == story[at].depth + 1).count() > 1
    };
    let mut indents: Vec<usize> = Vec::new();
    for (at, entry) in story.iter().enumerate() {
        let parent = story[..at].iter().rposition(|own| own.depth < entry.depth);
        indents.push(parent.map_or(0, |parent| indents[parent] + usize::from(forks(parent))));
    }
    indents
}

fn explanation(page: &Page, why: &Explanation) -> Html {
    let part = |part: &Contribution| {
        html! { <div><dt>{ &part.origin }</dt><dd>{ grouped(&part.value) }</dd></div> }
    };
    let entry = |(entry, indent): (&StoryEntry, usize)| {
        let deeper = entry
            .table
            .clone()
            .zip(entry.row)
            .filter(|_| entry.depth > 0)
            .map(|(table, row)| Inquiry::Why { table: table.into(), row, column: None });
        html! {
            <li
                class={classes!((entry.depth == 0).then_some("root"))}
                style={format!("--depth:{}", indent.min(5))}
            >
                { &entry.sentence }
                if let Some(inquiry) = deeper {
                    { " " }
                    <button
                        class="link"
                        aria-label={format!("Why: {}", entry.sentence)}
                        onclick={page.inspecting(inquiry)}
                    >
                        { "why?" }
                    </button>
                }
            </li>
        }
    };
    html! {
        <>
            <h2>{ &why.headline }</h2>
            if why.contributions.len() > 1 {
                <dl class="sum">
                    { for why.contributions.iter().map(part) }
                    <div><dt>{ "Sum" }</dt><dd>{ grouped(&why.value) }</dd></div>
                </dl>
            }
            <ol
                class="lineage"
            >
                { for why.story.iter().zip(indents(&why.story)).map(entry) }
            </ol>
        </>
    }
}

pub(super) fn journey(page: &Page, journey: &Journey) -> Html {
    let look = |presence: Presence| match presence {
        Presence::Present => ("green", "there"),
        Presence::Held => ("amber", "held"),
        Presence::NotFetched => ("amber", "not fetched"),
        Presence::NotActivated => ("amber", "not activated"),
        Presence::Filtered => ("", "filtered"),
        Presence::Skipped => ("", "skipped"),
        Presence::Unseen => ("", "never seen"),
        Presence::Overwritten => ("red", "overwritten"),
        Presence::Dropped => ("red", "dropped"),
        Presence::Deleted => ("red", "deleted"),
    };
    html! {
        <>
            <h2>{ &journey.headline }</h2>
            <ul class="entries">
                { for journey.stores.iter().map(|own| html! {
                <li><b>{&own.store}</b>{" "}<span class={classes!("badge", look(own.presence).0)}>{look(own.presence).1}</span><p>{&own.sentence}</p></li>
            }) }
            </ul>
            <ol class="lineage">
                { for journey.events.iter().map(|event| html! { <li>{step_link(page, event.step)}{" "}{&event.sentence}</li> }) }
            </ol>
            if journey.unlisted > 0 {
                <p class="muted">{ format!("And {} more.", grouped(journey.unlisted)) }</p>
            }
        </>
    }
}
