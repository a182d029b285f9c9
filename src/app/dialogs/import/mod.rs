//! A dropped file: a preview with proposed fields and key, its open questions, and one click to a running flow.

mod choices;
mod preview;
mod reading;

use std::collections::BTreeSet;

use stagelab::data::SharedSort;
use stagelab::files::Proposal;
use stagelab::lab::questions::ProposeFields;
use stagelab::lab::view::ObjectView;
use stagelab::model::ObjectKind;
use stagelab::scenario::proposed_scenario;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{Frame, tasks};
use crate::keeping::Whole;
use crate::page::{Page, use_page, use_settled, use_view};
use crate::state::Action;
use crate::widgets::{Busy, NoticeBox};
use choices::Choices;

const OFFERED_SOURCES: usize = 6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub file: String,
}

#[component]
pub fn Import(Props { file }: &Props) -> Html {
    let page = use_page();
    let view = use_view();
    let choices = use_reducer(Choices::default);
    let question_with =
        |types| ProposeFields { file: file.clone(), settings: choices.settings.clone(), types };

    // The last answer stays in view while the next is worked out, so that typing a type is not interrupted.
    let answered = use_state(|| None);
    let (setter, engine) = (answered.setter(), page.engine.clone());
    let settled_types = use_settled(choices.sound_types());
    use_effect_with(question_with(settled_types), move |question| {
        let question = question.clone();
        engine.ask(question.clone(), move |answer| setter.set(Some((question, answer))));
    });
    let is_current = answered
        .as_ref()
        .is_some_and(|(question, _)| *question == question_with(choices.sound_types()));
    let answer = answered.as_ref().map(|(_, answer)| answer);
    let proposal =
        if let Some(Ok(proposal)) = answer { Some(choices.applied_to(proposal)) } else { None };

    // A later file belongs in the flow that the first one made.
    let fits = |source: &ObjectView| {
        proposal.as_ref().is_some_and(|proposal| has_same_fields(source, proposal))
    };
    let mut sources: Vec<&ObjectView> = view
        .objects
        .iter()
        .map(|object| &**object)
        .filter(|object| object.kind == ObjectKind::DataSource)
        .collect();
    sources.shared_sort_by_key(|source| !fits(source));
    let has_home = sources.first().is_some_and(|source| fits(source));
    let outlook = |proposal: &Proposal| {
        let keys = sources.iter().take(OFFERED_SOURCES).flat_map(|source| {
            let dtps = view.dtps.iter().filter(|dtp| dtp.source == source.name);
            let stores: BTreeSet<&String> = dtps.map(|dtp| &dtp.target).collect();
            stores.into_iter().filter_map(|store| {
                preview::key_of_store(proposal, &source.name, store, fits(source))
            })
        });
        (!sources.is_empty()).then(|| keys.collect::<Html>())
    };
    let load_button = |(position, source): (usize, &&ObjectView)| {
        let task = tasks::load_file(source, Some(file)).with_settings(&choices.settings);
        let onclick = page.on(move |page, _| page.dispatch(Action::Replace(task.clone().into())));
        let class = classes!((has_home && position == 0).then_some("primary"));
        html! {
            <button type="button" {class} {onclick}>
                { format!("Load it into {}…", source.name) }
            </button>
        }
    };
    // It is there from the start, so that it never takes the place of a button that the user is about to click.
    let build_button = |proposal: Option<&Proposal>| {
        let ready = proposal.filter(|proposal| {
            is_current
                && proposal.questions.is_empty()
                && preview::problems(proposal, &choices).is_empty()
        });
        let onclick = ready.map(|proposal| {
            building(&page, file, proposed_scenario(proposal, file, &choices.settings))
        });
        let class = classes!((!has_home).then_some("primary"));
        html! {
            <button type="button" {class} disabled={ready.is_none()} {onclick}>
                { "Build a flow and run it" }
            </button>
        }
    };
    html! {
        <Frame
            title={file.clone()}
            eyebrow="Your file, which stays in your browser"
            wide=true
            is_edited={*choices != Choices::default()}
        >
            <div class="import">
                { reading::controls(proposal.as_ref(), &choices) }
                { reading::questions(proposal.as_ref(), &choices) }
                { proposal.as_ref().map(|proposal| preview::preview(proposal, &choices, outlook(proposal))) }
                if let Some(Err(notice)) = answer { <NoticeBox notice={notice.clone()} /> }
                if !is_current { <Busy /> }
            </div>
            <div class="buttons end import-buttons">
                { for sources.iter().take(OFFERED_SOURCES).enumerate().map(load_button) }
                { build_button(proposal.as_ref()) }
            </div>
        </Frame>
    }
}

fn has_same_fields(source: &ObjectView, proposal: &Proposal) -> bool {
    let mut proposed = proposal.fields.iter().filter(|field| !field.holds_record_modes);
    proposed.all(|proposed| source.fields.iter().any(|field| field.name == proposed.name))
}

fn building(page: &Page, file: &str, scenario: String) -> Callback<MouseEvent> {
    let mut whole = Whole::of_text(&scenario, usize::MAX);
    whole.files.push((file.into(), page.engine.files().get(&file.into()).unchecked_into()));
    page.on(move |page, _| page.open(whole.clone(), true))
}
