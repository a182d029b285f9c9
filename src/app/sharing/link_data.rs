//! Tells the user which of their data a link holds, before they pass it on.

use stagelab::files::{ExcerptContents, NoExcerpt};
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use super::link::{FileInLink, ShareLink};
use crate::widgets::notes;

pub fn link_data(link: &ShareLink) -> Html {
    let mut tables = Vec::new();
    let mut absences = Vec::new();
    for (file, contents) in &link.files {
        match contents {
            FileInLink::Cells(cells) => tables.extend(cells.iter().map(|table| item(file, table))),
            FileInLink::LeftOut(cause) => absences.push(why_left_out(file, cause)),
            FileInLink::Unavailable => absences.push(message!(LinkLacksFile { file })),
        }
    }
    // A name may be a sentence, whose full stop would be doubled.
    let compared = link.compared.as_ref().map(|name| name.trim_end_matches('.'));
    html! {
        <>
            if !tables.is_empty() {
                <div class="callout link-data" role="group" aria-label={message!(LinkDataLabel)}>
                    <p>{ message!(LinkDataWarning) }</p>
                    <ul>{ for tables }</ul>
                </div>
            }
            if let Some(name) = compared {
                <p class="muted">{ message!(LinkHoldsComparedVersion { name }) }</p>
            }
            { notes(&absences) }
        </>
    }
}

fn item(file: &str, table: &ExcerptContents) -> Html {
    let source = match &table.sheet {
        Some(sheet) => message!(LinkDataSheet { file, sheet }),
        None => Message::verbatim(file),
    };
    let cells = message!(LinkDataCells { rows: table.rows, columns: &table.columns });
    html! { <li><strong>{ source }</strong><span>{ cells }</span></li> }
}

fn why_left_out(file: &str, cause: &NoExcerpt) -> Message {
    match cause {
        NoExcerpt::TooBig => message!(LinkFileTooBig { file }),
        NoExcerpt::Unreadable => message!(LinkFileUnreadable { file }),
        NoExcerpt::Unfaithful => message!(LinkFileNeededWhole { file }),
    }
}
