//! A column of counts, in the lists of requests and of packages.

use stagelab::message::Message;
use stagelab::message::text::grouped;
use yew::prelude::*;

use crate::widgets::figure;

pub fn count_heading(title: Message) -> Html {
    html! { <th class="number">{ title }</th> }
}

pub fn count_cell(count: usize) -> Html {
    html! { <td class="number">{ figure(&grouped(count)) }</td> }
}
