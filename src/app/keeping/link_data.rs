//! Says which of the user's data a link holds.

use stagelab::data::words::{count, list, quoted};
use stagelab::files::{ExcerptContents, NoExcerpt};
use yew::prelude::*;

use super::link::{Holding, Link};
use crate::widgets::notes;

fn table(file: &str, table: &ExcerptContents) -> Html {
    let source = table
        .sheet
        .as_ref()
        .map_or(file.into(), |sheet| format!("{file}, sheet {}", quoted(sheet)));
    html! {
        <li>
            <strong>{ source }</strong>
            <span>{ format!("{} of {}", count(table.rows, "row"), list(&table.columns)) }</span>
        </li>
    }
}

fn request(file: &str, holding: &Holding) -> Option<String> {
    Some(match holding {
        Holding::Cells(_) => return None,
        Holding::LeftOut(NoExcerpt::TooBig) => {
            format!(
                "{file} is too big for a link, so its reader is asked for it. The experiment's file has everything."
            )
        }
        Holding::LeftOut(NoExcerpt::Unreadable) => {
            format!(
                "A step cannot read {file}, so the link leaves it out and its reader is asked for it."
            )
        }
        Holding::LeftOut(NoExcerpt::Unfaithful) => {
            format!(
                "The cells of {file} cannot be read without the rest of it, so the link's reader is asked for the file."
            )
        }
        Holding::Unavailable => {
            format!("The link does not hold {file}, so its reader is asked for it.")
        }
    })
}

pub fn link_data(link: &Link) -> Html {
    let tables = link.files.iter().flat_map(|(file, holding)| match holding {
        Holding::Cells(tables) => tables.iter().map(|contents| table(file, contents)).collect(),
        Holding::LeftOut(_) | Holding::Unavailable => Vec::new(),
    });
    let tables: Vec<Html> = tables.collect();
    let requests: Vec<String> =
        link.files.iter().filter_map(|(file, holding)| request(file, holding)).collect();
    html! {
        <>
            if !tables.is_empty() {
                <div class="callout link-data" role="group" aria-label="Data in the link">
                    <p>
                        { "Whoever has the link can read these cells, which the steps load. The rest of your files stays out." }
                    </p>
                    <ul>{ for tables }</ul>
                </div>
            }
            if let Some(name) = &link.compared {
                <p class="muted">
                    { format!("It also holds the version that this view compares with: {}.", name.trim_end_matches('.')) }
                </p>
            }
            { notes(&requests) }
        </>
    }
}
