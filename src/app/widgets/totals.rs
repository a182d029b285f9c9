//! The totals of key figures.

use stagelab::data::words::{count, grouped};
use stagelab::engine::report::Total;
use stagelab::lab::insight::Inquiry;
use yew::prelude::*;

use super::figure;
use crate::page::{Page, use_page};

/// A card shows this many totals until the user asks for all.
const CARD_TOTALS: usize = 6;

/// With a provider, each total can be asked why.
pub fn totals(totals: &[Total], provider: Option<(&Page, &str)>) -> Html {
    let total = |total: &Total| {
        let value = grouped(&total.value);
        html! {
            <div>
                <dt>{ total.title.clone() }{ " " }{ &total.field }</dt>
                <dd>
                    if let Some((page, provider)) = provider {
                        <button
                            title="Why?"
                            aria-label={format!("Why is {} {value} in {provider}?", total.field)}
                            onclick={page.inspecting(inquiry(total, provider))}
                        >
                            { figure(&value) }
                        </button>
                    } else {
                        { figure(&value) }
                    }
                    if !total.unit.is_empty() { { " " }<small>{ &total.unit }</small> }
                </dd>
            </div>
        }
    };
    html! {
        if !totals.is_empty() {
            <dl class={classes!("totals", (totals.len() > 1).then_some("several"))}>
                { for totals.iter().map(total) }
            </dl>
        }
    }
}

fn inquiry(total: &Total, provider: &str) -> Inquiry {
    let filter = total.unit_field.iter().map(|field| (field.clone(), total.unit.clone())).collect();
    Inquiry::Total { provider: provider.into(), figure: total.field.clone(), filter }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub provider: String,
    pub totals: Vec<Total>,
}

/// The first totals, with a button for the rest.
#[component]
pub fn CardTotals(props: &Props) -> Html {
    let page = use_page();
    let shows_all = use_state(|| false);
    let further = props.totals.len().saturating_sub(CARD_TOTALS);
    let shown =
        if *shows_all { &props.totals[..] } else { &props.totals[..props.totals.len() - further] };
    let is_expanded = *shows_all;
    html! {
        <>
            { totals(shown, Some((&page, &props.provider))) }
            if further > 0 {
                <p class="recipe">
                    <button
                        class="link"
                        aria-expanded={is_expanded.to_string()}
                        onclick={move |_| shows_all.set(!is_expanded)}
                    >
                        { if is_expanded { "Show fewer totals".into() } else { format!("Show {}", count(further, "more total")) } }
                    </button>
                </p>
            }
        </>
    }
}
