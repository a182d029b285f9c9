//! What a user can do in the forms that build a model: fields, keys, rules and several settings at
//! once.

use stagelab::lab::insight::{Inquiry, Insight};
use stagelab::lab::questions::{GetDefinition, PlanRemoval};
use stagelab::lab::view::Definition;
use stagelab::lab::{Command, Rewrite};
use stagelab::model::{Node, ObjectKind, Role};

use crate::actions::{Action, change_setting, other_setting};
use crate::user::User;

fn form(user: &mut User, question: GetDefinition) -> Option<Definition> {
    user.ask(question).ok()
}

fn apply(user: &mut User, form: Definition, after: Node) -> Option<Action> {
    let from_start = user.random.below(2) == 0;
    let is_changed = form.settings != after;
    is_changed.then_some(Action::Send(Command::Change {
        path: form.path,
        before: form.settings,
        after,
        from_start,
    }))
}

fn names(list: Option<&Node>) -> Vec<String> {
    list.map_or(&[][..], Node::items).iter().filter_map(Node::scalar).map(String::from).collect()
}

pub fn change_in_any_form(user: &mut User) -> Option<Action> {
    user.random.pick(&[
        change_setting,
        change_two_settings,
        change_fields,
        change_key,
        change_rule,
        change_system,
    ])(user)
}

fn change_two_settings(user: &mut User) -> Option<Action> {
    let (form, key, value) = other_setting(user)?;
    let mut after = form.settings.clone();
    after.set(&[key], value);
    after.set(&["processes"], (4 + user.random.below(4)).into());
    apply(user, form, after)
}

/// Ticks or unticks a field of an object.
fn change_fields(user: &mut User) -> Option<Action> {
    let object = user.any(user.view.objects.clone())?;
    let field = user.any(user.view.fields.clone()).filter(|field| field.name != "RECORDMODE")?.name;
    let form = form(user, GetDefinition::Settings(object.name.clone()))?;
    let list = if form.settings.get("fields").is_some() { "fields" } else { "data" };
    let mut fields = names(form.settings.get(list));
    match fields.iter().position(|name| *name == field) {
        // Rows keep their tags, by which laws tell them apart.
        Some(_)
            if object
                .fields
                .iter()
                .any(|known| known.name == field && known.kind == "CHAR(12)") =>
        {
            return None;
        }
        Some(position) => drop(fields.remove(position)),
        None => fields.push(field),
    }
    let mut after = form.settings.clone();
    after.set(&[list], Node::list(fields));
    apply(user, form, after)
}

/// Moves a characteristic into a store's key, or out of it.
fn change_key(user: &mut User) -> Option<Action> {
    let view = user.view.clone();
    let store = user.any(view.objects.iter().filter(|object| object.kind.role() == Role::Keyed))?;
    let field = &user.any(store.fields.iter().filter(|field| !field.is_key_figure))?.name;
    let form = form(user, GetDefinition::Settings(store.name.clone()))?;
    let mut after = form.settings.clone();
    for list in ["key", "data"] {
        let mut fields = names(form.settings.get(list));
        match fields.iter().position(|name| name == field) {
            Some(position) => drop(fields.remove(position)),
            None => fields.push(field.clone()),
        }
        after.set(&[list], Node::list(fields));
    }
    apply(user, form, after)
}

fn change_rule(user: &mut User) -> Option<Action> {
    let view = user.view.clone();
    let dtp = user.any(&view.dtps)?;
    let target_field =
        user.any(view.object(&dtp.target)?.fields.iter().filter(|field| field.kind != "CHAR(12)"))?;
    let source_field = user.any(&view.object(&dtp.source)?.fields)?;
    let rule = match user.random.below(4) {
        0 => None,
        1 => Some(Node::table([("from", source_field.name.as_str().into())])),
        _ => Some(Node::table([("constant", (1 + user.random.below(9)).to_string().into())])),
    };
    let form = form(user, GetDefinition::Rules(dtp.name.clone()))?;
    let mut after = form.settings.clone();
    after.put(&["rules", &target_field.name], rule);
    apply(user, form, after)
}

fn change_system(user: &mut User) -> Option<Action> {
    let form = form(user, GetDefinition::System)?;
    let mut after = form.settings.clone();
    for key in &["request_ms", "package_ms"][..=user.random.below(2)] {
        after.set(&[key], (10 * user.random.below(9)).into());
    }
    apply(user, form, after)
}

pub fn create_adso(user: &mut User) -> Option<Action> {
    let view = user.view.clone();
    let source =
        user.any(view.objects.iter().filter(|object| object.kind == ObjectKind::DataSource))?;
    let key = source.fields.iter().filter(|field| !field.is_key_figure).take(user.random.below(3));
    Some(Action::Send(Command::Act(Node::table([
        ("create_adso", format!("ADSO{}", user.fresh_number()).into()),
        ("template", source.name.as_str().into()),
        ("key", Node::list(key.map(|field| field.name.as_str()))),
    ]))))
}

pub fn remove_transformation(user: &mut User) -> Option<Action> {
    let dtp = user.any(user.view.dtps.clone())?;
    let path = form(user, GetDefinition::Rules(dtp.name.clone()))?.path;
    let Ok(plan) = user.ask(PlanRemoval(path.split_once('.')?.1.into())) else {
        return None;
    };
    Some(Action::Send(Command::Rewrite(Rewrite::Remove(plan))))
}

pub fn take_advice(user: &mut User) -> Option<Action> {
    let answer = user.ask(Inquiry::Advice);
    let Ok(insight) = &answer else { panic!("no advice: {answer:?}") };
    let Insight::Advice(findings) = &**insight else { panic!("no advice: {insight:?}") };
    Some(Action::Send(Command::Rewrite(Rewrite::Adopt(user.any(findings)?.fix.clone()))))
}
