//! The sections of a card as elements: tables, packages, totals and lines of text.

use std::rc::Rc;

use stagelab::drawing::{CardSection, RowLook, process_name};
use stagelab::lab::view::{PackageRow, PackageView, TableView};
use stagelab::message;
use stagelab::message::Message;
use stagelab::message::text::printable;
use yew::prelude::*;

use super::buttons::CardButtons;
use crate::state::Dialog;
use crate::widgets::{
    CardTotals, Grid, Icon, badge, figure, gloss, group_chip, lanes, notes, row_class, verdict,
};

/// How many rows of a table a card shows at once.
pub const CARD_ROWS: usize = 8;

pub fn section(buttons: &CardButtons, section: &CardSection) -> Html {
    match section {
        CardSection::Table { heading, table } => table_section(buttons, heading, table),
        CardSection::Package(shown) => package(shown),
        CardSection::Lanes(shown) => lanes(shown),
        CardSection::Text(text) => html! { <p class="recipe">{ text }</p> },
        CardSection::Remark(text) => html! { <p class="recipe muted">{ text }</p> },
        CardSection::Warning(text) => notes(std::slice::from_ref(text)),
        CardSection::Totals(totals) => {
            html! { <CardTotals provider={buttons.card.name.clone()} totals={totals.clone()} /> }
        }
        CardSection::LatestRun(run) => {
            let (label, result) = run.clone().unzip();
            html! {
                <p class="recipe buttons">
                    { buttons.chain_link(label.unwrap_or(message!(FlowChainGraphAndLog))) }
                    { result.as_ref().map(badge) }
                </p>
            }
        }
    }
}

/// A table under its heading and count. A folded card shows only those.
fn table_section(buttons: &CardButtons, heading: &Message, table: &Rc<TableView>) -> Html {
    let rows = table.count;
    html! {
        <section data-table={table.name.to_string()}>
            <div class="caption">
                <h3>{ gloss(heading) }</h3>
                if table.gone > 0 {
                    <span class="gone" title={message!(FlowRowsGoneHint)}>
                        { message!(CardRowsGone { rows: table.gone }) }
                    </span>
                }
                <button
                    class="count"
                    title={message!(FlowEnlargeHint)}
                    aria-label={message!(FlowEnlargeLabel { table: table.name.to_string(), rows })}
                    onclick={buttons.page.opens(Dialog::Table(table.name.clone()))}
                >
                    { message!(CardRowCount { rows }) }
                    { Icon::Expand.html() }
                </button>
            </div>
            if buttons.card.is_unfolded {
                <Grid
                    table={table.clone()}
                    height={CARD_ROWS}
                    compact=true
                    onpick={buttons.row_editor(table)}
                />
            }
        </section>
    }
}

fn package(package: &PackageView) -> Html {
    let process = process_name(package.process);
    let further = package.length - package.rows.len();
    html! {
        <div class="package">
            <div class="caption">
                <h3>{ message!(CardPackage { package: package.number }) }</h3>
                <span class="muted">{ message!(CardPackageProcess { process }) }</span>
            </div>
            <ul>
                { for package.rows.iter().map(package_row) }
                if further > 0 {
                    <li class="muted">{ message!(CardPackageMoreRows { rows: further }) }</li>
                }
            </ul>
        </div>
    }
}

fn package_row(row: &PackageRow) -> Html {
    let judged = row.verdict.as_ref();
    let value = |(at, text): (usize, &String)| {
        html! { <>if at > 0 { { "  " } }{ figure(&printable(text)) }</> }
    };
    html! {
        <li class={judged.and_then(|judged| row_class(RowLook::Judged(judged.fate)))}>
            { row.group.as_ref().map(|(colour, values)| group_chip(*colour, values)) }
            <span class="cells" title={printable(&row.cells.join("  "))}>
                { for row.cells.iter().enumerate().map(value) }
            </span>
            { judged.map(|judged| verdict(judged, judged.label.clone())) }
        </li>
    }
}
