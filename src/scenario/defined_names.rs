//! The names that a scenario defines: in its model, and by its steps.

use super::format::{Verb, verb};
use super::model_history::CreatedAdso;
use super::text::steps;
use crate::message;
use crate::model::{Diagnostic, Node, Problems, SectionKind, change_keys};

pub struct DefinedName {
    pub name: String,
    pub section: SectionKind,
    /// The ADSO whose `create_adso` step makes this transformation or DTP.
    pub made_for: Option<String>,
}

pub struct DefinedNames(Vec<DefinedName>);

impl DefinedNames {
    pub fn of(root: &Node) -> DefinedNames {
        let mut names = DefinedNames(Vec::new());
        for (keyword, definitions) in root.entries() {
            for (name, _) in definitions.entries() {
                names.add_written(keyword, name);
            }
        }
        for (verb, subject) in steps(root).iter().map(verb) {
            if verb == Some(Verb::CreateAdso) {
                let created = CreatedAdso::named(subject);
                names.add(SectionKind::Adso, &created.adso, None);
                names.add(SectionKind::Transformation, &created.transformation, Some(subject));
                names.add(SectionKind::Dtp, &created.dtp, Some(subject));
            } else if verb == Some(Verb::Change)
                && let [keyword, name, ..] = change_keys(subject)[..]
            {
                names.add_written(keyword, name);
            }
        }
        names
    }

    /// Adds a key that stands under a keyword, if that is a section of definitions.
    fn add_written(&mut self, keyword: &str, name: &str) {
        match SectionKind::named(keyword) {
            None | Some(SectionKind::Settings) => {}
            Some(section) => self.add(section, name, None),
        }
    }

    fn add(&mut self, section: SectionKind, name: &str, made_for: Option<&str>) {
        self.0.push(DefinedName { name: name.into(), section, made_for: made_for.map(Into::into) });
    }

    /// In any letter case.
    pub fn find(&self, name: &str) -> Option<&DefinedName> {
        self.0.iter().find(|known| known.name.eq_ignore_ascii_case(name))
    }

    /// Spelled exactly so.
    pub fn defined(&self, name: &str) -> Result<&DefinedName, Diagnostic> {
        self.0.iter().find(|known| known.name == name).ok_or_else(|| {
            let hint = Problems::suggest(name, self.0.iter().map(|known| known.name.as_str()));
            Diagnostic::new(message!(NothingIsNamedSo { name }), hint)
        })
    }
}
