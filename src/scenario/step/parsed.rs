//! A step taken apart into its verb, its subject and its other keys. No name is resolved yet.

use crate::data::spelling::nearest;
use crate::message;
use crate::model::{Node, Problems, Section};
use crate::scenario::format::Verb;

pub(super) struct ParsedStep<'a> {
    pub verb: Verb,
    /// All keys of the step. It reports those that no reader has asked for.
    pub keys: Section<'a>,
    /// The value of the verb's key.
    pub subject: &'a str,
    /// The place of that value, for problems.
    pub place: &'a Node,
}

impl<'a> ParsedStep<'a> {
    /// Reports a step that has no verb, or more than one.
    pub fn of(node: &'a Node, problems: &'a Problems) -> Option<ParsedStep<'a>> {
        let mut keys = Section::new(message!(AnyStep), node, problems)?;
        let mut verbs = Verb::ALL.into_iter().filter(|verb| node.get(verb.keyword()).is_some());
        let Some(verb) = verbs.next() else {
            report_missing_verb(&keys);
            return None;
        };
        if let Some(second) = verbs.next().map(Verb::keyword) {
            let message = message!(StepHasTwoVerbs { first: verb.keyword(), second });
            problems.add(&keys.place(second), message, message!(StepHasTwoVerbsHint));
            return None;
        }
        keys.title = message!(StepWithVerb { verb: verb.keyword() });
        let place = verb.subject_key().node(&keys)?;
        let subject = keys.text_of(place).unwrap_or_default();
        Some(ParsedStep { verb, keys, subject, place })
    }
}

/// A key that no verb takes, and that is close to a verb, is taken for a misspelling of that verb.
fn report_missing_verb(keys: &Section) {
    let keywords = Verb::ALL.map(Verb::keyword);
    for (key, value) in keys.node.entries() {
        let is_known = Verb::ALL.iter().any(|verb| verb.keys().key(key).is_some());
        if !is_known && let Some(name) = nearest(key, keywords) {
            let message = message!(TableHasUnknownKey { table: &keys.title, key });
            return keys.problems.add(&value.key(), message, message!(HintDidYouMeanName { name }));
        }
    }
    let hint = message!(StepHasNoVerbHint { verbs: keywords.join(", ") });
    keys.problems.add(keys.node, message!(StepHasNoVerb), hint);
}
