//! A button that puts a text on the clipboard, and says whether the browser let it.

use stagelab::message;
use stagelab::message::Message;
use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::write_to_clipboard;

#[derive(PartialEq, Properties)]
pub struct CopyButtonProps {
    pub label: Message,
    pub text: String,
}

struct CopyAttempt {
    text: String,
    has_worked: bool,
}

#[component]
pub fn CopyButton(CopyButtonProps { label, text }: &CopyButtonProps) -> Html {
    let last_attempt = use_state(|| None::<CopyAttempt>);
    let setter = last_attempt.setter();
    let to_copy = text.clone();
    let onclick = move |_| copy(to_copy.clone(), setter.clone());

    // Once the text has changed, the clipboard has an old one.
    let attempt = last_attempt.as_ref().filter(|attempt| attempt.text == *text);
    let has_worked = attempt.map(|attempt| attempt.has_worked);
    let label = if has_worked == Some(true) { message!(CopyButtonDone) } else { label.clone() };
    html! {
        <>
            <button type="button" class="primary" {onclick}>{ label }</button>
            if has_worked == Some(false) {
                <p class="note refused-copy" role="alert">{ message!(CopyButtonRefused) }</p>
            }
        </>
    }
}

fn copy(text: String, setter: UseStateSetter<Option<CopyAttempt>>) {
    // Browsers allow the write only during the click, so it must begin before the task does.
    let write = write_to_clipboard(&text).map(JsFuture::from);
    spawn_local(async move {
        let has_worked = match write {
            Ok(write) => write.await.is_ok(),
            Err(_) => false,
        };
        setter.set(Some(CopyAttempt { text, has_worked }));
    });
}
