//! The buttons that download a whole table.

use stagelab::lab::view::TableId;
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use super::icon::Icon;
use crate::page::Page;

pub fn exports(page: &Page, table: &TableId) -> Html {
    // `format` is spelled as in the JS API, whose `exporting.js` writes the file.
    let button = |format: &'static str, label: Message| {
        let table = table.to_string();
        html! {
            <button
                type="button"
                class="link"
                aria-label={message!(TableDownloadLabel { format: &label })}
                onclick={page.on(move |page, _| page.engine.export(&table, format))}
            >
                { Icon::Download.html() }
                { &label }
            </button>
        }
    };
    html! {
        <>
            { button("csv", message!(TableDownloadCsv)) }
            { button("xlsx", message!(TableDownloadExcel)) }
            { button("markdown", message!(TableDownloadMarkdown)) }
        </>
    }
}
