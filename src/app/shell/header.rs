//! The bar at the top: the tabs, undo and redo, and the ways in and out.

use stagelab::lab::Command;
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use crate::browser::switch_theme;
use crate::experiments::receive_files;
use crate::forms::FileButton;
use crate::page::{Page, use_page, use_view};
use crate::state::{Dialog, PageAction, SaveStatus, Tab};
use crate::widgets::Icon;

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub tab: Tab,
    pub has_draft: bool,
    pub save_status: SaveStatus,
    pub is_presenting: bool,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let page = use_page();
    let view = use_view();
    let is_shown = |tab: &Tab| tab.control().is_none_or(|control| view.shows(control));
    let tabs = Tab::ALL.into_iter().filter(is_shown).map(|tab| tab_button(&page, props, tab));
    let tabs: Html = tabs.collect();

    let buttons = if props.is_presenting {
        presenter_buttons(&page)
    } else {
        let undo = page.sends(Command::Undo);
        let redo = page.sends(Command::Redo);
        let shown = view.clone();
        let onpick = page.on(move |page, files| receive_files(page, files, &shown, None));
        html! {
            <>
                <span class="keeping muted">{ save_status(props.save_status) }</span>
                { history_button(Icon::Undo, message!(HeaderUndo), view.can_undo, undo) }
                { history_button(Icon::Redo, message!(HeaderRedo), view.can_redo, redo) }
                <button onclick={page.opens(Dialog::Library)}>{ message!(HeaderOpen) }</button>
                <span class="roomy">
                    <FileButton label={message!(HeaderYourFile)} multiple=true {onpick} />
                </span>
                { ways_out(&page) }
                { Icon::Theme.button(message!(HeaderTheme), Callback::from(|_| switch_theme())) }
            </>
        }
    };
    html! {
        <header class="top">
            <span class="brand">{ message!(ProductName) }</span>
            <nav aria-label={message!(HeaderViews)}>{ tabs }</nav>
            <div class="buttons">{ buttons }</div>
        </header>
    }
}

fn tab_button(page: &Page, props: &HeaderProps, tab: Tab) -> Html {
    let onclick = page.on(move |page, _| page.dispatch(PageAction::Tab(tab)));
    html! {
        <button aria-current={(tab == props.tab).then_some("page")} {onclick}>
            { tab.label() }
            if tab == Tab::Text && props.has_draft {
                <span class="dot" title={message!(HeaderHasDraft)} />
            }
        </button>
    }
}

fn save_status(status: SaveStatus) -> Message {
    match status {
        SaveStatus::Needless => Message::default(),
        SaveStatus::Saved => message!(SaveStatusSaved),
        SaveStatus::Pending => message!(SaveStatusPending),
        SaveStatus::Overtaken => message!(SaveStatusOvertaken),
        SaveStatus::Failed => message!(SaveStatusFailed),
    }
}

/// A disabled button would lose the keyboard's focus, so one with nothing to do is only dimmed.
fn history_button(
    icon: Icon,
    label: Message,
    is_possible: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <button
            class="icon-button repeats"
            aria-disabled={(!is_possible).to_string()}
            aria-label={label.clone()}
            title={label}
            {onclick}
        >
            { icon.html() }
        </button>
    }
}

/// Present, Embed and Share. A narrow window has no room for the `roomy` ones.
fn ways_out(page: &Page) -> Html {
    let present = page.on(|page, _| page.dispatch(PageAction::Present(true)));
    let embed = page.opens(Dialog::Embed);
    let share = page.opens(Dialog::Share);
    html! {
        <>
            <button class="roomy" title={message!(HeaderPresentPurpose)} onclick={present}>
                { message!(HeaderPresent) }
            </button>
            if page.is_on_the_web() {
                <button class="roomy" onclick={embed}>{ message!(HeaderEmbed) }</button>
            }
            <button
                onclick={share}
            >
                { message!(HeaderShare) }
            </button>
        </>
    }
}

fn presenter_buttons(page: &Page) -> Html {
    let stop = page.on(|page, _| page.dispatch(PageAction::Present(false)));
    html! {
        <>
            <span class="muted roomy">{ message!(HeaderClickerKeys) }</span>
            <button onclick={stop}>{ message!(HeaderStopPresenting) }</button>
        </>
    }
}
