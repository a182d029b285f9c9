//! The headings and cells of a table.

use stagelab::data::words::printable;
use stagelab::lab::view::{RowView, Shown, TableView, mode_name};
use yew::prelude::*;

use super::glossary::record_mode;
use super::verdict;

pub fn group_chip(colour: u8, text: &str) -> Html {
    html! {
        <span class={format!("group g{colour}")}>
            { if text.is_empty() { "(blank)".into() } else { printable(text) } }
        </span>
    }
}

/// A number, which shows whole or not at all. `figures.js` sees to that.
pub fn figure(text: &str) -> Html {
    html! { <span class="figure">{ text }</span> }
}

pub fn heading(table: &TableView, shown: &Shown, compact: bool) -> Html {
    let (is_number, is_key) =
        shown.column(table).map_or((false, false), |column| (column.numeric, column.key));
    let title = match shown {
        Shown::TechnicalKey(_, 1) => Some("Request"),
        Shown::TechnicalKey(..) => Some("The technical key: request, package and record"),
        Shown::Mode(_) if compact => Some("RECORDMODE: what the row says about its key"),
        _ => is_key.then_some("Part of the key"),
    };
    let class = classes!(is_number.then_some("number"), is_key.then_some("key"));
    html! { <th scope="col" {class} {title}>{ shown.heading(table, compact) }</th> }
}

pub fn row_class(row: &RowView) -> (&'static str, Option<&'static str>) {
    let title = match row.class() {
        "error" if row.verdict.is_none() => Some("Its field cannot hold the underlined value"),
        "read" => Some("Read just now"),
        "written" => Some("Written just now"),
        _ => None,
    };
    (row.class(), title)
}

/// Whether it is a number that fits a card's cell.
fn is_short_number(text: &str) -> bool {
    (1..=20).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_digit() || b".,-".contains(&byte))
}

pub fn cell(table: &TableView, row: &RowView, shown: &Shown) -> Html {
    match (shown, &row.verdict) {
        (Shown::TechnicalKey(..), _) => html! { <td class="technical">{ shown.text(row) }</td> },
        (&Shown::Mode(at), _) => {
            let (letter, name, meaning) =
                (&row.cells[at], mode_name(&row.cells[at]), record_mode(&row.cells[at]));
            html! {
                <td title={meaning}>
                    <span class="mode">{ printable(letter) }</span>
                    <span class="mode-name" data-name={name} />
                </td>
            }
        }
        (Shown::Reason(_), Some(own)) => html! { <td>{ verdict(own, true).1 }</td> },
        (&Shown::Plain(at) | &Shown::Reason(at), _) => {
            let (column, text) = (&table.columns[at], printable(&row.cells[at]));
            let class = classes!(
                column.numeric.then_some("number"),
                row.bad.contains(&at).then_some("bad")
            );
            match row.group.filter(|_| column.grouped) {
                Some(colour) => html! { <td {class}>{ group_chip(colour, &row.cells[at]) }</td> },
                // Digits in a text field, as a PSA has them, mislead no less when they are cut off.
                None if column.numeric || is_short_number(&text) => {
                    html! { <td {class} data-column={at.to_string()}>{ figure(&text) }</td> }
                }
                None => {
                    html! {
                        <td
                            {class}
                            data-column={at.to_string()}
                            title={(text.len() > 30).then(|| text.clone())}
                        >
                            { text }
                        </td>
                    }
                }
            }
        }
    }
}
