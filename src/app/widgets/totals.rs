//! The totals of key figures: one for each key figure and each of its currencies or units.

use stagelab::drawing::total_label;
use stagelab::engine::report::Total;
use stagelab::lab::insight::Inquiry;
use stagelab::message;
use stagelab::message::text::grouped;
use yew::prelude::*;

use super::cells::figure;
use crate::page::{Page, use_page};

/// A card shows this many totals until the user asks for all.
const CARD_TOTALS: usize = 6;

/// With a provider, each total is a button that asks where it comes from.
pub fn totals(totals: &[Total], provider: Option<(&Page, &str)>) -> Html {
    let line = |total: &Total| {
        let value = match provider {
            Some((page, provider)) => why_button(page, provider, total),
            None => figure(&grouped(&total.value)),
        };
        let has_unit = !total.unit.is_empty();
        let unit = has_unit.then(|| html! { <>{ " " }<small>{ &total.unit }</small></> });
        html! { <div><dt>{ total_label(total) }</dt><dd>{ value }{ unit }</dd></div> }
    };
    html! {
        if !totals.is_empty() {
            <dl class={classes!("totals", (totals.len() > 1).then_some("several"))}>
                { for totals.iter().map(line) }
            </dl>
        }
    }
}

fn why_button(page: &Page, provider: &str, total: &Total) -> Html {
    let Total { field, value, unit, unit_field, .. } = total;
    let filter = unit_field.iter().map(|unit_field| (unit_field.clone(), unit.clone())).collect();
    let inquiry = Inquiry::Total { provider: provider.into(), figure: field.clone(), filter };
    html! {
        <button
            title={message!(TotalsWhyHint)}
            aria-label={message!(TotalsWhyLabel { field, value, provider })}
            onclick={page.inspects(inquiry)}
        >
            { figure(&grouped(value)) }
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct CardTotalsProps {
    pub provider: String,
    pub totals: Vec<Total>,
}

/// The first totals, with a button for the rest.
#[component]
pub fn CardTotals(props: &CardTotalsProps) -> Html {
    let page = use_page();
    let expansion = use_state(|| false);
    let is_expanded = *expansion;
    let (first, further) = props.totals.split_at(props.totals.len().min(CARD_TOTALS));
    let shown = if is_expanded { &props.totals[..] } else { first };
    let label = match is_expanded {
        true => message!(TotalsShowFewer),
        false => message!(TotalsShowMore { totals: further.len() }),
    };
    html! {
        <>
            { totals(shown, Some((&page, &props.provider))) }
            if !further.is_empty() {
                <p class="recipe">
                    <button
                        class="link"
                        aria-expanded={is_expanded.to_string()}
                        onclick={move |_| expansion.set(!is_expanded)}
                    >
                        { label }
                    </button>
                </p>
            }
        </>
    }
}
