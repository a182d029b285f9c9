//! A removal's dialog lists exactly what goes.

use std::collections::BTreeSet;

use stagelab::lab::{Command, Rewrite};
use stagelab::model::{Node, Role};
use stagelab::scenario::editing::{LostPart, Removal};
use stagelab::scenario::{Verb, subject_of, verb};

use crate::actions::{Action, remove};
use crate::driver::{explore, is_whole_run};
use crate::modelling::remove_transformation;
use crate::models::{Models, changes_model, definitions};

fn names_ever(models: &Models) -> BTreeSet<String> {
    models.at.iter().flat_map(|model| definitions(model).into_keys()).collect()
}

/// For each step that the plan keeps, its positions before and after.
fn check_steps(plan: &Removal, before: &Models, after: &Models) -> Vec<(usize, usize)> {
    let deed = |step: &Node| match verb(step) {
        (Some(Verb::Change), path) => path
            .split('.')
            .take(2)
            .last()
            .filter(|_| !path.starts_with("settings"))
            .map(String::from),
        (Some(Verb::CreateAdso), name) => Some(name.into()),
        (verb, _) => verb.map(|verb| verb.keyword().into()),
    };
    let kept =
        (0..before.steps.len()).filter(|index| plan.steps.iter().all(|step| step.index != *index));
    let mut left = after.steps.iter().enumerate().peekable();
    let mut pairs = Vec::new();
    for old_index in kept {
        let old = &before.steps[old_index];
        let (new_index, new) =
            left.next().unwrap_or_else(|| panic!("step {} went unannounced", old_index + 1));
        assert_eq!(
            (deed(old), old.get("say")),
            (deed(new), new.get("say")),
            "step {}",
            old_index + 1
        );
        // A request may get a label in place of its number, so values are judged by what they are
        // for.
        let values = |step: &Node| {
            let header =
                step.get("rows").and_then(|rows| Some(rows.scalar()?.lines().next()?.to_owned()));
            (header, ["set", "total", "fields"].map(|key| step.get(key).cloned()))
        };
        let is_listed = plan.narrowed_steps.iter().any(|step| step.index == old_index);
        assert_eq!(values(old) != values(new), is_listed, "step {}", old_index + 1);
        // What is left of a `create_adso` step may take several steps to say.
        if let Some(name) = Verb::CreateAdso.subject_in(old)
            && Verb::of(new) == Some(Verb::Change)
        {
            for made in [format!("transformation.T_{name}"), format!("dtp.TO_{name}")] {
                left.next_if(|(_, step)| subject_of(step) == made);
            }
        }
        pairs.push((old_index, new_index));
    }
    assert_eq!(left.next(), None, "a step that was to go has stayed");
    pairs
}

fn check(plan: &Removal, before: &Models, after: &Models) {
    let listed: BTreeSet<String> = plan.definitions.iter().map(|gone| gone.name.clone()).collect();
    assert_eq!(&names_ever(before) - &names_ever(after), listed);

    // Wherever the model is used, only the definitions that are said to lose something differ.
    let moments = check_steps(plan, before, after)
        .into_iter()
        .filter(|(old, _)| !changes_model(&before.steps[*old]));
    let is_announced = |name: &str| plan.losses.iter().any(|loss| loss.owner == name);
    for (old, new) in moments.chain([(0, 0), (before.steps.len(), after.steps.len())]) {
        let remaining = definitions(&after.at[new]);
        for (name, settings) in
            definitions(&before.at[old]).iter().filter(|(name, _)| !listed.contains(*name))
        {
            assert!(
                remaining[name] == *settings || is_announced(name),
                "{name} changed unannounced"
            );
        }
    }
    for loss in plan.losses.iter().filter(|loss| !matches!(loss.part, LostPart::Transformation(_)))
    {
        let versions = |models: &Models| -> Vec<_> {
            models.at.iter().filter_map(|model| definitions(model).remove(&loss.owner)).collect()
        };
        let left = versions(after);
        assert!(
            versions(before).iter().any(|version| !left.contains(version)),
            "{} But it did not.",
            loss.sentence()
        );
    }

    let removed = &plan.definitions[0].name;
    for store in before
        .at
        .iter()
        .flat_map(|model| model.objects.values())
        .filter(|store| store.role() == Role::Keyed)
    {
        if store.key_fields().iter().any(|field| field.name == *removed)
            && !listed.contains(&store.name)
        {
            let is_warned =
                plan.losses.iter().any(|loss| loss.owner == store.name && loss.is_warning());
            assert!(is_warned, "{} loses a key field without a warning", store.name);
        }
    }
}

#[test]
fn a_removal_takes_exactly_what_its_plan_lists() {
    let mut judged = 0;
    explore(300, |user| {
        let removal = match user.random.below(12) {
            0 | 1 => remove(user),
            2 => remove_transformation(user),
            _ => None,
        };
        let Some(action @ Action::Send(Command::Rewrite(Rewrite::Remove(plan)))) = &removal else {
            return drop(user.take_turn());
        };
        let before = Models::of(&user.text);
        assert_eq!(user.perform(action), Ok(()), "a plan is carried out without another question");
        check(plan, &before, &Models::of(&user.text));
        judged += 1;
    });
    assert!(judged > 300 || !is_whole_run(), "only {judged} removals");
}
