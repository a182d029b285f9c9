//! The root component: the state, the engine, and what every part reads from them.

use std::rc::Rc;

use stagelab::engine::Progress;
use stagelab::lab::view::View;
use stagelab::scenario::PageControl;
use yew::prelude::*;

use super::app::App;
use super::embed::{Embed, EmbedOptions};
use crate::engine::Engine;
use crate::host::Host;
use crate::page::Page;
use crate::state::State;
use crate::view_settings::ViewSettings;
use crate::workbench::Traced;

/// Controls that need the whole app.
const NOT_EMBEDDED: [PageControl; 3] =
    [PageControl::Model, PageControl::Query, PageControl::Chains];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: Host,
    pub options: Option<EmbedOptions>,
}

#[component]
pub fn Root(Props { host, options }: &Props) -> Html {
    let state = use_reducer(State::new);
    let engine = use_memo((), |()| Engine::new(host.clone(), state.dispatcher()));
    let options = use_memo((), |()| options.clone().or_else(EmbedOptions::of_address));
    let page = Page { engine, dispatcher: state.dispatcher() };
    use_effect_with(page.clone(), |page| {
        let engine = page.engine.clone();
        move || engine.stop()
    });
    let own = (*state).clone();
    let view = use_memo(state.view.clone(), |view| match *options {
        Some(_) => {
            Rc::new(View { hidden: [&view.hidden[..], &NOT_EMBEDDED].concat(), ..(**view).clone() })
        }
        None => view.clone(),
    });
    html! {
        <ContextProvider<Page> context={page}>
            <ContextProvider<Rc<View>> context={(*view).clone()}>
                <ContextProvider<Option<Progress>> context={state.progress.clone()}>
                    <ContextProvider<Traced> context={state.traced.clone()}>
                        <ContextProvider<ViewSettings> context={state.place.settings.clone()}>
                            if let Some(options) = (*options).clone() {
                                <Embed state={own} {options} />
                            } else {
                                <App state={own} />
                            }
                        </ContextProvider<ViewSettings>>
                    </ContextProvider<Traced>>
                </ContextProvider<Option<Progress>>>
            </ContextProvider<Rc<View>>>
        </ContextProvider<Page>>
    }
}
