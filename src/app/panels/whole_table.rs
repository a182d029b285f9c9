//! Any table by its name, with all its columns, sorted and filtered as the user likes.

use stagelab::data::words::count;
use stagelab::lab::questions::GetWindow;
use stagelab::lab::view::{Arrangement, TableId};
use yew::prelude::*;

use crate::forms::Conditions;
use crate::page::{use_answer, use_page, use_settled};
use crate::widgets::{Grid, NoticeBox, exports};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: TableId,
    pub height: usize,
    #[prop_or_default]
    pub can_arrange: bool,
}

#[component]
pub fn WholeTable(Props { name, height, can_arrange }: &Props) -> Html {
    let (page, sort, filter) =
        (use_page(), use_state(|| None::<(String, bool)>), use_state(|| None));
    let arrangement = Arrangement { sort: (*sort).clone(), filter: use_settled((*filter).clone()) };
    let window = |arrangement| GetWindow { table: name.clone(), offset: 0, arrangement };
    let whole = use_answer(Some(window(Arrangement::default())));
    let arranged =
        use_answer((arrangement != Arrangement::default()).then(|| window(arrangement.clone())));
    let (whole, shown, notice) = match (whole, arranged) {
        (Some(Ok(whole)), Some(Ok(arranged))) => (whole, arranged, None),
        (Some(Ok(whole)), Some(Err(notice))) => (whole.clone(), whole, Some(notice)),
        (Some(Ok(whole)), None) => (whole.clone(), whole, None),
        (Some(Err(notice)), _) => return html! { <NoticeBox {notice} /> },
        (None, _) => return Html::default(),
    };
    // A click sorts upwards, the next downwards, and the third not at all.
    let onsort = Callback::from(move |column: String| {
        sort.set(match sort.as_ref().filter(|own| own.0 == column) {
            Some((_, descends)) => (!descends).then_some((column, true)),
            None => Some((column, false)),
        })
    });
    let mut columns: Vec<_> = whole.columns.iter().enumerate().collect();
    columns.sort_by_key(|own| own.1.is_technical());
    let example = whole
        .rows
        .first()
        .zip(columns.first())
        .map(|(row, own)| row.cells[own.0].clone())
        .unwrap_or_default();
    let fields: Vec<_> = columns.iter().map(|own| own.1.name.clone()).collect();
    let (all, arrangement) = (
        count(whole.count, "row"),
        if notice.is_some() { Arrangement::default() } else { arrangement },
    );
    html! {
        <>
            if *can_arrange {
                <Conditions
                    {fields}
                    selection={(*filter).clone()}
                    {example}
                    onchange={move |node| filter.set(node)}
                />
            }
            if let Some(notice) = notice {
                <NoticeBox {notice} />
            }
            <div class="framed">
                <Grid
                    table={shown.clone()}
                    height={*height}
                    {arrangement}
                    onsort={can_arrange.then_some(onsort)}
                />
            </div>
            <p class="buttons muted">
                <span class="grow" role="status">
                    { if shown.count == whole.count { all } else { format!("{} of {all}. A download has them all.", stagelab::data::words::grouped(shown.count)) } }
                </span>
                { exports(&page, name) }
            </p>
        </>
    }
}
