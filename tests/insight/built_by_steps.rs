//! A model that `change` steps build gets the same answers as one that is there from the start.

use std::collections::BTreeSet;

use stagelab::lab::insight::*;
use stagelab::model::{Node, SectionKind};
use stagelab::scenario::editing::{insert_step, remove};
use stagelab::scenario::{Scenario, Verb};

use crate::support::*;

fn with_steps<'a>(steps: impl DoubleEndedIterator<Item = &'a Node>) -> String {
    steps.rev().fold("format = 1\n".into(), |text, step| insert_step(&text, 0, step))
}

/// The scenario with a step in place of each definition, unless no order of such steps is sound.
fn built_by_steps(scenario: &Scenario) -> Option<String> {
    let addition = |path: String, definition: &Node| {
        Node::table([("change", path.into()), ("to", definition.clone())])
    };
    let mut waiting = Vec::new();
    for (section, table) in SectionKind::ALL
        .map(SectionKind::keyword)
        .iter()
        .filter_map(|section| Some((*section, scenario.model.document.get(section)?)))
    {
        match section {
            "settings" => waiting.insert(0, addition(section.into(), table)),
            _ => waiting.extend(
                table
                    .entries()
                    .iter()
                    .map(|(name, node)| addition(format!("{section}.{name}"), node)),
            ),
        }
    }
    let mut additions = Vec::new();
    while !waiting.is_empty() {
        let can_be_next =
            |step: &Node| Scenario::parse(&with_steps(additions.iter().chain([step])), &[]).is_ok();
        let next = waiting.iter().position(can_be_next)?;
        additions.push(waiting.remove(next));
    }
    Some(with_steps(additions.iter().chain(&scenario.steps)))
}

/// Each example, as it is written and as built by steps.
fn twins() -> Vec<(String, [String; 2])> {
    let mut twins = Vec::new();
    for path in ["www/examples", "tests/acceptance"]
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
    {
        let path = path.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let scenario = Scenario::parse(&text, &[]).unwrap();
        if let Some(built) = built_by_steps(&scenario).filter(|_| scenario.files().next().is_none())
        {
            twins.push((path.display().to_string(), [text, built]));
        }
    }
    assert!(twins.len() > 25);
    twins
}

#[test]
fn sweeps_and_advice_do_not_depend_on_when_the_model_was_built() {
    for (file, texts) in twins() {
        let labs = texts.each_ref().map(|text| played(text));
        let outcome = |summary: &RunSummary| {
            let totals: BTreeSet<_> = summary
                .stores
                .iter()
                .map(|store| format!("{} {:?}", store.name, store.totals))
                .collect();
            (totals, summary.requests, summary.packages, summary.refused)
        };
        for setting in settings_at_position(&labs[0])
            .iter()
            .filter(|setting| !setting.path.ends_with("processes"))
        {
            let value = setting.values.iter().find(|value| **value != setting.value).unwrap();
            let [written, built] =
                labs.each_ref().map(|lab| sweep(lab, &setting.path, &[value]).points.remove(0));
            assert_eq!(
                written.summary.as_ref().map(outcome),
                built.summary.as_ref().map(outcome),
                "{file} {}",
                setting.path
            );
        }
        let [written, built] = labs.each_ref().map(|lab| {
            let tried =
                |finding: Finding| (finding.remedy, outcome(&compare(lab, &finding.fix).variant));
            advice(lab).into_iter().map(tried).collect::<Vec<_>>()
        });
        assert_eq!(written, built, "{file}");
    }
}

#[test]
fn a_removal_does_not_depend_on_when_the_model_was_built() {
    for (file, texts) in twins() {
        let document = Scenario::parse(&texts[0], &[]).unwrap().model.document.clone();
        let sections = document.entries().iter().filter(|(section, _)| section != "settings");
        for (name, _) in sections.flat_map(|(_, table)| table.entries()) {
            let [written, built] = texts.each_ref().map(|text| {
                let plan = remove(text, name).map_err(|problem| problem.message.to_string())?;
                let definitions = plan.definitions.iter().map(|gone| gone.name.clone());
                let told: BTreeSet<String> = definitions
                    .chain(plan.losses.iter().map(|loss| loss.sentence().to_string()))
                    .collect();
                let steps = plan.steps.iter().filter(|step| step.verb != Verb::Change).count();
                Ok::<_, String>((told, steps, plan.narrowed_steps.len()))
            });
            assert_eq!(written, built, "{file} {name}");
        }
    }
}
