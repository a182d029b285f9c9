//! Any table by its name, with all its columns, sorted and filtered as the user likes.

use stagelab::lab::questions::GetWindow;
use stagelab::lab::view::{Arrangement, TableId, TableView};
use stagelab::message;
use stagelab::model::Node;
use yew::prelude::*;

use crate::forms::Conditions;
use crate::page::{use_answer, use_page, use_settled};
use crate::widgets::{Grid, NoticeBox, exports};

#[derive(PartialEq, Properties)]
pub struct WholeTableProps {
    pub name: TableId,
    /// In rows.
    pub height: usize,
    /// Whether the user may sort and filter it.
    #[prop_or_default]
    pub can_arrange: bool,
}

/// A column's name, and whether it descends.
type SortOrder = Option<(String, bool)>;

#[component]
pub fn WholeTable(WholeTableProps { name, height, can_arrange }: &WholeTableProps) -> Html {
    let page = use_page();
    let sort = use_state(SortOrder::default);
    let filter = use_state(|| None::<Node>);
    let wanted = Arrangement { sort: (*sort).clone(), filter: use_settled((*filter).clone()) };

    // The whole table is asked for too. It gives the count of all rows, and stands in while the
    // filter has a mistake.
    let window = |arrangement| GetWindow { table: name.clone(), offset: 0, arrangement };
    let whole = use_answer(Some(window(Arrangement::default())));
    let arranged = use_answer((wanted != Arrangement::default()).then(|| window(wanted.clone())));
    let whole = match whole {
        Some(Ok(whole)) => whole,
        Some(Err(notice)) => return html! { <NoticeBox {notice} /> },
        None => return Html::default(),
    };
    let (shown, arrangement, notice) = match arranged {
        Some(Ok(arranged)) => (arranged, wanted, None),
        Some(Err(notice)) => (whole.clone(), Arrangement::default(), Some(notice)),
        None => (whole.clone(), wanted, None),
    };

    let onsort = Callback::from(move |column| sort.set(after_click(&sort, column)));
    let row_count = match shown.count == whole.count {
        true => message!(WholeTableRows { rows: whole.count }),
        false => message!(WholeTableFilteredRows { shown: shown.count, rows: whole.count }),
    };
    html! {
        <>
            if *can_arrange { { filter_form(&whole, filter) } }
            if let Some(notice) = notice { <NoticeBox {notice} /> }
            <div class="framed">
                <Grid
                    table={shown}
                    height={*height}
                    {arrangement}
                    onsort={can_arrange.then_some(onsort)}
                />
            </div>
            <p class="buttons muted">
                <span class="grow" role="status">{ row_count }</span>
                { exports(&page, name) }
            </p>
        </>
    }
}

/// A click on a heading sorts upwards, the next downwards, and the third not at all.
fn after_click(order: &SortOrder, column: String) -> SortOrder {
    match order {
        Some((sorted, true)) if *sorted == column => None,
        Some((sorted, false)) if *sorted == column => Some((column, true)),
        _ => Some((column, false)),
    }
}

fn filter_form(table: &TableView, filter: UseStateHandle<Option<Node>>) -> Html {
    // Users seldom filter by technical columns, such as the request, so those come last.
    let (technical, mut columns): (Vec<_>, Vec<_>) =
        table.columns.iter().enumerate().partition(|(_, column)| column.is_technical());
    columns.extend(technical);
    let fields: Vec<String> = columns.iter().map(|(_, column)| column.name.clone()).collect();
    let example = match (table.rows.first(), columns.first()) {
        (Some(row), Some((index, _))) => row.cells[*index].clone(),
        _ => String::new(),
    };
    let selection = (*filter).clone();
    html! { <Conditions {fields} {selection} {example} onchange={move |node| filter.set(node)} /> }
}
