//! A form, reopened, shows what the engine uses. And a change holds for exactly as long as its
//! button says.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::questions::{GetDefinition, PreviewChange};
use stagelab::lab::{Command, Lab};
use stagelab::message::Message;
use stagelab::model::keys::dtp::ERROR_HANDLINGS;
use stagelab::model::{Model, Node, Origin};
use stagelab::scenario::{Scenario, Verb, subject_of};

use crate::actions::Action;
use crate::driver::{explore, is_whole_run};
use crate::modelling::change_in_any_form;
use crate::models::{Models, definitions, settings};
use crate::user::User;

/// What the user changed in a form.
struct Change {
    name: String,
    is_transformation: bool,
    values: BTreeMap<String, Option<Node>>,
}

impl Change {
    fn new(path: &str, before: &Node, after: &Node) -> Change {
        let old = settings(before);
        let new = settings(after);
        let keys = old.keys().chain(new.keys()).filter(|key| old.get(*key) != new.get(*key));
        Change {
            name: path.rsplit('.').next().unwrap().into(),
            is_transformation: path.starts_with("transformation"),
            values: keys.map(|key| (key.clone(), new.get(key).cloned())).collect(),
        }
    }

    fn value(&self, model: &Model, key: &str) -> Option<Node> {
        let named = model
            .section_of(&self.name)
            .and_then(|section| model.document.at(&[section.keyword(), &self.name]));
        settings(named.or(model.document.get(&self.name))?).remove(key)
    }

    /// The settings in which two models differ, other than those that the user changed.
    fn side_effects(&self, old: &Model, new: &Model) -> BTreeSet<(String, String)> {
        let flat = |model: &Model| -> BTreeMap<(String, String), Node> {
            let all = definitions(model).into_iter();
            all.flat_map(|(name, settings)| {
                settings.into_iter().map(move |(key, value)| ((name.clone(), key), value))
            })
            .collect()
        };
        let old = flat(old);
        let new = flat(new);
        let is_asked_for = |(name, key): &(String, String)| {
            *name == self.name
                && (self.values.contains_key(key)
                    || self.is_transformation && !key.starts_with("rules"))
        };
        old.keys()
            .chain(new.keys())
            .filter(|key| old.get(*key) != new.get(*key) && !is_asked_for(key))
            .cloned()
            .collect()
    }

    fn check_from_start(
        &self,
        before: &Models,
        after: &Models,
        target: Option<&str>,
        announced: &[Message],
    ) {
        assert_eq!(before.in_use().len(), after.in_use().len());
        for (old, new) in before.in_use().into_iter().zip(after.in_use()) {
            // A transformation is in use as soon as its DTP is there.
            let exists = definitions(old).contains_key(target.unwrap_or(&self.name));
            for (key, value) in self.values.iter().filter(|_| exists) {
                assert_eq!(self.value(new, key), *value, "{key}");
            }
            for (name, key) in self.side_effects(old, new) {
                // An ADSO that is made from a template follows it.
                let follows = name.starts_with("ADSO")
                    || before
                        .steps
                        .iter()
                        .any(|step| Verb::CreateAdso.subject_in(step) == Some(&name));
                let is_announced =
                    announced.iter().any(|sentence| sentence.to_string().contains(&name));
                assert!(follows || is_announced, "{key} of {name} changed unannounced");
            }
        }
    }

    /// The new step is the one at `index`.
    fn check_from_now_on(&self, before: &Models, after: &Models, index: usize) {
        for position in 0..=index {
            assert_eq!(definitions(&before.at[position]), definitions(&after.at[position]));
        }
        for (key, value) in &self.values {
            let mut is_set_again = false;
            for position in index..before.at.len() {
                let old = self.value(&before.at[position], key);
                let last_step = before.steps[..position].last().filter(|_| position > index);
                let names_it = last_step.is_some_and(|step| {
                    subject_of(step).ends_with(&format!("{}.{key}", self.name))
                });
                is_set_again |= names_it || old != self.value(&before.at[index], key);
                let expected = if is_set_again { old } else { value.clone() };
                assert_eq!(
                    self.value(&after.at[position + 1], key),
                    expected,
                    "{key} after {position} of the old steps"
                );
            }
        }
        for position in index..before.at.len() {
            for (name, key) in self.side_effects(&before.at[position], &after.at[position + 1]) {
                let follows = before
                    .steps
                    .iter()
                    .any(|step| Verb::CreateAdso.subject_in(step) == Some(&name));
                assert!(follows, "{key} of {name} changed too");
            }
        }
    }
}

fn form(user: &mut User, question: GetDefinition) -> Node {
    let Ok(form) = user.ask(question) else { panic!("a form does not open") };
    form.settings
}

