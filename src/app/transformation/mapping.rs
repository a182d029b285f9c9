//! Source fields with a row's values, lines to the target fields that they feed, and what the row becomes.

use std::rc::Rc;

use stagelab::data::words::{grouped, printable};
use stagelab::lab::view::{ObjectView, Sample, Trial};
use stagelab::model::Node;
use yew::prelude::*;

use super::rule_form::rule_title;
use crate::forms::{problems_under, typed};
use crate::widgets::Icon;

/// As in the style sheet.
const ROW_PIXELS: usize = 38;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub source: Rc<ObjectView>,
    pub target: Rc<ObjectView>,
    /// The target's fields that can have a rule.
    pub fields: Vec<String>,
    pub rules: Node,
    pub rules_path: String,
    pub has_groups: bool,
    pub trial: Rc<Trial>,
    pub sample: Sample,
    pub chosen: Option<usize>,
    pub onchoose: Callback<usize>,
    pub onsample: Callback<Sample>,
}

#[component]
pub fn Mapping(props: &Props) -> Html {
    let Props { source, target, fields, trial, sample, chosen, .. } = props;
    let sources = &trial.source
        [..trial.source.len().min(source.fields.len() + usize::from(source.carries_mode))];
    let links = || trial.links().filter(|link| link.0 < sources.len() && link.1 < fields.len());
    let source_row = |(at, (name, value)): (usize, &(String, String))| {
        let (own, value) = (
            sample.clone(),
            sample.typed.iter().find(|typed| typed.0 == at).map_or(value, |typed| &typed.1).clone(),
        );
        let oninput = props.onsample.reform(move |event| {
            let others = own.typed.iter().filter(|other| other.0 != at).cloned();
            Sample { typed: others.chain([(at, typed(event))]).collect(), ..own.clone() }
        });
        html! {
            <label
                class={classes!(links().any(|link| (link.0, Some(link.1)) == (at, *chosen)).then_some("feeding"))}
            >
                <code>{ name }</code>
                <input
                    aria-label={format!("Value of {name} to try")}
                    {value}
                    spellcheck="false"
                    {oninput}
                />
            </label>
        }
    };
    let target_row = |(at, name): (usize, &String)| {
        let is_faulty =
            !problems_under(&trial.problems, &format!("{}.{name}", props.rules_path)).is_empty();
        let value = trial
            .row
            .as_ref()
            .and_then(|cells| cells.get(at))
            .map_or("–".into(), |value| printable(value));
        html! {
            <button
                type="button"
                class={classes!(is_faulty.then_some("faulty"))}
                aria-pressed={(Some(at) == *chosen).to_string()}
                onclick={props.onchoose.reform(move |_| at)}
            >
                <span>
                    <span class="unseen">{ "Rule for " }</span>
                    <code>{ name }</code>
                    <small>
                        { is_faulty.then(|| Icon::Warning.html()) }
                        { rule_title(props.rules.get(name), trial.rules.get(at)).to_string() }
                    </small>
                </span>
                <output>{ value }</output>
            </button>
        }
    };
    let line = |(from, to): (usize, usize)| {
        let [from_y, to_y] = [from, to].map(|row| row * ROW_PIXELS + ROW_PIXELS / 2);
        html! {
            <path
                class={classes!("edge", (Some(to) == *chosen).then_some("active"))}
                d={format!("M0 {from_y}C30 {from_y} 30 {to_y} 60 {to_y}")}
            />
        }
    };
    let position = sample.position.min(trial.choices.saturating_sub(1));
    let turn = |icon: Icon, label: &'static str, position: usize| {
        let own = Sample { position, typed: Vec::new(), ..sample.clone() };
        icon.button(label, props.onsample.reform(move |_| own.clone()))
    };
    html! {
        <div class="mapping">
            <h3>
                { &source.name }
                if trial.choices > 0 {
                    <small>
                        { format!("row {} of {}", grouped(position + 1), grouped(trial.choices)) }
                    </small>
                    { turn(Icon::Fold, "Try the row before", position.saturating_sub(1)) }
                    { turn(Icon::Unfold, "Try the next row", position + 1) }
                } else {
                    <small>{ "type values to try" }</small>
                }
            </h3>
            <span />
            <h3>
                { &target.name }
                <small>
                    { if props.has_groups { "what this group makes" } else { "what it becomes" } }
                </small>
            </h3>
            <div>{ for sources.iter().enumerate().map(source_row) }</div>
            <svg
                aria-hidden="true"
                preserveAspectRatio="none"
                viewBox={format!("0 0 60 {}", sources.len().max(fields.len()) * ROW_PIXELS)}
                height={(sources.len().max(fields.len()) * ROW_PIXELS).to_string()}
            >
                { for links().map(line) }
            </svg>
            <div>{ for fields.iter().enumerate().map(target_row) }</div>
        </div>
    }
}
