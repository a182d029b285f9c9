//! Changes a step that the scenario has already, in a form or as TOML.

use stagelab::lab::questions::{GetStep, WrittenStep};
use stagelab::lab::{Command, Rewrite};
use stagelab::language::Language;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::format::{
    Control, Description, FormDraft, Input, Inventory, MapKeys, ValueShape,
};
use stagelab::model::{Node, SectionKind, Value, change_keys};
use stagelab::scenario::Verb;
use stagelab::scenario::format::step::SAY;
use yew::prelude::*;

use super::Frame;
use crate::forms::form;
use crate::page::{use_answer, use_page, use_view};
use crate::widgets::{Code, Syntax};

#[derive(Clone, Copy, PartialEq)]
enum StepEditorTab {
    Form,
    Text,
}

#[derive(PartialEq, Properties)]
pub struct StepEditorProps {
    /// The step's position in the scenario.
    pub index: usize,
}

#[component]
pub fn StepEditor(&StepEditorProps { index }: &StepEditorProps) -> Html {
    let page = use_page();
    let view = use_view();
    let answer = use_answer(Some(GetStep(index)));
    let shown_tab = use_state(|| StepEditorTab::Form);
    let edited_step = use_state(|| None::<Node>);
    let edited_text = use_state(|| None::<String>);
    let Some(Ok(WrittenStep { step, text })) = answer else { return Html::default() };

    let draft = (*edited_step).clone().unwrap_or(step.clone());
    let text = (*edited_text).clone().unwrap_or(text);
    let is_edited = edited_step.is_some() || edited_text.is_some();
    let tab = |tab: StepEditorTab, label: Message| {
        let is_shown = tab == *shown_tab;
        let shown_tab = shown_tab.setter();
        // What is changed on one tab would be lost on the other.
        html! {
            <button
                type="button"
                aria-pressed={is_shown.to_string()}
                disabled={is_edited && !is_shown}
                onclick={move |_| shown_tab.set(tab)}
            >
                { label }
            </button>
        }
    };

    let (rewrite, content) = match *shown_tab {
        StepEditorTab::Form => {
            let controls = controls(&step, &FormDraft::new(&draft, &view.inventory));
            let onchange = Callback::from(move |step| edited_step.set(Some(step)));
            let content = html! {
                <>
                    { form(&page, &controls, &draft, &[], &onchange) }
                    { rest_of_step(&step, &controls, &text) }
                </>
            };
            (Rewrite::SetStep(index, draft), content)
        }
        StepEditorTab::Text => {
            let content = html! {
                <Code
                    label={message!(StepEditorText)}
                    text={text.clone()}
                    syntax={Syntax::Toml}
                    faults={Vec::new()}
                    onchange={move |text| edited_text.set(Some(text))}
                />
            };
            (Rewrite::ReplaceStep(index, text), content)
        }
    };
    let title = message!(StepEditorTitle { step: index + 1 });
    let submits = vec![(message!(StepEditorSubmit).to_string(), Command::Rewrite(rewrite))];
    html! {
        <Frame {title} wide=true {is_edited} {submits}>
            <div class="segments">
                { tab(StepEditorTab::Form, message!(StepEditorFormTab)) }
                { tab(StepEditorTab::Text, message!(StepEditorTextTab)) }
            </div>
            { content }
        </Frame>
    }
}

/// Shows the step's text if the step has a key that none of the controls shows.
fn rest_of_step(step: &Node, controls: &[Control], text: &str) -> Html {
    let has_control = |key: &str| controls.iter().any(|control| control.keys()[0] == key);
    html! {
        if !step.entries().iter().all(|(key, _)| has_control(key)) {
            <p class="muted">{ message!(StepEditorHasMore) }</p>
            <pre class="step-text">{ text }</pre>
        }
    }
}

/// Controls for the keys that the step has in the scenario, and for `say`.
fn controls(step: &Node, draft: &FormDraft) -> Vec<Control> {
    let Some(verb) = Verb::of(step) else { return Vec::new() };
    let mut controls = Vec::new();
    for (name, value) in step.entries().iter().filter(|(name, _)| name != SAY.name) {
        if let Some(key) = verb.keys().key(name) {
            controls.extend(controls_of_key(key, value, draft));
        }
    }
    controls.push(SAY.control(draft));
    controls
}

/// The key's own control if that can show the written value. Other values get a plain input, or
/// are left to the text.
fn controls_of_key(key: &Description, value: &Node, draft: &FormDraft) -> Vec<Control> {
    let mut control = key.control(draft);
    match (key.shape, &mut control.input) {
        (ValueShape::Map { keys: MapKeys::Fields | MapKeys::Headings, .. }, _) => {
            let of_field = |(field, _): &(String, Node)| {
                let label = message!(StepEditorValueOfField { key: &control.label, field });
                Input::Text.at(&format!("{}.{field}", key.name), label, Message::default())
            };
            return value.entries().iter().map(of_field).collect();
        }
        (ValueShape::Any, _) if matches!(value.value, Value::List(_)) => {
            let list = list_control(draft.node, value, draft.inventory);
            return Vec::from_iter(list.map(|list| Control { path: control.path, ..list }));
        }
        // A step may name more than a form offers, such as the column REQUEST.
        (_, Input::Conditions(offered)) => {
            add_missing(offered, value.entries().iter().map(|(field, _)| field.clone()));
        }
        (_, Input::Names(offered)) => add_missing(offered, value.names()),
        (_, Input::Choice(options))
            if options.iter().any(|(option, _)| value.scalar() == Some(option)) => {}
        (ValueShape::Any | ValueShape::AnyOf(_), _) | (_, Input::Choice(_) | Input::File) => {
            let Some(input) = plain_input(value) else { return Vec::new() };
            control.input = input;
        }
        _ => {}
    }
    vec![control]
}

fn add_missing(offered: &mut Vec<String>, written: impl IntoIterator<Item = String>) {
    for name in written {
        if !offered.contains(&name) {
            offered.push(name);
        }
    }
}

/// The input for a value of which nothing is known but how it is written.
fn plain_input(value: &Node) -> Option<Input> {
    match &value.value {
        Value::Text(text) if text.contains('\n') => Some(Input::Code(Language::Abap)),
        Value::Text(_) => Some(Input::Text),
        Value::Bare(text) => text.parse::<usize>().is_ok().then_some(Input::Number),
        Value::Flag(_) => Some(Input::Flag),
        Value::List(_) | Value::Table(_) => None,
    }
}

/// For a `change` step that sets a list, the control that the settings form has for that list.
fn list_control(step: &Node, list: &Node, inventory: &Inventory) -> Option<Control> {
    let [section, _, name] = change_keys(Verb::Change.subject_in(step)?)[..] else { return None };
    let definition = Node::table([(name, list.clone())]);
    let key = SectionKind::named(section)?.key(name)?;
    let control = key.controls(&FormDraft::new(&definition, inventory)).into_iter().next()?;
    let shows_list = match &control.input {
        Input::Names(offered) => !offered.is_empty(),
        input => matches!(input, Input::Processes | Input::Lines(_)),
    };
    // A step must say its value even if that is the default.
    shows_list.then_some(Control { default: None, ..control })
}