/// Runs the scenario anew up to where the user stands, and holds each form against that engine's
/// model.
fn check_all_forms(user: &mut User) {
    let mut lab =
        Lab::new(Scenario::parse(&user.text, &[]).unwrap(), Rc::new(MemoryFiles::default()));
    for _ in 0..user.view.now.step {
        lab.step().unwrap();
    }
    let model = lab.warehouse().model();
    for dtp in model.dtps.values() {
        let shown = form(user, GetDefinition::Settings(dtp.name.clone()));
        let used: [(&str, Node); 4] = [
            ("mode", if dtp.delta { "delta" } else { "full" }.into()),
            ("package_size", dtp.package_size.into()),
            ("processes", dtp.processes.into()),
            ("errors", ERROR_HANDLINGS.name_of(dtp.errors).into()),
        ];
        for (key, value) in used {
            assert_eq!(shown.get(key), Some(&value), "{key} of {}", dtp.name);
        }
        assert_eq!(shown.get("request_by_request") == Some(&true.into()), dtp.request_by_request);

        let shown = form(user, GetDefinition::Rules(dtp.name.clone()));
        for (field, rule) in dtp.target.own_fields().iter().zip(&dtp.transformation.groups[0]) {
            let given = |key| shown.at(&["rules", &field.name, key]).and_then(Node::scalar);
            match &rule.origin {
                Origin::Constant(value) => {
                    assert_eq!(
                        given("constant").map(|text| field.parse(text).ok()),
                        Some(Some(*value))
                    )
                }
                Origin::Direct { column, .. } => {
                    assert_eq!(
                        given("from").unwrap_or(&field.name),
                        dtp.source.fields[*column].name
                    );
                    assert_eq!(given("constant"), None);
                }
                _ => assert_eq!(given("from").or(given("constant")), None),
            }
        }
    }
    for object in model
        .objects
        .values()
        .filter(|object| matches!(object.kind.section().keyword(), "dso" | "adso"))
    {
        let shown = form(user, GetDefinition::Settings(object.name.clone()));
        let key = Node::list(object.key_fields().iter().map(|field| field.name.as_str()));
        assert_eq!(shown.get("key").map_or(&[][..], Node::items), key.items());
        assert_eq!(shown.get("package_size"), Some(&object.package_size.into()));
    }
    let shown = form(user, GetDefinition::System);
    assert_eq!(shown.get("request_ms"), Some(&(model.settings.costs.request as usize).into()));
}

#[test]
fn a_form_shows_what_the_engine_uses() {
    let mut judged = 0;
    explore(200, |user| {
        let action = (user.random.below(2) == 0).then(|| change_in_any_form(user)).flatten();
        let Some(action @ Action::Send(Command::Change { path, before, after, from_start })) =
            &action
        else {
            return drop(user.take_turn());
        };
        let question =
            PreviewChange { path: path.clone(), before: before.clone(), after: after.clone() };
        let Ok(preview) = user.ask(question) else { panic!("no preview") };
        let change = Change::new(path, before, after);
        let uses_it = |dtp: &&Rc<stagelab::lab::view::DtpView>| {
            change.is_transformation
                && after.get("source") == Some(&dtp.source.as_str().into())
                && after.get("target") == Some(&dtp.target.as_str().into())
        };
        let dtp = user.view.dtps.iter().find(uses_it).map(|dtp| dtp.name.clone());
        let old_models = Models::of(&user.text);
        let has_refusals =
            user.view.steps.iter().any(|step| step.verb == Verb::Change && step.failed);
        if user.perform(action) != Ok(()) {
            return;
        }

        let question = match (&dtp, path.as_str()) {
            (Some(dtp), _) => GetDefinition::Rules(dtp.clone()),
            (_, "settings") => GetDefinition::System,
            _ => GetDefinition::Settings(change.name.clone()),
        };
        let reopened = settings(&form(user, question));
        for (key, value) in &change.values {
            assert_eq!(reopened.get(key), value.as_ref(), "{key} in the reopened form");
        }
        check_all_forms(user);

        let new_models = Models::of(&user.text);
        if *from_start {
            change.check_from_start(&old_models, &new_models, dtp.as_deref(), &preview.from_start);
        } else if new_models.steps.len() > old_models.steps.len() && !has_refusals {
            // After a change that stored rows refused, the model differs from that of a run without
            // rows.
            change.check_from_now_on(&old_models, &new_models, user.view.now.step - 1);
        }
        judged += 1;
    });
    assert!(judged > 400 || !is_whole_run(), "only {judged} changes");
}
