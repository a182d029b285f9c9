//! Edits a DTP's transformation, and tries every change on a row at once.

use stagelab::data::words::count;
use stagelab::lab::questions::{GetDefinition, TryForm};
use stagelab::lab::view::{Definition, Sample};
use stagelab::model::{Node, Value};
use yew::prelude::*;

use super::mapping::Mapping;
use super::rule_form::{RuleForm, routine_controls};
use crate::dialogs::{Dialog, Frame, Reach, applying, rename_and_remove};
use crate::forms::{form, problem_list, problems_under};
use crate::page::{use_answer, use_page, use_settled, use_view};
use crate::widgets::{Grid, Icon, notes};

const PARTS: [(&str, &str); 5] = [
    ("start_routine", "Start routine"),
    ("", "Rules"),
    ("end_routine", "End routine"),
    ("expert_routine", "Expert routine"),
    ("global_part", "Global part"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dtp: String,
}

fn groups_of(definition: &Node) -> Vec<Node> {
    let further = definition.get("rule_groups").map_or(&[][..], Node::items);
    std::iter::once(definition.get("rules").cloned().unwrap_or(Node::table::<String>([])))
        .chain(further.iter().cloned())
        .collect()
}

fn with_groups(definition: &Node, mut groups: Vec<Node>) -> Node {
    let (mut definition, standard) = (definition.clone(), groups.remove(0));
    definition.put(&["rules"], Some(standard).filter(|rules| !rules.entries().is_empty()));
    definition.put(&["rule_groups"], (!groups.is_empty()).then(|| Value::List(groups).into()));
    definition
}

/// Where in the dialog a problem lies, given its keys in the definition.
fn place_of(path: &str) -> Option<String> {
    match path.split('.').collect::<Vec<_>>()[..] {
        ["rules", field, ..] => Some(format!("In the rule for {field}")),
        ["rule_groups", group, field, ..] => {
            Some(format!("In the rule for {field} in group {}", group.parse::<usize>().ok()? + 2))
        }
        [key] if !key.is_empty() => PARTS
            .iter()
            .find(|part| part.0 == key)
            .map(|(_, label)| format!("In the {}", label.to_lowercase())),
        _ => None,
    }
}

/// Enter in a box would apply the transformation, while the user may only be trying a value.
fn stay_on_enter(event: KeyboardEvent) {
    if event.key() == "Enter" && event.target_dyn_into::<web_sys::HtmlInputElement>().is_some() {
        event.prevent_default();
    }
}

#[component]
pub fn TransformationDialog(Props { dtp }: &Props) -> Html {
    let (page, view, draft) = (use_page(), use_view(), use_state(|| None::<Node>));
    let (part, column, sample) = (
        use_state(|| 1),
        use_state(|| 0),
        use_state(|| Sample { dtp: dtp.clone(), ..Sample::default() }),
    );
    let definition = use_answer(Some(GetDefinition::Rules(dtp.clone()))).and_then(Result::ok);
    let after = (*draft).clone().or(definition.as_ref().map(|own| own.settings.clone()));
    let question =
        definition.clone().zip(after.clone()).map(|(Definition { path, settings, .. }, after)| {
            TryForm { path, before: settings, after, sample: Some((*sample).clone()) }
        });
    let question = use_settled(question);
    let trial = use_answer(question);
    let (Some(definition), Some(after), Some(Ok(trial)), Some(own)) =
        (definition, after, trial, view.dtp(dtp))
    else {
        return Html::default();
    };
    let (Some(source), Some(target)) =
        (view.object(&own.source).cloned(), view.object(&own.target).cloned())
    else {
        return Html::default();
    };

    let (groups, setter) = (groups_of(&after), draft.setter());
    let (group, onchange) =
        (sample.group.min(groups.len() - 1), Callback::from(move |node| setter.set(Some(node))));
    let rules_path = if group == 0 { "rules".into() } else { format!("rule_groups.{}", group - 1) };
    let fields: Vec<String> = target
        .fields
        .iter()
        .map(|field| field.name.clone())
        .chain((target.carries_mode && group == 0).then(|| "RECORDMODE".into()))
        .collect();
    let field = fields[(*column).min(fields.len() - 1)].clone();
    let regroup = |change: &dyn Fn(&mut Vec<Node>), chosen: usize| {
        let (mut groups, onchange, sample) = (groups.clone(), onchange.clone(), sample.clone());
        change(&mut groups);
        let node = with_groups(&after, groups);
        Callback::from(move |_: MouseEvent| {
            onchange.emit(node.clone());
            sample.set(Sample { group: chosen, ..(*sample).clone() });
        })
    };
    let group_tab = |at: usize| {
        html! {
            <button
                type="button"
                aria-pressed={(at == group).to_string()}
                onclick={regroup(&|_| (), at)}
            >
                { if at == 0 { "Standard group".into() } else { format!("Group {}", at + 1) } }
            </button>
        }
    };
    let part_tab = |(at, (key, label)): (usize, &(&str, &'static str))| {
        let (setter, is_used) = (
            part.setter(),
            after.get(key).and_then(Node::scalar).is_some_and(|text| !text.trim().is_empty()),
        );
        html! {
            <button
                type="button"
                aria-pressed={(at == *part).to_string()}
                onclick={move |_| setter.set(at)}
            >
                { *label }
                if is_used { <span class="dot" /> }
            </button>
        }
    };
    let shown_path = if PARTS[*part].0.is_empty() {
        format!("{rules_path}.{field}")
    } else {
        PARTS[*part].0.into()
    };
    let marks = trial.problems_and_remarks();
    let editor = if PARTS[*part].0.is_empty() {
        let (whole, all, name) = (after.clone(), groups.clone(), field.clone());
        let onchange = onchange.reform(move |rule: Option<Node>| {
            let mut groups = all.clone();
            groups[group].put(&[&name], rule);
            with_groups(&whole, groups)
        });
        let (rule, problems) =
            (groups[group].get(&field).cloned(), problems_under(&marks, &shown_path));
        let in_force = trial.rules.get(*column).cloned();
        html! {
            <RuleForm
                key={shown_path.as_str()}
                source={source.clone()}
                target={target.clone()}
                field={field.clone()}
                {rule}
                {in_force}
                {problems}
                {onchange}
            />
        }
    } else {
        let own: Vec<_> = marks.iter().filter(|problem| problem.0 == shown_path).cloned().collect();
        html! {
            <div key={shown_path.as_str()}>
                { form(&page, &routine_controls(PARTS[*part].0, &after, &view), &after, &own, &onchange) }
            </div>
        }
    };
    let elsewhere: Vec<_> = marks
        .iter()
        .filter(|(path, _)| !format!("{path}.").starts_with(&format!("{shown_path}.")))
        .cloned()
        .collect();
    let (choose_column, choose_part, resample) = (column.setter(), part.setter(), sample.setter());
    let onchoose = Callback::from(move |at| {
        choose_column.set(at);
        choose_part.set(1);
    });
    // One with only its ends is the 1:1 transformation that any DTP has, and there is nothing to name or remove.
    let is_written =
        definition.settings.entries().iter().any(|(key, _)| key != "source" && key != "target");
    html! {
        <Frame
            title={format!("{} to {}", source.name, target.name)}
            eyebrow="Transformation"
            wide=true
            submits={applying(&view, &definition, &after)}
        >
            <div class="transformation" onkeydown={stay_on_enter}>
                <section>
                    <div class="buttons">
                        if groups.len() > 1 {
                            <div class="segments">{ for (0..groups.len()).map(group_tab) }</div>
                        }
                        <button
                            type="button"
                            class="link"
                            onclick={regroup(&|groups| groups.push(groups[group].clone()), groups.len())}
                        >
                            { Icon::Plus.html() }
                            { "Add a rule group" }
                        </button>
                        if group > 0 {
                            <button
                                type="button"
                                class="link"
                                onclick={regroup(&|groups| drop(groups.remove(group)), group - 1)}
                            >
                                { "Remove this group" }
                            </button>
                        }
                    </div>
                    <Mapping
                        {source}
                        {target}
                        {fields}
                        rules={groups[group].clone()}
                        {rules_path}
                        has_groups={groups.len() > 1}
                        trial={trial.clone()}
                        sample={Sample { group, ..(*sample).clone() }}
                        chosen={(*part == 1).then_some(*column)}
                        {onchoose}
                        onsample={move |own| resample.set(own)}
                    />
                    { notes(&trial.notes) }
                    if let Some(table) = trial.written.clone().filter(|table| table.count > 0) {
                        <h3>
                            { format!("In the end, {} gets {}", own.target, count(table.count, "row")) }
                        </h3>
                        <div class="framed"><Grid {table} height=6 compact=true /></div>
                    }
                    if let Some(run) = &own.run {
                        <button
                            type="button"
                            class="link"
                            onclick={page.opening(Dialog::Request(run.request.id))}
                        >
                            { "See the latest packages, stage by stage" }
                        </button>
                    }
                </section>
                <section>
                    <div class="segments">{ for PARTS.iter().enumerate().map(part_tab) }</div>
                    <div>{ for [editor] }</div>
                    { problem_list(&elsewhere, |path, _| place_of(path).map(Into::into), None) }
                </section>
            </div>
            <Reach definition={definition.clone()} after={after.clone()} />
            if let Some((_, name)) = definition.path.split_once('.').filter(|_| is_written) {
                { rename_and_remove(&page, &view, name) }
            }
        </Frame>
    }
}
