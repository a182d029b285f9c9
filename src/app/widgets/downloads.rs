//! The buttons that download a whole table.

use stagelab::lab::view::TableId;
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use super::icon::Icon;
use crate::engine::ExportFormat;
use crate::page::Page;

pub fn exports(page: &Page, table: &TableId) -> Html {
    let button = |format: ExportFormat, label: Message| {
        let table = table.clone();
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
            { button(ExportFormat::Csv, message!(TableDownloadCsv)) }
            { button(ExportFormat::Excel, message!(TableDownloadExcel)) }
            { button(ExportFormat::Markdown, message!(TableDownloadMarkdown)) }
        </>
    }
}
