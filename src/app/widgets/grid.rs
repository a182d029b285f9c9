//! A table of any length.
//!
//! The page never has more of a table than a *window* of about a hundred rows. A short table is all
//! in its window, and the browser scrolls it. Of a long table only the rows in sight are elements,
//! on a track as high as the whole table, and the grid asks the worker for another window when the
//! user scrolls out of the present one.

use std::rc::Rc;

use stagelab::drawing::ShownColumn;
use stagelab::lab::questions::GetWindow;
use stagelab::lab::view::{Arrangement, ColumnView, TableView};
use stagelab::message;
use stagelab::model::TableKind;
use web_sys::Element;
use yew::prelude::*;

use super::cells::{cell, heading, row_class, row_hint};
use super::icon::Icon;
use super::scrolling::{first_row_for, use_first_row};
use crate::page::{Page, use_answer, use_page};
use crate::state::{Inspection, PageAction, Traced};

/// As in the style sheet.
const ROW_PIXELS: usize = 25;
/// Browsers limit an element's height, so past this a pixel stands for more of the table.
const MOST_PIXELS: usize = 8_000_000;
/// A table with more cells than this counts as long, however few rows it has.
const MOST_CELLS: usize = 1500;
/// Windows begin at multiples of this, so that scrolling by a row does not ask for a new one.
const WINDOW_STRIDE: usize = 10;

/// A window, and the position of a row in it.
pub type Picked = (Rc<TableView>, usize);

#[derive(PartialEq, Properties)]
pub struct GridProps {
    pub table: Rc<TableView>,
    /// How many rows show at once.
    pub height: usize,
    #[prop_or_default]
    pub compact: bool,
    /// Edits a row.
    #[prop_or_default]
    pub onpick: Option<Callback<Picked>>,
    /// Explains a row, or its cell in a column. A table that stages rows explains itself.
    #[prop_or_default]
    pub onwhy: Option<Callback<(Picked, Option<usize>)>>,
    /// How `table` is sorted and filtered.
    #[prop_or_default]
    pub arrangement: Arrangement,
    /// Gets the name of a column whose heading is clicked.
    #[prop_or_default]
    pub onsort: Option<Callback<String>>,
}

#[component]
pub fn Grid(props: &GridProps) -> Html {
    let GridProps { table, height, onpick, .. } = props;
    let page = use_page();
    let traced = use_context::<Traced>().unwrap_or_default();
    let traced = traced.rows_of(&table.name);
    let scroller = use_node_ref();
    let last_first = table.count.saturating_sub(*height);
    let (first, onscroll) =
        use_first_row(&scroller, last_first, traced.first().copied().or(table.focus));

    let has_many_cells = table.count > *height && table.count * table.columns.len() > MOST_CELLS;
    let is_long = table.count > table.rows.len() || has_many_cells;
    let window = use_window(props, first);
    let shown = match is_long {
        true => {
            // While the right window is on its way, the nearest rows of the present one stay.
            let last_start = window.rows.len().saturating_sub(*height);
            let start = first.saturating_sub(window.offset).min(last_start);
            start..window.rows.len().min(start + height)
        }
        false => 0..window.rows.len(),
    };

    let rows = GridRows {
        window: &window,
        columns: table.shown_columns(props.compact),
        traced,
        onpick: onpick.as_ref(),
        onwhy: props.onwhy.clone().or_else(|| stored_row_inquiry(&page, table)),
    };
    let is_stale = !has_rows(&window, first, *height);
    let track_pixels = (table.count + 1).saturating_mul(ROW_PIXELS).min(MOST_PIXELS);
    // The diagram's export reads this, to show the same rows.
    let scrolled_to = (first != first_row_for(table.focus, last_first)).then(|| first.to_string());
    html! {
        <div
            ref={scroller}
            class={classes!("grid", is_long.then_some("long"), is_stale.then_some("stale"))}
            style={format!("--rows:{height}")}
            tabindex={rows.onwhy.is_none().then_some("0")}
            data-scrolled-to={scrolled_to}
            {onscroll}
        >
            <div class="track" style={is_long.then(|| format!("height:{track_pixels}px"))}>
                <table
                    aria-label={table.name.to_string()}
                    aria-rowcount={(table.count + 1).to_string()}
                >
                    <thead>{ headings(props, &rows.columns) }</thead>
                    <tbody>{ for shown.map(|at| rows.row(at)) }</tbody>
                </table>
            </div>
        </div>
    }
}

/// Whether a window has the rows that are in sight.
fn has_rows(window: &TableView, first: usize, height: usize) -> bool {
    let end = (first + height).min(window.count);
    window.offset <= first && end <= window.offset + window.rows.len()
}

