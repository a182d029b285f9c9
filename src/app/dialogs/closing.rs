//! The ways out of a dialog: its cross, Escape, and a click beside it. Each asks first if edits
//! would be lost.

use stagelab::message;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement};
use yew::prelude::*;

/// The handlers for a `<dialog>`, and the question that it shows.
pub struct Closing {
    /// Closes the dialog, or asks.
    pub request: Callback<()>,
    pub onkeydown: Callback<KeyboardEvent>,
    pub oncancel: Callback<Event>,
    pub onclose: Callback<Event>,
    pub onpointerdown: Callback<PointerEvent>,
    pub onclick: Callback<MouseEvent>,
    pub question: Option<Html>,
}

/// The backdrop counts as the dialog's own element. All that is visible lies in its children.
fn is_on_dialog(event: &Event) -> bool {
    event.target_dyn_into::<Element>().is_some_and(|target| target.tag_name() == "DIALOG")
}

#[hook]
pub fn use_closing(is_edited: bool, close: Callback<()>) -> Closing {
    let is_asking = use_state_eq(|| false);
    let began_on_backdrop = use_mut_ref(|| false);
    let is_asked = *is_asking && is_edited;
    let ask = is_asking.setter();
    let request = match is_edited {
        true => Callback::from(move |()| ask.set(true)),
        false => close.clone(),
    };
    let keep_editing = Callback::from(move |()| is_asking.set(false));
    // Escape answers the question in the way that loses nothing.
    let escape = if is_asked { keep_editing.clone() } else { request.clone() };
    // Browsers let a page hold back only one `cancel` event in a row, so Escape is caught before
    // it becomes one.
    let onkeydown = {
        let escape = escape.clone();
        Callback::from(move |event: KeyboardEvent| {
            if is_edited && event.key() == "Escape" && !event.is_composing() {
                event.prevent_default();
                escape.emit(());
            }
        })
    };
    // This comes from Escape while nothing in the dialog has the keyboard, and from a phone's Back.
    let oncancel = Callback::from(move |event: Event| {
        // A file input has a `cancel` event too, which bubbles up to here.
        if is_edited && is_on_dialog(&event) {
            event.prevent_default();
            escape.emit(());
        }
    });
    let onclose = {
        let close = close.clone();
        // Where the browser has not let itself be held back, the dialog is shown again.
        Callback::from(move |event: Event| match is_edited {
            true => drop(event.target_unchecked_into::<HtmlDialogElement>().show_modal()),
            false => close.emit(()),
        })
    };
    let onpointerdown = {
        let began_on_backdrop = began_on_backdrop.clone();
        Callback::from(move |event: PointerEvent| {
            *began_on_backdrop.borrow_mut() = is_on_dialog(&event)
        })
    };
    let onclick = {
        let request = request.clone();
        // Selecting text and letting go outside is a click on the dialog too, but it began inside.
        Callback::from(move |event: MouseEvent| {
            if is_on_dialog(&event) && *began_on_backdrop.borrow() {
                request.emit(());
            }
        })
    };
    let question =
        is_asked.then(|| html! { <DiscardQuestion onkeep={keep_editing} ondiscard={close} /> });
    Closing { request, onkeydown, oncancel, onclose, onpointerdown, onclick, question }
}

#[derive(PartialEq, Properties)]
struct DiscardQuestionProps {
    onkeep: Callback<()>,
    ondiscard: Callback<()>,
}

#[component]
fn DiscardQuestion(DiscardQuestionProps { onkeep, ondiscard }: &DiscardQuestionProps) -> Html {
    let keep_button = use_node_ref();
    // The keyboard goes to the safe answer, and afterwards back to where it was.
    use_effect_with(keep_button.clone(), |keep_button| {
        let before =
            gloo::utils::document().active_element().map(JsCast::unchecked_into::<HtmlElement>);
        if let Some(button) = keep_button.cast::<HtmlElement>() {
            drop(button.focus());
        }
        move || drop(before.map(|element| element.focus()))
    });
    html! {
        <div class="discarding" role="group" aria-label={message!(DiscardLabel)}>
            <p role="alert">
                <strong>{ message!(DiscardQuestion) }</strong>
                { " " }
                { message!(DiscardExplanation) }
            </p>
            <div class="buttons">
                <button type="button" onclick={ondiscard.reform(|_| ())}>
                    { message!(DiscardConfirm) }
                </button>
                <button
                    type="button"
                    class="primary"
                    ref={keep_button}
                    onclick={onkeep.reform(|_| ())}
                >
                    { message!(DiscardCancel) }
                </button>
            </div>
        </div>
    }
}
