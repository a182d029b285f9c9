//! The plain inputs that controls are made of.

use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use stagelab::model::format::Input;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::browser::typed;
use crate::widgets::Icon;

/// The names that a key lists. A key that is left out lists none.
pub fn names_of(node: Option<&Node>) -> Vec<String> {
    node.map(Node::names).unwrap_or_default()
}

/// A choice among names, or of none. `blank` labels the choice of none.
pub fn one_of(blank: impl Into<Message>, names: impl IntoIterator<Item = String>) -> Input {
    Input::among(Some(blank.into()), names.into_iter().collect())
}

pub fn text(label: Message, value: &str, placeholder: Message, onchange: Callback<String>) -> Html {
    html! {
        <input
            aria-label={label}
            value={value.to_owned()}
            {placeholder}
            autocomplete="off"
            spellcheck="false"
            oninput={onchange.reform(typed)}
        />
    }
}

pub fn number(label: Message, value: &str, onchange: Callback<String>) -> Html {
    let oninput = onchange.reform(typed);
    html! { <input aria-label={label} type="number" min="0" value={value.to_owned()} {oninput} /> }
}

/// A box for sentences.
pub fn prose(label: Message, value: String, onchange: Callback<String>) -> Html {
    let oninput = onchange.reform(typed);
    html! { <textarea class="words" aria-label={label} rows="3" {value} {oninput} /> }
}

/// A list box. Each option is a value and its label.
pub fn select(
    label: impl Into<Message>,
    options: &[(String, impl Into<Message> + Clone)],
    value: &str,
    onchange: Callback<String>,
) -> Html {
    let options = options.iter().map(|(value, label)| (value.clone(), label.clone().into()));
    list_box(label.into(), options.collect(), value, onchange)
}

fn list_box(
    label: Message,
    mut options: Vec<(String, Message)>,
    chosen: &str,
    onchange: Callback<String>,
) -> Html {
    // Left to itself, a browser would show one of the options for a value that is none of them.
    if options.iter().all(|(value, _)| value != chosen) {
        let label =
            if chosen.is_empty() { message!(ChoiceNotYetMade) } else { Message::verbatim(chosen) };
        options.insert(0, (chosen.to_owned(), label));
    }
    // The key makes the options anew for each choice, as a browser reads `selected` only once.
    let option = |(value, label): (String, Message)| {
        let key = format!("{value}/{chosen}");
        let selected = value == chosen;
        html! { <option {key} {value} {selected}>{ label }</option> }
    };
    let onchange =
        onchange.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! { <select aria-label={label} {onchange}>{ for options.into_iter().map(option) }</select> }
}

/// Names to tick. They keep the order in which they were ticked.
pub fn ticks(
    label: impl Into<Message>,
    names: &[String],
    chosen: Vec<String>,
    onchange: Callback<Vec<String>>,
) -> Html {
    labelled_ticks(label.into(), names, |name| Message::verbatim(name), chosen, onchange)
}

/// Values to tick, each shown with the words that `label_of` gives it.
pub fn labelled_ticks<Value: Clone + PartialEq + 'static>(
    label: Message,
    offered: &[Value],
    label_of: fn(&Value) -> Message,
    chosen: Vec<Value>,
    onchange: Callback<Vec<Value>>,
) -> Html {
    // A chosen value that is not on offer still counts, so it must be there to see and to untick.
    let not_offered = chosen.iter().filter(|value| !offered.contains(value));
    let mut ticks = Vec::new();
    for value in offered.iter().chain(not_offered) {
        let after_click = toggled(&chosen, value);
        let onchange = onchange.reform(move |_| after_click.clone());
        ticks.push(tick(label_of(value), chosen.contains(value), onchange));
    }
    tick_group(label, ticks)
}

fn tick(label: Message, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label><input type="checkbox" {checked} {onchange} />{ label }</label> }
}

fn tick_group(label: Message, ticks: Vec<Html>) -> Html {
    html! {
        <div class="ticks" role="group" aria-label={label}>
            if ticks.is_empty() {
                <span class="muted">{ message!(FormNothingToChoose) }</span>
            } else {
                { ticks }
            }
        </div>
    }
}

fn toggled<Value: Clone + PartialEq>(chosen: &[Value], value: &Value) -> Vec<Value> {
    let mut toggled: Vec<Value> = chosen.iter().filter(|other| *other != value).cloned().collect();
    if !chosen.contains(value) {
        toggled.push(value.clone());
    }
    toggled
}

/// Lines of inputs, above a button that adds one.
pub fn lines(lines: Html, add_label: Message, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <div class="lines">
            { lines }
            <button type="button" class="link" {onclick}>{ Icon::Plus.html() }{ add_label }</button>
        </div>
    }
}