/// The given window if it has the rows in sight, and else the latest that the worker has sent.
#[hook]
fn use_window(props: &GridProps, first: usize) -> Rc<TableView> {
    let table = &props.table;
    let is_enough = has_rows(table, first, props.height);
    let fetched = use_answer((!is_enough).then(|| GetWindow {
        table: table.name.clone(),
        offset: (first / WINDOW_STRIDE).saturating_sub(1) * WINDOW_STRIDE,
        arrangement: props.arrangement.clone(),
    }));
    // The latest answer may still be about the table that this grid showed before.
    let fits = |window: &TableView| {
        window.name == table.name && window.columns.len() == table.columns.len()
    };
    match fetched {
        Some(Ok(window)) if !is_enough && fits(&window) => window,
        _ => table.clone(),
    }
}

/// Tells the story of a row, for a table whose rows have one.
fn stored_row_inquiry(page: &Page, table: &TableView) -> Option<Callback<(Picked, Option<usize>)>> {
    table.name.kind().is_some_and(TableKind::stages_rows).then(|| {
        page.on(|page, (picked, column)| {
            page.dispatch(PageAction::Inspect(Some(Inspection::of_cell(&picked, column))))
        })
    })
}

fn headings(props: &GridProps, columns: &[ShownColumn]) -> Html {
    let GridProps { table, arrangement, .. } = props;
    let headings: Html = match &props.onsort {
        Some(onsort) => {
            table.columns.iter().map(|column| sorter(column, arrangement, onsort)).collect()
        }
        None => columns.iter().map(|&column| heading(table, column, props.compact)).collect(),
    };
    html! {
        <tr aria-rowindex="1">
            { headings }
            if props.onpick.is_some() { <th class="edit" aria-label={message!(GridEditColumn)} /> }
        </tr>
    }
}

/// A heading that sorts by its column.
fn sorter(column: &ColumnView, arrangement: &Arrangement, onsort: &Callback<String>) -> Html {
    let name = column.name.clone();
    let (order, arrow) = match &arrangement.sort {
        Some((sorted, true)) if *sorted == name => (Some("descending"), Icon::Unfold.html()),
        Some((sorted, false)) if *sorted == name => (Some("ascending"), Icon::Fold.html()),
        _ => (None, Html::default()),
    };
    html! {
        <th
            scope="col"
            class={classes!(column.numeric.then_some("number"), column.key.then_some("key"))}
            aria-sort={order}
        >
            <button
                type="button"
                class="sorter"
                title={message!(GridSortHint)}
                onclick={onsort.reform(move |_| name.clone())}
            >
                { &column.name }
                { arrow }
            </button>
        </th>
    }
}

/// What all rows of a grid share.
struct GridRows<'a> {
    window: &'a Rc<TableView>,
    columns: Vec<ShownColumn>,
    /// The positions of the rows that the workbench points out, in order.
    traced: &'a [usize],
    onpick: Option<&'a Callback<Picked>>,
    onwhy: Option<Callback<(Picked, Option<usize>)>>,
}

impl GridRows<'_> {
    /// The row at this position of the window.
    fn row(&self, at: usize) -> Html {
        let window = self.window;
        let row = &window.rows[at];
        let number = window.offset + at + 1;
        let is_traced = self.traced.binary_search(&row.position).is_ok();
        let edit = self.onpick.map(|onpick| {
            let picked = (window.clone(), at);
            onpick.reform(move |event: MouseEvent| {
                // The pencil's click must not ask about the row as well.
                event.stop_propagation();
                picked.clone()
            })
        });
        let ask = self.onwhy.as_ref().map(|onwhy| {
            let picked = (window.clone(), at);
            onwhy.reform(move |column| (picked.clone(), column))
        });
        let onclick = ask.as_ref().map(|ask| ask.reform(clicked_column)).or(edit.clone());
        let pencil = edit.map(|edit| {
            let label = message!(GridEditRow { row: number, table: window.name.to_string() });
            html! { <td class="edit">{ Icon::Pencil.button(label, edit) }</td> }
        });
        html! {
            <tr
                class={classes!(row_class(row.look()), is_traced.then_some("traced"))}
                title={row_hint(row.look()).map(|hint| hint.to_string())}
                aria-rowindex={(number + 1).to_string()}
                tabindex={ask.is_some().then_some("0")}
                onkeydown={ask.map(on_enter)}
                {onclick}
            >
                { for self.columns.iter().map(|&column| cell(window, row, column)) }
                { pencil }
            </tr>
        }
    }
}

/// The position of the clicked cell's column, if the cell holds a plain value.
fn clicked_column(event: MouseEvent) -> Option<usize> {
    let cell = event.target_unchecked_into::<Element>().closest("td").ok()??;
    cell.get_attribute("data-column")?.parse().ok()
}

/// Enter on the row itself, and not on its pencil, asks about the whole row.
fn on_enter(ask: Callback<Option<usize>>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Enter" && event.target_unchecked_into::<Element>().tag_name() == "TR" {
            ask.emit(None);
        }
    })
}
