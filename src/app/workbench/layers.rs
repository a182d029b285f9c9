//! The reconciliation: for each DTP, whether its source and its target agree.

use stagelab::engine::report::Total;
use stagelab::lab::insight::{Agreement, Inquiry, Insight, Layer, LayerPair};
use stagelab::message;
use yew::prelude::*;

use super::asking::use_insight;
use super::journey::step_link;
use super::measures::amount;
use crate::page::{Page, use_page};
use crate::widgets::Icon;

#[component]
pub fn Reconcile() -> Html {
    let page = use_page();
    let insight = use_insight(Inquiry::Reconcile);
    let Ok(Insight::Reconcile(reconciliation)) = insight.as_deref() else {
        return insight.err().unwrap_or_default();
    };
    html! {
        <>
            <h2>{ &reconciliation.headline }</h2>
            { for reconciliation.layers.iter().map(|pair| pair_sheet(&page, pair)) }
        </>
    }
}

fn pair_sheet(page: &Page, pair: &LayerPair) -> Html {
    let (colour, verdict) = match pair.agreement {
        Agreement::Agree => ("green", message!(LayersAgree)),
        Agreement::Waiting => ("amber", message!(LayersWaiting)),
        Agreement::Parted => ("red", message!(LayersParted)),
        Agreement::Incomparable => ("", message!(LayersIncomparable)),
    };
    html! {
        <section class="sheet" aria-label={message!(LayersOfDtp { dtp: &pair.dtp })}>
            <div class="headline">
                <h2>{ &pair.dtp }</h2>
                <span class={classes!("badge", colour)}>{ verdict }</span>
                { pair.parted_at.map(|step| step_link(page, step)) }
            </div>
            <div class="ends">
                { layer_box(&pair.source) }
                { Icon::Link.html() }
                { layer_box(&pair.target) }
            </div>
            <p>{ &pair.sentence }</p>
            { keys_only_in(&pair.source, &pair.missing) }
            { keys_only_in(&pair.target, &pair.surplus) }
        </section>
    }
}

fn layer_box(layer: &Layer) -> Html {
    let total = |total: &Total| {
        html! { <span>{ &total.field }{ " " }<strong>{ amount(total) }</strong></span> }
    };
    html! {
        <div class="layer">
            <b>{ &layer.name }</b>
            { for layer.totals.iter().map(total) }
            if let Some(keys) = layer.keys { <span>{ message!(ReconcileKeys { keys }) }</span> }
        </div>
    }
}

fn keys_only_in(layer: &Layer, keys: &[String]) -> Html {
    let keys = keys.join("; ");
    html! {
        if !keys.is_empty() {
            <p class="muted">{ message!(LayersKeysOnlyIn { layer: &layer.name, keys }) }</p>
        }
    }
}
