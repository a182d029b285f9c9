//! A table of any length. A long one keeps only its visible rows in the page, and asks the worker
//! for more as it is scrolled.

use std::rc::Rc;

use stagelab::lab::questions::GetWindow;
use stagelab::lab::view::{Arrangement, ColumnView, TableView};
use stagelab::model::TableKind;
use web_sys::Element;
use yew::prelude::*;

use super::Icon;
use super::cells::{cell, heading, row_class};
use crate::page::{use_answer, use_page};
use crate::state::Action;
use crate::workbench::{Inspection, Traced};

/// As in the style sheet.
const ROW_PIXELS: usize = 25;
/// Browsers limit an element's height, so past this a pixel stands for more of the table.
const MOST_PIXELS: usize = 8_000_000;
/// A table with more cells than this counts as long, however few rows it has.
const MOST_CELLS: usize = 1500;
const FETCH_STRIDE: usize = 10;

/// A window, and the position of a row in it.
pub type Picked = (Rc<TableView>, usize);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub table: Rc<TableView>,
    /// How many rows show at once.
    pub height: usize,
    #[prop_or_default]
    pub compact: bool,
    /// Edits a row.
    #[prop_or_default]
    pub onpick: Option<Callback<Picked>>,
    /// Explains a row, or its cell in a column. A stored table needs none.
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
pub fn Grid(Props { table, height, compact, onpick, onwhy, arrangement, onsort }: &Props) -> Html {
    let (page, traced) = (use_page(), use_context::<Traced>().unwrap_or_default());
    let traced = traced.rows_of(&table.name);
    let is_stored = table.name.kind().is_some_and(TableKind::stages_rows);
    let explain = || {
        page.on(|page, (picked, column)| {
            page.dispatch(Action::Inspect(Some(Inspection::of_cell(&picked, column))))
        })
    };
    let onwhy = onwhy.clone().or_else(|| is_stored.then(explain));
    let (scroller, scrolled) = (use_node_ref(), use_state_eq(|| 0usize));
    let has_many_cells = table.count > *height && table.count * table.columns.len() > MOST_CELLS;
    let is_long = table.count > table.rows.len() || has_many_cells;
    let last_first = table.count.saturating_sub(*height);
    let first = (*scrolled).min(last_first);
    let covers = |window: &TableView| {
        window.offset <= first
            && (first + height).min(table.count) <= window.offset + window.rows.len()
    };
    let offset = (first / FETCH_STRIDE).saturating_sub(1) * FETCH_STRIDE;
    let fetched = use_answer((is_long && !covers(table)).then(|| GetWindow {
        table: table.name.clone(),
        offset,
        arrangement: arrangement.clone(),
    }));
    let window = match &fetched {
        Some(Ok(window))
            if !covers(table)
                && window.name == table.name
                && window.columns.len() == table.columns.len() =>
        {
            window
        }
        _ => table,
    };
    use_effect_with(
        (scroller.clone(), traced.first().copied().or(table.focus), last_first),
        |(scroller, focus, last_first)| {
            if let (Some(scroller), Some(focus)) =
                (scroller.cast::<Element>(), focus.filter(|_| *last_first > 0))
            {
                let share = focus.saturating_sub(1) as f64 / *last_first as f64;
                scroller.set_scroll_top(
                    (share.min(1.0)
                        * f64::from(scroller.scroll_height() - scroller.client_height()))
                    .round() as i32,
                );
            }
        },
    );
    let onscroll = is_long.then(|| {
        let (scroller, scrolled) = (scroller.clone(), scrolled.setter());
        Callback::from(move |_: Event| {
            if let Some(scroller) = scroller.cast::<Element>() {
                let share = f64::from(scroller.scroll_top())
                    / f64::from(scroller.scroll_height() - scroller.client_height()).max(1.0);
                scrolled.set((share * last_first as f64).round() as usize);
            }
        })
    });
    let start = if is_long {
        first.saturating_sub(window.offset).min(window.rows.len().saturating_sub(*height))
    } else {
        0
    };
    let columns = table.shown_columns(*compact);
    let rows = window.rows.iter().enumerate().skip(start).take(if is_long { *height } else { usize::MAX }).map(|(at, row)| {
        let ((class, title), picked) = (row_class(row), (window.clone(), at));
        let own = picked.clone();
        let edit = onpick.as_ref().map(|onpick| onpick.reform(move |event: MouseEvent| { event.stop_propagation(); own.clone() }));
        let why = onwhy.as_ref().map(|onwhy| onwhy.reform(move |column| (picked.clone(), column)));
        let onkeydown = why.clone().map(|why| move |event: KeyboardEvent| if event.key() == "Enter" && event.target_unchecked_into::<Element>().tag_name() == "TR" { why.emit(None) });
        let onclick = why.as_ref().map(|why| why.reform(|event: MouseEvent| event.target_unchecked_into::<Element>().closest("td").ok()??.get_attribute("data-column")?.parse().ok()));
        let class = classes!(class, traced.binary_search(&row.position).is_ok().then_some("traced"));
        html! {
            <tr
                {class}
                {title}
                aria-rowindex={(window.offset + at + 2).to_string()}
                tabindex={why.is_some().then_some("0")}
                onkeydown={onkeydown.map(Callback::from)}
                onclick={onclick.or(edit.clone())}
            >
                { for columns.iter().map(|column| cell(window, row, column)) }
                if let Some(edit) = edit {
                    <td class="edit">
                        { Icon::Pencil.button(format!("Edit row {} of {}", window.offset + at + 1, table.name), edit) }
                    </td>
                }
            </tr>
        }
    });
    let track = is_long.then(|| {
        format!("height:{}px", (table.count + 1).saturating_mul(ROW_PIXELS).min(MOST_PIXELS))
    });
    html! {
        <div
            ref={scroller}
            class={classes!("grid", is_long.then_some("long"), (!covers(window)).then_some("stale"))}
            style={format!("--rows:{height}")}
            tabindex={onwhy.is_none().then_some("0")}
            {onscroll}
        >
            <div class="track" style={track}>
                <table
                    aria-label={table.name.to_string()}
                    aria-rowcount={(table.count + 1).to_string()}
                >
                    <thead>
                        <tr aria-rowindex="1">
                            if let Some(onsort) = onsort {
                                { for table.columns.iter().map(|column| sorter(column, arrangement, onsort)) }
                            } else {
                                { for columns.iter().map(|column| heading(table, column, *compact)) }
                            }
                            if onpick.is_some() { <th class="edit" aria-label="Edit" /> }
                        </tr>
                    </thead>
                    <tbody>{ for rows }</tbody>
                </table>
            </div>
        </div>
    }
}

fn sorter(column: &ColumnView, arrangement: &Arrangement, onsort: &Callback<String>) -> Html {
    let (name, descends) = (
        column.name.clone(),
        arrangement.sort.as_ref().filter(|own| own.0 == column.name).map(|own| own.1),
    );
    html! {
        <th
            scope="col"
            class={classes!(column.numeric.then_some("number"), column.key.then_some("key"))}
            aria-sort={descends.map(|own| if own { "descending" } else { "ascending" })}
        >
            <button
                type="button"
                class="sorter"
                title="Sort by this column"
                onclick={onsort.reform(move |_| name.clone())}
            >
                { &column.name }
                { descends.map(|own| if own { Icon::Unfold } else { Icon::Fold }.html()) }
            </button>
        </th>
    }
}
