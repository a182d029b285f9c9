//! The parts that all cards share.

use std::rc::Rc;

use stagelab::data::words::{count, grouped};
use stagelab::lab::view::TableView;
use yew::prelude::*;

use crate::dialogs::Dialog;
use crate::page::Page;
use crate::widgets::{Grid, Icon, Picked, gloss};

const CARD_ROWS: usize = 8;

pub fn heading(kind: Html, name: &str, traits: Html, buttons: Html) -> Html {
    html! {
        <header>
            <p class="eyebrow">{ kind }</p>
            <h2>{ name }</h2>
            <div class="corner">{ buttons }</div>
            <ul class="traits">{ traits }</ul>
        </header>
    }
}

pub fn chip(text: impl ToString) -> Html {
    html! { <li>{ text.to_string() }</li> }
}

pub fn fold_button(name: &str, open: bool, ontoggle: &Callback<MouseEvent>) -> Html {
    match open {
        true => Icon::Fold.button(format!("Fold {name}"), ontoggle.clone()),
        false => Icon::Unfold.button(format!("Unfold {name}"), ontoggle.clone()),
    }
}

/// A table under its title and count. A folded card shows only those.
pub fn section(
    page: &Page,
    title: Option<String>,
    table: &Rc<TableView>,
    open: bool,
    onpick: Option<Callback<Picked>>,
) -> Html {
    html! {
        <section data-table={table.name.to_string()}>
            <div class="caption">
                <h3>{ gloss(&title.unwrap_or_else(|| table.heading.to_string())) }</h3>
                if table.gone > 0 {
                    <span class="gone" title="Removed just now">
                        { "−" }
                        { grouped(table.gone) }
                    </span>
                }
                <button
                    class="count"
                    title="Show the whole table"
                    aria-label={format!("Enlarge {}: {}", table.name, count(table.count, "row"))}
                    onclick={page.opening(Dialog::Table(table.name.clone()))}
                >
                    { count(table.count, "row") }
                    { Icon::Expand.html() }
                </button>
            </div>
            if open { <Grid table={table.clone()} height={CARD_ROWS} compact=true {onpick} /> }
        </section>
    }
}
