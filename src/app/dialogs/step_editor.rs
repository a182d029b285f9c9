//! Changes a step that is in the scenario already, in a form or as TOML.

use std::rc::Rc;

use stagelab::drawing::prose::capitalized;
use stagelab::lab::questions::{GetStep, WrittenStep};
use stagelab::lab::view::View;
use stagelab::lab::{Command, Rewrite};
use stagelab::model::{Node, Value, change_keys};
use stagelab::scenario::Outcome;
use yew::prelude::*;

use super::Frame;
use crate::forms::{Control, Input, form, one_of};
use crate::page::{use_answer, use_page, use_view};
use crate::widgets::{Code, Syntax};

/// For a `change` step that sets a list, the control that the settings form has for that list.
fn list_control(step: &Node, view: &Rc<View>) -> Option<Control> {
    let [section, _, key] = change_keys(step.get("change")?.scalar()?)[..] else { return None };
    let mut definition = Node::empty_table();
    definition.put(&[key], step.get("to").cloned());
    let draft = stagelab::model::format::FormDraft::new(&definition, &view.inventory);
    let controls = stagelab::model::SectionKind::named(section)?.keys().controls(&draft);
    let control = controls.into_iter().find(|control| control.path == key)?;
    let is_list = match &control.input {
        Input::Names(offered) => !offered.is_empty(),
        input => matches!(input, Input::Processes | Input::Lines(_)),
    };
    is_list.then(|| control.input.at("to", &control.label, &control.help))
}

/// Shows the step's text if it has something that none of the controls shows.
fn rest_of_step(step: &Node, controls: &[Control], text: &str) -> Html {
    let has_control = |key: &str| controls.iter().any(|control| control.keys()[0] == key);
    html! {
        if !step.entries().iter().all(|(key, _)| has_control(key)) {
            <p class="muted">
                { "This step sets more than the form has controls for. Change that on the TOML tab." }
            </p>
            <pre class="step-text">{ text }</pre>
        }
    }
}

/// A control for each key that the step has. A whole definition, as a `change` may have, is left to the text.
fn controls(step: &Node, view: &Rc<View>) -> Vec<Control> {
    let fields = || view.fields.iter().map(|field| field.name.clone());
    let mut controls = Vec::new();
    for (key, node) in step.entries().iter().filter(|entry| entry.0 != "say") {
        let input = match (key.as_str(), &node.value) {
            ("rows", _) => Input::Rows,
            ("where" | "repair", _) => {
                let technical = node.entries().iter().map(|entry| entry.0.clone());
                Input::Conditions(
                    fields()
                        .chain(technical.filter(|name| fields().all(|own| own != *name)))
                        .collect(),
                )
            }
            ("set" | "total", Value::Table(values)) => {
                let value = |(field, _): &(String, Node)| {
                    Input::Text.at(
                        &format!("{key}.{field}"),
                        &format!("{} {field}", capitalized(key)),
                        "",
                    )
                };
                controls.extend(values.iter().map(value));
                continue;
            }
            ("to", Value::List(_)) => {
                controls.extend(list_control(step, view));
                continue;
            }
            ("fields" | "key", _) => Input::Names(fields().collect()),
            ("outcome", _) => one_of("Any", Outcome::CHOICES.iter().map(|choice| choice.0.into())),
            (_, Value::Text(name)) if view.dtp(name).is_some() => {
                one_of("Choose…", view.dtps.iter().map(|own| own.name.clone()))
            }
            (_, Value::Text(name)) if view.object(name).is_some() => {
                one_of("Choose…", view.objects.iter().map(|own| own.name.clone()))
            }
            (_, Value::Text(text)) if text.contains('\n') => {
                Input::Code(stagelab::language::Language::Abap)
            }
            (_, Value::Text(_)) => Input::Text,
            (_, Value::Bare(text)) if text.parse::<usize>().is_ok() => Input::Number,
            (_, Value::Flag(_)) => Input::Flag,
            _ => continue,
        };
        controls.push(input.at(key, &capitalized(&key.replace('_', " ")), ""));
    }
    controls.push(Input::Prose.at("say", "Say", "Markdown that is shown with this step."));
    controls
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub index: usize,
}

#[component]
pub fn StepEditor(&Props { index }: &Props) -> Html {
    let (page, view, answer) = (use_page(), use_view(), use_answer(Some(GetStep(index))));
    let (filled, typed, is_text) =
        (use_state(|| None::<Node>), use_state(|| None::<String>), use_state(|| false));
    let Some(Ok(WrittenStep { step, text })) = answer else { return Html::default() };
    let (draft, text) =
        ((*filled).clone().unwrap_or(step.clone()), (*typed).clone().unwrap_or(text));
    let rewrite = if *is_text {
        Rewrite::ReplaceStep(index, text.clone())
    } else {
        Rewrite::SetStep(index, draft.clone())
    };
    // What is changed in one would be lost in the other.
    let is_changed = filled.is_some() || typed.is_some();
    let controls = controls(&step, &view);
    let way = |(label, own): (&'static str, bool)| {
        let setter = is_text.setter();
        html! {
            <button
                type="button"
                aria-pressed={(own == *is_text).to_string()}
                disabled={is_changed && own != *is_text}
                onclick={move |_| setter.set(own)}
            >
                { label }
            </button>
        }
    };
    html! {
        <Frame
            title={format!("Edit step {}", index + 1)}
            wide=true
            is_edited={is_changed}
            submits={vec![("Apply".into(), Command::Rewrite(rewrite))]}
        >
            <div class="segments">{ for [("Form", false), ("TOML", true)].map(way) }</div>
            if *is_text {
                <Code
                    label="Step"
                    {text}
                    syntax={Syntax::Toml}
                    faults={Vec::new()}
                    onchange={move |text| typed.set(Some(text))}
                />
            } else {
                { form(&page, &controls, &draft, &[], &Callback::from(move |node| filled.set(Some(node)))) }
                { rest_of_step(&step, &controls, &text) }
            }
        </Frame>
    }
}
