//! How a file is read: its sheet, its encoding, its header, and the questions that it leaves open.

use stagelab::drawing::prose::capitalized;
use stagelab::files::{Proposal, Reading, Setting, SettingKey, SettingValue, Unreadable};
use stagelab::message;
use stagelab::message::Message;
use stagelab::scenario::format::file::ENCODINGS;
use yew::prelude::*;

use super::choices::{ImportChoice, ImportChoices, choice_callback};

use crate::forms::select;

/// The controls that this file has a use for. There is no proposal if it could not be read.
pub fn controls(proposal: Option<&Proposal>, choices: &UseReducerHandle<ImportChoices>) -> Html {
    let controls = [
        sheet_control(proposal, choices),
        encoding_control(proposal, choices),
        header_control(proposal, choices),
    ];
    let controls: Vec<Html> = controls.into_iter().flatten().collect();
    html! { if !controls.is_empty() { <div class="reading">{ for controls.into_iter() }</div> } }
}

/// The setting that the user has chosen, or else the one that the reader has worked out.
fn setting_in_force<'a>(
    key: SettingKey,
    proposal: Option<&'a Proposal>,
    choices: &'a ImportChoices,
) -> Option<&'a Setting> {
    let worked_out = proposal.into_iter().flat_map(|proposal| &proposal.settings);
    choices.settings.iter().chain(worked_out).find(|setting| setting.key == key)
}

fn text_of(setting: &Setting) -> Option<&str> {
    if let SettingValue::Text(text) = &setting.value { Some(text) } else { None }
}

fn labelled_select(
    label: Message,
    options: &[(String, Message)],
    value: &str,
    onchange: Callback<String>,
) -> Html {
    html! { <label>{ label.clone() }{ select(label, options, value, onchange) }</label> }
}

fn sheet_control(
    proposal: Option<&Proposal>,
    choices: &UseReducerHandle<ImportChoices>,
) -> Option<Html> {
    let sheets = &proposal.filter(|proposal| proposal.sheets.len() > 1)?.sheets;
    let options: Vec<_> =
        sheets.iter().map(|name| (name.clone(), Message::verbatim(name))).collect();
    let sheet = setting_in_force(SettingKey::Sheet, proposal, choices).and_then(text_of);
    let onchange = choice_callback(choices, ImportChoice::Sheet);
    Some(labelled_select(message!(ImportSheet), &options, sheet.unwrap_or_default(), onchange))
}

/// A workbook has no encoding. For a file that could not be read, another may be the way out.
fn encoding_control(
    proposal: Option<&Proposal>,
    choices: &UseReducerHandle<ImportChoices>,
) -> Option<Html> {
    let encoding = setting_in_force(SettingKey::Encoding, proposal, choices).and_then(text_of);
    let encoding = encoding.or(proposal.is_none().then_some(""))?;
    let mut options = ENCODINGS.options();
    if encoding.is_empty() {
        options.insert(0, (String::new(), message!(ImportDetectEncoding)));
    } else if options.iter().all(|(label, _)| label != encoding) {
        options.insert(0, (encoding.into(), Message::verbatim(encoding)));
    }
    let onchange = choice_callback(choices, ImportChoice::Encoding);
    Some(labelled_select(message!(ImportEncoding), &options, encoding, onchange))
}

/// A second header line is a guess, which the user can take back.
fn header_control(
    proposal: Option<&Proposal>,
    choices: &UseReducerHandle<ImportChoices>,
) -> Option<Html> {
    let setting = setting_in_force(SettingKey::HeaderLines, proposal, choices)?;
    if setting.value == SettingValue::Number(1) && !choices.settings.contains(setting) {
        return None;
    }
    let options = ["1", "2"].map(|lines| (lines.into(), Message::verbatim(lines)));
    let choice = |lines: String| ImportChoice::HeaderLines(lines.parse().unwrap_or(1));
    let onchange = choice_callback(choices, choice);
    Some(labelled_select(
        message!(ImportHeaderLines),
        &options,
        &setting.value.to_string(),
        onchange,
    ))
}

/// The questions that are answered, and then those that are still open.
pub fn questions(proposal: Option<&Proposal>, choices: &UseReducerHandle<ImportChoices>) -> Html {
    let open = proposal.into_iter().flat_map(|proposal| &proposal.questions);
    let open = open.filter(|question| !choices.answered.contains(question));
    choices.answered.iter().chain(open).map(|question| callout(question, choices)).collect()
}

fn callout(question: &Unreadable, choices: &UseReducerHandle<ImportChoices>) -> Html {
    let is_open = !choices.answered.contains(question);
    let cause = message!(ImportQuestionCause { cause: &question.message });
    let readings = question.detail.readings.iter();
    let buttons = readings.map(|reading| reading_button(question, reading, choices));
    html! {
        <div class={classes!("callout", (!is_open).then_some("answered"))}>
            <p>
                if is_open { <strong>{ message!(ImportWhichIsRight) }</strong>{ " " } }
                { capitalized(&cause.to_string()) }
            </p>
            <div class="buttons">{ for buttons }</div>
        </div>
    }
}

fn reading_button(
    question: &Unreadable,
    reading: &Reading,
    choices: &UseReducerHandle<ImportChoices>,
) -> Html {
    let is_chosen = choices.settings.contains(&reading.setting);
    let question = question.clone();
    let setting = reading.setting.clone();
    let onclick = choice_callback(choices, move |_| ImportChoice::Answer {
        question: question.clone(),
        setting: setting.clone(),
    });
    html! {
        <button type="button" aria-pressed={is_chosen.to_string()} {onclick}>
            if is_chosen { <span aria-hidden="true">{ "✓" }</span> }
            { capitalized(&reading.label.to_string()) }
        </button>
    }
}
