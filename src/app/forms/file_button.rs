//! A button that asks for files.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::keeping::files_of;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    #[prop_or_default]
    pub multiple: bool,
    pub onpick: Callback<Vec<File>>,
}

#[component]
pub fn FileButton(Props { label, multiple, onpick }: &Props) -> Html {
    let input = use_node_ref();
    let onchange = onpick.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = files_of(input.files());
        // Without this, choosing the same file again would pass unnoticed.
        input.set_value("");
        files
    });
    let opener = input.clone();
    html! {
        <>
            <button
                type="button"
                onclick={move |_| opener.cast::<HtmlInputElement>().iter().for_each(|input| input.click())}
            >
                { label }
            </button>
            <input ref={input} type="file" hidden=true multiple={*multiple} {onchange} />
        </>
    }
}
