//! Changes a definition, either from now on or from the start.

use stagelab::lab::view::{Definition, View};
use stagelab::lab::{Answer, ChangePreview, Command, Question};
use stagelab::model::Node;
use yew::prelude::*;

use super::consequences::with_consequences;
use super::definitions::controls;
use super::frame::Frame;
use crate::forms::{Labels, form};
use crate::page::{use_answer, use_page, use_settled, use_view};
use crate::widgets::{NoticeBox, with_code};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Without one, the settings are the system's.
    pub name: Option<String>,
}

#[component]
pub fn Settings(Props { name }: &Props) -> Html {
    let (page, view, draft) = (use_page(), use_view(), use_state(|| None::<Node>));
    let answer = use_answer(Some(Question::Settings(name.clone())));
    // The settings are tried before any edit too, for the remarks on their code.
    let trial = match &answer {
        Some(Answer::Definition(definition)) => {
            let before = definition.settings.clone();
            let after = (*draft).clone().unwrap_or(before.clone());
            Some(Question::Trial { path: definition.path.clone(), before, after, sample: None })
        }
        _ => None,
    };
    let trial = use_settled(trial);
    let problems = if let Some(Answer::Trial(trial)) = use_answer(trial) {
        trial.problems_and_remarks()
    } else {
        Vec::new()
    };
    let definition = match answer {
        Some(Answer::Definition(definition)) => definition,
        Some(Answer::Notice(notice)) => {
            return html! { <Frame title="Settings"><NoticeBox {notice} /></Frame> };
        }
        _ => return Html::default(),
    };
    let title =
        name.as_ref().map_or("System settings".into(), |name| format!("Settings of {name}"));
    let after = (*draft).clone().unwrap_or(definition.settings.clone());
    let section = definition.path.split('.').next().unwrap_or_default().to_owned();
    let controls = controls(&section, &after, &view, false);
    let onchange = {
        let (view, before) = (view.clone(), after.clone());
        Callback::from(move |node| {
            draft.set(Some(with_consequences(&section, &view, &before, node)))
        })
    };
    html! {
        <Frame
            {title}
            wide=true
            labels={Labels::of(&controls)}
            submits={applying(&view, &definition, &after)}
        >
            { form(&page, &controls, &after, &problems, &onchange) }
            <Reach definition={definition.clone()} after={after.clone()} />
            // Either would close this form, and its edits with it.
            if after == definition.settings {
                { definition.path.split_once('.').map(|(_, name)| super::rewrites::rename_and_remove(&page, &view, name)) }
            }
        </Frame>
    }
}

#[derive(PartialEq, Properties)]
pub struct ReachProps {
    pub definition: Definition,
    pub after: Node,
}

/// Says what each of the two buttons would do with the form as it stands.
#[component]
pub fn Reach(ReachProps { definition, after }: &ReachProps) -> Html {
    let view = use_view();
    let question = (definition.settings != *after).then(|| Question::ChangePreview {
        path: definition.path.clone(),
        before: definition.settings.clone(),
        after: after.clone(),
    });
    let question = use_settled(question);
    let preview = match use_answer(question) {
        Some(Answer::ChangePreview(preview)) => preview,
        _ => ChangePreview::default(),
    };
    let way = |name: &str, usual: &str, further: &[String]| {
        html! {
            <>
                <dt>{ name }</dt>
                <dd>
                    <span class="muted">{ usual }</span>
                    { for further.iter().map(|sentence| html! { <>{" "}{with_code(sentence)}</> }) }
                </dd>
            </>
        }
    };
    html! {
        <dl class="reach" aria-live="polite">
            if view.shows("what-if") {
                { way("From the start", "A what-if: everything runs again.", &preview.from_start) }
            }
            { way("From now on", "Earlier requests stay as they ran, as in a real system.", &preview.from_now_on) }
        </dl>
    }
}

/// The two buttons that apply a changed definition.
pub fn applying(
    view: &View,
    Definition { path, settings }: &Definition,
    after: &Node,
) -> Vec<(String, Command)> {
    let change = |from_start| Command::Change {
        path: path.clone(),
        before: settings.clone(),
        after: after.clone(),
        from_start,
    };
    let what_if = view.shows("what-if").then(|| ("Apply from the start".into(), change(true)));
    what_if.into_iter().chain([("Apply from now on".into(), change(false))]).collect()
}
