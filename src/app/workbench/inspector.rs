//! The side of the page that tells the story of a row, cell or total, or the journey of a key.

use std::rc::Rc;

use stagelab::lab::insight::{Inquiry, Insight, MarkedRows};
use stagelab::lab::view::TableId;
use stagelab::message;
use stagelab::model::Node;
use yew::prelude::*;

use super::asking::use_insight;
use super::explanation::explanation;
use super::journey::journey;
use crate::dialogs::{rules_link, rules_of_inquiry};
use crate::page::use_page;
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
pub struct InspectorProps {
    pub inspection: Inspection,
}

#[component]
pub fn Inspector(InspectorProps { inspection }: &InspectorProps) -> Html {
    let page = use_page();
    let insight = use_insight(inspection.inquiry.clone());
    let section = use_node_ref();

    // The tables mark the rows that the story tells of.
    use_effect_with((page.clone(), insight.clone().ok()), |(page, insight)| {
        let marks = match insight.as_deref() {
            Some(Insight::Why(why)) => why.marks.as_slice(),
            _ => &[],
        };
        page.dispatch(Action::Trace(Traced(marks.into())));
    });
    // The keyboard comes here with each new question, so that Escape closes the answer.
    use_effect_with((section.clone(), inspection.clone()), |(section, _)| {
        drop(section.cast::<web_sys::HtmlElement>().map(|section| section.focus()))
    });
    let close = page.on(|page, _| page.dispatch(Action::Inspect(None)));
    let onkeydown = page.on(|page, event: KeyboardEvent| {
        if event.key() == "Escape" {
            page.dispatch(Action::Inspect(None));
        }
    });

    let body = match insight.as_deref() {
        Ok(Insight::Why(why)) => explanation(&page, why),
        Ok(Insight::Follow(found)) => journey(&page, found),
        Ok(_) => Html::default(),
        Err(instead) => instead.clone(),
    };
    let eyebrow = match inspection.inquiry {
        Inquiry::Follow { .. } => message!(InspectorJourney),
        _ => message!(InspectorWhy),
    };
    let values = inspection.key.iter().map(|(field, value)| format!("{field} {value}"));
    let key = values.collect::<Vec<_>>().join(", ");
    let follow = page.inspecting(Inquiry::Follow { values: inspection.key.clone() });
    let label = message!(InspectorLabel);
    html! {
        <section ref={section} class="inspector" aria-label={label} tabindex="-1" {onkeydown}>
            <header>
                <p class="eyebrow">{ eyebrow }</p>
                { Icon::Cross.button(message!(InspectorClose).to_string(), close) }
            </header>
            { body }
            if !key.is_empty() {
                <button onclick={follow}>{ message!(InspectorFollow { key }) }</button>
            }
            { rules_link(&page, rules_of_inquiry(&inspection.inquiry)) }
        </section>
    }
}
