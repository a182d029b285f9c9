//! The bar at the top: the views, undo and redo, and the ways in and out.

use stagelab::lab::Command;
use stagelab::scenario::PageControl;
use yew::prelude::*;

use crate::dialogs::Dialog;
use crate::forms::FileButton;
use crate::keeping::{SaveStatus, switch_theme};
use crate::page::{use_page, use_view};
use crate::state::{Action, Tab};
use crate::widgets::Icon;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tab: &'static str,
    pub has_draft: bool,
    pub keeping: SaveStatus,
    pub is_presenting: bool,
}

fn save_status(status: SaveStatus) -> &'static str {
    match status {
        SaveStatus::Needless => "",
        SaveStatus::Saved => "Saved",
        SaveStatus::Pending => "Saving…",
        SaveStatus::Overtaken => "Changed in another tab",
        SaveStatus::Failed => "Not saved",
    }
}

#[component]
pub fn Header(props: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let is_shown = |(_, _, name): &(Tab, &str, &str)| {
        PageControl::named(name).is_none_or(|control| view.shows(control))
    };
    let tab = |(tab, label, name): (Tab, &'static str, &str)| {
        let unapplied = tab == Tab::Text && props.has_draft;
        html! {
            <button
                aria-current={(name == props.tab).then_some("page")}
                onclick={page.on(move |page, _| page.dispatch(Action::Tab(tab.clone())))}
            >
                { label }
                if unapplied { <span class="dot" title="It has changes that are not applied" /> }
            </button>
        }
    };
    let history = |icon: Icon, label: &'static str, command: Command, is_possible: bool| {
        html! {
            <button
                class="icon-button repeats"
                aria-disabled={(!is_possible).to_string()}
                aria-label={label}
                title={label}
                onclick={page.commanding(command)}
            >
                { icon.html() }
            </button>
        }
    };
    let presenting = |is_on| page.on(move |page, _| page.dispatch(Action::Present(is_on)));
    let views = html! {
        <nav aria-label="Views">{ for Tab::ALL.into_iter().filter(is_shown).map(tab) }</nav>
    };
    if props.is_presenting {
        return html! {
            <header class="top">
                <span class="brand">{ "Stagelab" }</span>
                { views }
                <div class="buttons">
                    <span class="muted roomy">{ "Page Down or → goes on" }</span>
                    <button onclick={presenting(false)}>{ "Stop presenting" }</button>
                </div>
            </header>
        };
    }
    let own = view.clone();
    html! {
        <header class="top">
            <span class="brand">{ "Stagelab" }</span>
            { views }
            <div class="buttons">
                <span class="keeping muted">{ save_status(props.keeping) }</span>
                { history(Icon::Undo, "Undo", Command::Undo, view.can_undo) }
                { history(Icon::Redo, "Redo", Command::Redo, view.can_redo) }
                <button onclick={page.opening(Dialog::Library)}>{ "Open" }</button>
                <span class="roomy">
                    <FileButton
                        label="Your file"
                        multiple=true
                        onpick={page.on(move |page, files| page.receive_files(files, &own, None))}
                    />
                </span>
                <button
                    class="roomy"
                    title="Large type, for a projector and a clicker"
                    onclick={presenting(true)}
                >
                    { "Present" }
                </button>
                if page.is_on_the_web() {
                    <button class="roomy" onclick={page.opening(Dialog::Embed)}>{ "Embed" }</button>
                }
                <button
                    onclick={page.opening(Dialog::Share)}
                >
                    { "Share" }
                </button>
                { Icon::Theme.button("Switch between light and dark", Callback::from(|_| switch_theme())) }
            </div>
        </header>
    }
}
