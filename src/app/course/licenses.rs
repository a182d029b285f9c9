//! The licence notices of the libraries in Stagelab. They load when they are first unfolded.

use stagelab::message;
use stagelab::message::Message;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::page::use_page;

#[component]
pub fn Licenses() -> Html {
    let page = use_page();
    let notices = use_state(Message::default);
    let set_notices = notices.setter();
    let ontoggle = page.on(move |page, _: Event| {
        let page = page.clone();
        let set_notices = set_notices.clone();
        spawn_local(async move {
            let text = page.read("licenses.txt").await;
            set_notices.set(text.map_or_else(|_| message!(LicensesNotLoaded), Message::verbatim));
        });
    });
    html! {
        <details class="licenses" {ontoggle}>
            <summary>{ message!(LicensesTitle) }</summary>
            <pre tabindex="0">{ &*notices }</pre>
        </details>
    }
}
