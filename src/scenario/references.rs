//! The names that a scenario defines, and every key and value in which a name can stand.

use super::text::outline::{Path, joined};
use super::text::steps;
use super::{Verb, verb};
use crate::data::PROVIDER_FIELD;
use crate::language::Language;
use crate::model::{Diagnostic, Node, Problems, SECTIONS, Value, change_keys};

/// How names are written in a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// It is a name, as a key.
    Key,
    Name,
    /// `X.active`
    Table,
    /// `X#3`, or a label.
    Request,
    /// The path of a `change`.
    Change,
    Rows,
    Code(Language),
}

pub struct Reference<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    /// Its place in the text.
    pub path: Path,
    /// Its keys in the model, or from `step` on. What a `change` sets has those of the part that it sets.
    pub keys: Vec<&'a str>,
    /// For each of `keys`, how much of `path` leads to its value or list item.
    depths: Vec<usize>,
}

impl Reference<'_> {
    /// The place of what the first `count` keys lead to. Outside the value of a `change`, that is its step.
    pub fn owner(&self, count: usize) -> Path {
        self.path[..self.depths[count - 1]].into()
    }
}

/// Whether the last of these keys is a name.
pub fn ends_in_name(keys: &[&str]) -> bool {
    match keys {
        ["step", "where" | "set" | "total" | "repair", _] | ["dtp", _, "filter", _] => true,
        ["transformation", _, "rules" | "rule_groups", _, rest @ ..] => {
            matches!(rest, [] | ["key", _])
        }
        [section, _] => *section != "settings" && SECTIONS.contains(section),
        _ => false,
    }
}

fn syntax_of(keys: &[&str], verb: &str) -> Option<Syntax> {
    let among = |key: &str, all: &str| all.split(' ').any(|own| own == key);
    Some(match *keys {
        ["step", "rows"] => Syntax::Rows,
        ["step", "expect"] => Syntax::Table,
        ["step", "change"] => Syntax::Change,
        ["step", "until" | "set_status" | "delete_request"] | ["step", "where", "REQUEST", ..] => {
            Syntax::Request
        }
        ["step", "where", PROVIDER_FIELD, ..] => Syntax::Name,
        ["step", key] if key != "wait" && (key == verb || among(key, "fields key template")) => {
            Syntax::Name
        }
        ["step" | "settings" | "lesson", ..] => return None,
        [_, _, key] | [_, _, "rules" | "rule_groups", _, key]
            if key.ends_with("routine") || key == "global_part" =>
        {
            Syntax::Code(Language::Abap)
        }
        [_, _, "rules" | "rule_groups", _, "formula"] => Syntax::Code(Language::Formula),
        [_, _, "rules" | "rule_groups", _, key, ..]
            if among(
                key,
                "from master_data read_dso time translate field rates key key_date variant",
            ) =>
        {
            Syntax::Name
        }
        ["field", _, key]
            if among(key, "currency unit compounding attributes time_dependent texts language") =>
        {
            Syntax::Name
        }
        [_, _, key]
            if among(key, "key data fields table timestamp parts source target semantic_group") =>
        {
            Syntax::Name
        }
        [_, _, "joins", "with" | "on"] => Syntax::Name,
        ["chain", _, "steps", key]
            if key != "decide"
                && crate::model::Process::CHOICES.iter().any(|choice| choice.0 == key) =>
        {
            Syntax::Name
        }
        _ => return None,
    })
}

fn visit<'a>(
    node: &'a Node,
    path: Path,
    keys: &[&'a str],
    depths: &[usize],
    verb: &str,
    all: &mut Vec<Reference<'a>>,
) {
    let reference = |text, syntax, path, keys: &[&'a str], depths: &[usize]| Reference {
        text,
        syntax,
        path,
        keys: keys.into(),
        depths: depths.into(),
    };
    match &node.value {
        Value::List(items) => {
            let depths = [&depths[..depths.len() - 1], &[path.len() + 1]].concat();
            for (position, item) in items.iter().enumerate() {
                let verb =
                    if keys == ["step"] { Verb::of(item).map_or("", Verb::keyword) } else { verb };
                visit(item, joined(&path, position), keys, &depths, verb, all);
            }
        }
        Value::Table(entries) => {
            for (key, inner) in entries {
                let path = joined(&path, key);
                let (keys, depths) =
                    match node.get("change").and_then(Node::scalar).map(change_keys) {
                        // A lesson's goals, buttons and answers are steps too.
                        _ if matches!(
                            (keys, key.as_str()),
                            (["lesson"], "goal" | "button" | "solution")
                                | (["lesson", "wrong"], "steps")
                        ) =>
                        {
                            (vec!["step"], vec![path.len()])
                        }
                        Some(changed) if keys == ["step"] && key == "to" => {
                            (changed.clone(), vec![path.len() - 1; changed.len()])
                        }
                        _ => ([keys, &[key]].concat(), [depths, &[path.len()]].concat()),
                    };
                if depths.last() == Some(&path.len()) && ends_in_name(&keys) {
                    all.push(reference(key, Syntax::Key, path.clone(), &keys, &depths));
                }
                visit(inner, path, &keys, &depths, verb, all);
            }
        }
        _ => all.extend(
            node.scalar()
                .zip(syntax_of(keys, verb))
                .map(|(text, syntax)| reference(text, syntax, path, keys, depths)),
        ),
    }
}

pub fn references(root: &Node) -> Vec<Reference<'_>> {
    let mut all = Vec::new();
    visit(root, Vec::new(), &[], &[], "", &mut all);
    all
}

pub struct Definition {
    pub name: String,
    pub section: String,
    /// The ADSO whose `create_adso` step makes this transformation or DTP.
    pub made_for: Option<String>,
}

/// The names of the model, and those that its steps add.
pub struct Names(Vec<Definition>);

impl Names {
    pub fn of(root: &Node) -> Names {
        let mut all = Vec::new();
        let mut define = |section: &str, name: &str, made_for: Option<&str>| {
            if ends_in_name(&[section, name]) {
                all.push(Definition {
                    name: name.into(),
                    section: section.into(),
                    made_for: made_for.map(Into::into),
                });
            }
        };
        for (section, node) in root.entries() {
            node.entries().iter().for_each(|(name, _)| define(section, name, None));
        }
        for (verb, subject) in steps(root).iter().map(verb) {
            if let (Some(Verb::Change), [section, name, ..]) = (verb, &change_keys(subject)[..]) {
                define(section, name, None);
            } else if verb == Some(Verb::CreateAdso) {
                define("adso", subject, None);
                define("transformation", &format!("T_{subject}"), Some(subject));
                define("dtp", &format!("TO_{subject}"), Some(subject));
            }
        }
        Names(all)
    }

    /// In any letter case.
    pub fn find(&self, name: &str) -> Option<&Definition> {
        self.0.iter().find(|known| known.name.eq_ignore_ascii_case(name))
    }

    /// Spelled exactly so.
    pub fn defined(&self, name: &str) -> Result<&Definition, Diagnostic> {
        self.0.iter().find(|known| known.name == name).ok_or_else(|| {
            let hint = Problems::suggest(name, self.0.iter().map(|known| known.name.as_str()));
            Diagnostic::new(format!("nothing is named {name}"), hint)
        })
    }
}
