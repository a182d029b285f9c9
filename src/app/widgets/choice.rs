//! A large button among several, with a line that says what it is for.

use stagelab::message::Message;
use yew::prelude::*;

pub fn choice(label: Message, purpose: Message, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="choice" {onclick}>
            <strong>{ label }</strong>
            <span>{ purpose }</span>
        </button>
    }
}
