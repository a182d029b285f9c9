//! A button that puts a text on the clipboard, and says whether the browser let it.

use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::browser::write_to_clipboard;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub text: String,
}

#[component]
pub fn CopyButton(Props { label, text }: &Props) -> Html {
    // The text of the last attempt, and whether that was copied.
    let attempt = use_state(|| None::<(String, bool)>);
    let onclick = {
        let (setter, text) = (attempt.setter(), text.clone());
        move |_| {
            let writing = write_to_clipboard(&text).map(JsFuture::from);
            let (setter, text) = (setter.clone(), text.clone());
            spawn_local(async move {
                let is_copied = match writing {
                    Ok(writing) => writing.await.is_ok(),
                    Err(_) => false,
                };
                setter.set(Some((text, is_copied)));
            });
        }
    };
    let is_copied =
        attempt.as_ref().filter(|(tried, _)| tried == text).map(|&(_, is_copied)| is_copied);
    html! {
        <>
            <button type="button" class="primary" {onclick}>
                { if is_copied == Some(true) { "Copied" } else { label } }
            </button>
            if is_copied == Some(false) {
                <p class="note refused-copy" role="alert">
                    { "The browser keeps this page from the clipboard. Select the text, and copy it yourself." }
                </p>
            }
        </>
    }
}
