//! How a file is read: its sheet, its encoding, its header, and the questions that it leaves open.

use stagelab::drawing::prose::capitalized;
use stagelab::files::{Proposal, Reading, SettingKey, SettingValue, Unreadable};
use yew::prelude::*;

use super::choices::{Choice, Choices, choosing};
use crate::dialogs::tasks::ENCODINGS;
use crate::forms::select;

/// Without a proposal the file could not be read, and another encoding may be the way out.
pub fn controls(proposal: Option<&Proposal>, choices: &UseReducerHandle<Choices>) -> Html {
    let text_of = |key: SettingKey| {
        let mut settings = choices
            .settings
            .iter()
            .chain(proposal.into_iter().flat_map(|proposal| &proposal.settings));
        match &settings.find(|setting| setting.key == key)?.value {
            SettingValue::Text(text) => Some(text.clone()),
            _ => None,
        }
    };
    let sheets = proposal.into_iter().flat_map(|proposal| &proposal.sheets);
    let sheets: Vec<(String, String)> = sheets.map(|name| (name.clone(), name.clone())).collect();
    let encoding = text_of(SettingKey::Encoding).or(proposal.is_none().then(String::new));
    let encoding_control = |encoding: String| {
        let mut options: Vec<(String, String)> =
            ENCODINGS.map(|(label, name)| (label.into(), name.into())).into();
        if options.iter().all(|(label, _)| *label != encoding) {
            let name = if encoding.is_empty() { "Work it out" } else { &encoding };
            options.insert(0, (encoding.clone(), name.into()));
        }
        html! {
            <label>
                { "Encoding" }
                { select("Encoding", &options, &encoding, choosing(choices, Choice::Encoding)) }
            </label>
        }
    };
    let sheet = text_of(SettingKey::Sheet).unwrap_or_default();
    // A second header line is a guess, which the user can take back.
    let mut settings =
        choices.settings.iter().chain(proposal.into_iter().flat_map(|proposal| &proposal.settings));
    let header_control =
        settings.find(|setting| setting.key == SettingKey::HeaderLines).and_then(|setting| {
            let is_open =
                setting.value != SettingValue::Number(1) || choices.settings.contains(setting);
            let options = [1, 2].map(|lines| (lines.to_string(), lines.to_string()));
            let choose =
                choosing(choices, |lines: String| Choice::HeaderLines(lines.parse().unwrap_or(1)));
            is_open.then(|| {
                html! {
                    <label>
                        { "Header lines" }
                        { select("Header lines", &options, &setting.value.to_string(), choose) }
                    </label>
                }
            })
        });
    html! {
        if sheets.len() > 1 || encoding.is_some() || header_control.is_some() {
            <div class="reading">
                if sheets.len() > 1 {
                    <label>
                        { "Sheet" }
                        { select("Sheet", &sheets, &sheet, choosing(choices, Choice::Sheet)) }
                    </label>
                }
                { encoding.map(encoding_control) }
                { header_control }
            </div>
        }
    }
}

pub fn questions(proposal: Option<&Proposal>, choices: &UseReducerHandle<Choices>) -> Html {
    let open = proposal.into_iter().flat_map(|proposal| &proposal.questions);
    let open = open.filter(|question| !choices.answered.contains(question));
    html! { { for choices.answered.iter().chain(open).map(|asked| question(asked, choices)) } }
}

fn question(question: &Unreadable, choices: &UseReducerHandle<Choices>) -> Html {
    let is_open = !choices.answered.contains(question);
    let button = |reading: &Reading| {
        let is_chosen = choices.settings.contains(&reading.setting);
        let (question, setting) = (question.clone(), reading.setting.clone());
        let onclick = choosing(choices, move |_| Choice::Answer(question.clone(), setting.clone()));
        html! {
            <button type="button" aria-pressed={is_chosen.to_string()} {onclick}>
                if is_chosen { <span aria-hidden="true">{ "✓" }</span> }
                { capitalized(&reading.label.to_string()) }
            </button>
        }
    };
    html! {
        <div class={classes!("callout", (!is_open).then_some("answered"))}>
            <p>
                if is_open { <strong>{ "Which is right? " }</strong> }
                { capitalized(&question.message.to_string()) }
                { "." }
            </p>
            <div class="buttons">{ for question.detail.readings.iter().map(button) }</div>
        </div>
    }
}
