//! The window around a dialog, and the sending of what its form says.

use stagelab::lab::{Command, Notice};
use stagelab::message;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::closing::use_closing;
use crate::forms::{FormLabels, has_open_question, use_pointing_at_question};
use crate::page::use_page;
use crate::state::PageAction;
use crate::widgets::{Busy, Icon, NoticeBox};

/// How many dialogs lie below this one.
#[derive(Clone, Copy, PartialEq)]
pub struct Depth(pub usize);

#[derive(PartialEq, Properties)]
pub struct FrameProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub eyebrow: Option<AttrValue>,
    #[prop_or_default]
    pub wide: bool,
    /// Buttons that send a command. The last is the main one.
    #[prop_or_default]
    pub submits: Vec<(String, Command)>,
    /// What the form calls its controls, for the messages about them.
    #[prop_or_default]
    pub labels: FormLabels,
    /// Whether closing it would lose work. By default it would once the main button's command has
    /// changed.
    #[prop_or_default]
    pub is_edited: Option<bool>,
    pub children: Html,
}

/// Opens the dialog with the keyboard in its first text input, or else on the dialog itself.
fn show(dialog: &HtmlDialogElement) {
    drop(dialog.show_modal());
    let input = dialog.query_selector("textarea:not([readonly]), input:not([type])").ok().flatten();
    if let Some(area) = input.as_ref().and_then(JsCast::dyn_ref::<HtmlTextAreaElement>) {
        drop(area.set_selection_range(u32::MAX >> 1, u32::MAX >> 1));
    }
    let input = input.as_ref().map(JsCast::unchecked_ref::<HtmlElement>);
    drop(input.unwrap_or(dialog).focus());
}

/// Whether the form would send something else than it would have before the user touched it.
/// The callback is for the events with which the user does.
#[hook]
fn use_is_edited(command: Option<&Command>) -> (bool, Callback<()>) {
    let is_touched = use_mut_ref(|| false);
    let untouched = use_mut_ref(|| None::<Command>);
    // A form may still fill itself in after it has opened.
    if !*is_touched.borrow() || untouched.borrow().is_none() {
        untouched.replace(command.cloned());
    }
    let is_edited = untouched.borrow().as_ref() != command;
    (is_edited, Callback::from(move |()| *is_touched.borrow_mut() = true))
}

#[component]
pub fn Frame(props: &FrameProps) -> Html {
    let page = use_page();
    let node = use_node_ref();
    let depth = use_context::<Depth>().map_or(0, |depth| depth.0);
    let notice = use_state(|| None::<Notice>);
    let is_sent = use_state(|| false);
    use_effect_with(node.clone(), |node| {
        let opener =
            gloo::utils::document().active_element().map(JsCast::unchecked_into::<HtmlElement>);
        node.cast::<HtmlDialogElement>().iter().for_each(show);
        // The opener can have the keyboard back only once the modal dialog has left the page.
        move || {
            let refocus = move || drop(opener.map(|opener| opener.focus()));
            drop(gloo::timers::callback::Timeout::new(0, refocus).forget());
        }
    });
    let main = props.submits.last().map(|(_, command)| command);
    let (is_edited, touch) = use_is_edited(main);
    let close = page.on(move |page, ()| page.dispatch(PageAction::Close(depth)));
    let closing = use_closing(props.is_edited.unwrap_or(is_edited), close);

    // A form that asks the user something, such as how to read a file, is not sent unanswered.
    let is_held_back = use_state_eq(|| false);
    let point_at_question = use_pointing_at_question(&node);
    let send = {
        let node = node.clone();
        let is_held_back = is_held_back.setter();
        let notice = notice.setter();
        let is_sent = is_sent.setter();
        page.on(move |page, command: Command| {
            if has_open_question(&node) {
                is_held_back.set(true);
                point_at_question.emit(());
                return;
            }
            let sender = page.clone();
            let notice = notice.clone();
            let is_sent = is_sent.clone();
            is_sent.set(true);
            notice.set(None);
            page.engine.send(command.clone(), move |answer| {
                is_sent.set(false);
                match answer {
                    Err(cause) => notice.set(Some(cause.with_fixes_for(&command))),
                    Ok(()) => sender.dispatch(PageAction::Finish(depth)),
                }
            });
        })
    };
    let onsubmit = {
        let send = send.clone();
        let main = main.filter(|_| !*is_sent && closing.question.is_none()).cloned();
        move |event: SubmitEvent| {
            event.prevent_default();
            main.iter().for_each(|command| send.emit(command.clone()));
        }
    };
    let button = |(index, (label, command)): (usize, &(String, Command))| {
        let disabled = *is_sent;
        if index + 1 == props.submits.len() {
            return html! { <button class="primary" {disabled}>{ label }</button> };
        }
        let command = command.clone();
        let onclick = send.reform(move |_| command.clone());
        html! { <button type="button" {disabled} {onclick}>{ label }</button> }
    };
    // A notice's choice sends the form as it was refused, which would undo what has been typed
    // since. So an edit takes the choices away, and leaves the message.
    use_effect_with(main.cloned(), {
        let notice = notice.clone();
        move |_| {
            notice.set((*notice).clone().map(|notice| Notice { choices: Vec::new(), ..notice }))
        }
    });
    // Whatever the user does next in the form may settle the question.
    let release = is_held_back.setter();
    let release = Callback::from(move |()| release.set(false));
    let onclose_button = closing.request.reform(|_| ());
    let forget_notice = notice.setter();
    html! {
        <dialog
            ref={node}
            class={classes!(props.wide.then_some("wide"))}
            tabindex="-1"
            aria-label={props.title.clone()}
            onkeydown={closing.onkeydown}
            oncancel={closing.oncancel}
            onclose={closing.onclose}
            onpointerdown={closing.onpointerdown}
            onclick={closing.onclick}
        >
            <form
                {onsubmit}
                onclick={touch.reform(|_| ())}
                oninput={touch.reform(|_| ())}
                ondragover={touch.reform(|_| ())}
            >
                <header>
                    <div>
                        if let Some(eyebrow) = &props.eyebrow { <p class="eyebrow">{ eyebrow }</p> }
                        <h2>{ &props.title }</h2>
                    </div>
                    { Icon::Cross.button(message!(DialogClose), onclose_button) }
                </header>
                <div
                    class="body"
                    onclick={release.reform(|_| ())}
                    oninput={release.reform(|_| ())}
                >
                    { props.children.clone() }
                </div>
                if let Some(question) = closing.question {
                    <footer>{ question }</footer>
                } else if !props.submits.is_empty() {
                    <footer>
                        if let Some(notice) = (*notice).clone() {
                            <NoticeBox
                                {notice}
                                labels={props.labels.clone()}
                                onremedy={move |_| forget_notice.set(None)}
                                onchoose={send.clone()}
                            />
                        }
                        if *is_held_back {
                            <p role="alert">
                                <strong>{ message!(DialogAnswerQuestionFirst) }</strong>
                            </p>
                        }
                        if *is_sent { <Busy /> }
                        <div class="buttons">
                            { for props.submits.iter().enumerate().map(button) }
                        </div>
                    </footer>
                }
            </form>
        </dialog>
    }
}
