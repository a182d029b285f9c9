//! A question that stands within a form. The form is not sent while it is open.

use stagelab::message::Message;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::widgets::{Icon, reveal};

const QUESTION: &str = ".open-question";

/// `answers` has what the question is about, and its buttons.
pub fn open_question(heading: impl Into<Message>, answers: Html) -> Html {
    let heading: Message = heading.into();
    html! {
        <div
            class="notice asking open-question"
            role="group"
            aria-label={heading.clone()}
            tabindex="-1"
        >
            { Icon::Warning.html() }
            <div><p role="alert"><strong>{ heading }</strong></p>{ answers }</div>
        </div>
    }
}

fn find(holder: &NodeRef) -> Option<HtmlElement> {
    Some(holder.cast::<Element>()?.query_selector(QUESTION).ok()??.unchecked_into())
}

pub fn has_open_question(holder: &NodeRef) -> bool {
    find(holder).is_some()
}

/// Gives a callback for when a question needs the user's attention. Once the component is drawn,
/// the question within `holder` is scrolled into view and takes the keyboard.
#[hook]
pub fn use_pointing_at_question(holder: &NodeRef) -> Callback<()> {
    let times = use_state(|| 0);
    let holder = holder.clone();
    use_effect_with(*times, move |_| {
        if let Some(question) = find(&holder) {
            drop(question.focus());
            reveal(&holder, QUESTION);
        }
    });
    Callback::from(move |()| times.set(*times + 1))
}
