//! The window around a dialog, and the sending of what its form says.

use stagelab::lab::{Answer, Command, Trouble};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::page::use_page;
use crate::state::Action;
use crate::widgets::{Busy, Icon, TroubleBox};

/// How many dialogs lie below this one.
#[derive(Clone, Copy, PartialEq)]
pub struct Depth(pub usize);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub eyebrow: Option<AttrValue>,
    #[prop_or_default]
    pub wide: bool,
    /// Buttons that send a command. The last is the main one.
    #[prop_or_default]
    pub submits: Vec<(String, Command)>,
    pub children: Html,
}

/// Opens the dialog with the keyboard in its first text input, or else on the dialog itself.
fn show(dialog: &HtmlDialogElement) {
    drop(dialog.show_modal());
    let input = dialog.query_selector("textarea:not([readonly]), input:not([type])").ok().flatten();
    if let Some(area) = input.as_ref().and_then(JsCast::dyn_ref::<HtmlTextAreaElement>) {
        drop(area.set_selection_range(u32::MAX >> 1, u32::MAX >> 1));
    }
    drop(input.as_ref().map_or(dialog.unchecked_ref::<HtmlElement>(), JsCast::unchecked_ref).focus());
}

#[component]
pub fn Frame(props: &Props) -> Html {
    let (page, node, depth) = (use_page(), use_node_ref(), use_context::<Depth>().map_or(0, |depth| depth.0));
    let (trouble, is_sent) = (use_state(|| None::<Trouble>), use_state(|| false));
    use_effect_with(node.clone(), |node| {
        let opener = gloo::utils::document().active_element().map(JsCast::unchecked_into::<HtmlElement>);
        node.cast::<HtmlDialogElement>().iter().for_each(show);
        move || {
            drop(gloo::timers::callback::Timeout::new(0, move || drop(opener.map(|opener| opener.focus()))).forget())
        }
    });
    let close = page.on(move |page, ()| page.dispatch(Action::Close(depth)));
    let send = {
        let (trouble, is_sent) = (trouble.setter(), is_sent.setter());
        page.on(move |page, command: Command| {
            let (own, trouble, is_sent) = (page.clone(), trouble.clone(), is_sent.clone());
            is_sent.set(true);
            trouble.set(None);
            page.engine.send(command, move |answer| {
                is_sent.set(false);
                if let Answer::Trouble(cause) = answer {
                    trouble.set(Some(cause))
                } else {
                    own.dispatch(Action::Finish(depth))
                }
            });
        })
    };
    let main = props.submits.last().map(|submit| submit.1.clone()).filter(|_| !*is_sent);
    let (sending, clearing) = (send.clone(), trouble.setter());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        main.iter().for_each(|command| sending.emit(command.clone()));
    };
    let button = |(at, (label, command)): (usize, &(String, Command))| {
        let command = command.clone();
        match at + 1 == props.submits.len() {
            true => html! { <button class="primary" disabled={*is_sent}>{label}</button> },
            false => {
                html! { <button type="button" disabled={*is_sent} onclick={send.reform(move |_| command.clone())}>{label}</button> }
            }
        }
    };
    // A click beside a dialog closes it, unless that would lose what is typed in it.
    let (dismiss, is_form) = (close.clone(), !props.submits.is_empty());
    let onclick = move |event: MouseEvent| {
        if !is_form && event.target_dyn_into::<Element>().is_some_and(|target| target.tag_name() == "DIALOG") {
            dismiss.emit(());
        }
    };
    // For the same reason, it takes a second Escape once something is typed.
    let (is_typed_in, is_warned) = (use_mut_ref(|| false), use_state_eq(|| false));
    let (typing, warning, calming) = (is_typed_in.clone(), is_warned.setter(), is_warned.setter());
    let oninput = move |_| {
        typing.replace(is_form);
        calming.set(false);
    };
    let oncancel = move |event: Event| {
        if event.target_unchecked_into::<Element>().tag_name() == "DIALOG" && is_typed_in.replace(false) {
            event.prevent_default();
            warning.set(true);
        }
    };
    html! {
        <dialog ref={node} class={classes!(props.wide.then_some("wide"))} tabindex="-1" aria-label={props.title.clone()} onclose={close.reform(|_| ())} {oncancel} {onclick}>
            <form {onsubmit} {oninput}>
                <header>
                    <div>{props.eyebrow.as_ref().map(|eyebrow| html! { <p class="eyebrow">{eyebrow}</p> })}<h2>{&props.title}</h2></div>
                    {Icon::Cross.button("Close", close.reform(|_| ()))}
                </header>
                <div class="body">{props.children.clone()}</div>
                if is_form {
                    <footer>
                        if let Some(trouble) = (*trouble).clone() { <TroubleBox {trouble} onremedy={move |()| clearing.set(None)} onchoose={send.clone()} /> }
                        if *is_sent { <Busy /> }
                        if *is_warned { <p class="note" role="status">{"Press Escape again to close it and lose what you have typed."}</p> }
                        <div class="buttons">{for props.submits.iter().enumerate().map(button)}</div>
                    </footer>
                }
            </form>
        </dialog>
    }
}
