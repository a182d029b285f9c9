//! Any table by its name, with all its columns.

use stagelab::data::words::count;
use stagelab::lab::{Answer, Question};
use yew::prelude::*;

use crate::page::{use_answer, use_page};
use crate::widgets::{Grid, TroubleBox, exports};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
    pub height: usize,
}

#[component]
pub fn WholeTable(Props { name, height }: &Props) -> Html {
    let page = use_page();
    match use_answer(Some(Question::Window { table: name.clone(), offset: 0, arrangement: Default::default() })) {
        Some(Answer::Window(table)) => html! {
            <><div class="framed"><Grid table={table.clone()} height={*height} /></div><p class="buttons muted"><span class="grow">{count(table.count, "row")}</span>{exports(&page, name)}</p></>
        },
        Some(Answer::Trouble(trouble)) => html! { <TroubleBox {trouble} /> },
        _ => Html::default(),
    }
}
