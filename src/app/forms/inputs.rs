//! The plain inputs that controls are made of.

use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

/// The text of the input or text area that an event came from.
pub fn typed(event: InputEvent) -> String {
    event.target_dyn_into::<HtmlTextAreaElement>().map_or_else(
        || event.target_unchecked_into::<HtmlInputElement>().value(),
        |area| area.value(),
    )
}

pub fn text(
    label: &str,
    value: &str,
    placeholder: &'static str,
    onchange: Callback<String>,
) -> Html {
    html! {
        <input
            aria-label={label.to_owned()}
            value={value.to_owned()}
            {placeholder}
            autocomplete="off"
            spellcheck="false"
            oninput={onchange.reform(typed)}
        />
    }
}

/// Each option is a value and its label.
pub fn select(
    label: &str,
    options: &[(String, String)],
    value: &str,
    onchange: Callback<String>,
) -> Html {
    // Left to itself, a browser would show one of the options for a value that is none of them.
    let is_listed = options.iter().any(|option| option.0 == value);
    let unlisted = (!is_listed)
        .then(|| (value.to_owned(), if value.is_empty() { "Choose…" } else { value }.to_owned()));
    let options: Vec<_> = unlisted.into_iter().chain(options.iter().cloned()).collect();
    let onchange =
        onchange.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <select aria-label={label.to_owned()} {onchange}>
            { for options.iter().map(|option| html! { <option key={format!("{}/{value}", option.0)} value={option.0.clone()} selected={option.0 == value}>{&option.1}</option> }) }
        </select>
    }
}

pub fn same<T: ToString>(names: impl IntoIterator<Item = T>) -> Vec<(String, String)> {
    names.into_iter().map(|name| (name.to_string(), name.to_string())).collect()
}

pub fn pairs(options: &[(&str, &str)]) -> Vec<(String, String)> {
    options.iter().map(|&(value, label)| (value.into(), label.into())).collect()
}

/// Names to tick. They keep the order in which they were ticked.
pub fn ticks(
    label: &str,
    names: &[String],
    chosen: Vec<String>,
    onchange: Callback<Vec<String>>,
) -> Html {
    // A chosen name that is not on offer still counts, so it must be there to see and to untick.
    let names: Vec<String> =
        names.iter().chain(chosen.iter().filter(|name| !names.contains(name))).cloned().collect();
    let tick = |name: &String| {
        let checked = chosen.contains(name);
        let others = chosen.iter().filter(|other| *other != name).cloned();
        let toggled: Vec<String> = others.chain((!checked).then(|| name.clone())).collect();
        html! {
            <label>
                <input
                    type="checkbox"
                    {checked}
                    onchange={onchange.reform(move |_| toggled.clone())}
                />
                { name }
            </label>
        }
    };
    html! {
        <div class="ticks" role="group" aria-label={label.to_owned()}>
            { for names.iter().map(tick) }
            if names.is_empty() { <span class="muted">{ "There is nothing to choose from." }</span> }
        </div>
    }
}
