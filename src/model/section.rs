//! Reads one table of a scenario key by key, and reports whatever is wrong or left over.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::{Diagnostic, Node, Problems, Value};
use crate::data::words::{grouped, nearest, quoted};
use crate::message::Message;

/// The spellings of a setting, the default first.
pub type Choices<T> = &'static [(&'static str, T)];

pub fn name_of<T: PartialEq>(choices: Choices<T>, value: T) -> &'static str {
    choices.iter().find(|choice| choice.1 == value).map_or("", |choice| choice.0)
}

pub struct Section<'a> {
    /// What messages call this table, as in `dtp.TO_ORDERS`.
    pub title: Message,
    pub node: &'a Node,
    pub problems: &'a Problems,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Section<'a> {
    pub fn new(
        title: impl Into<Message>,
        node: &'a Node,
        problems: &'a Problems,
    ) -> Option<Section<'a>> {
        let title = title.into();
        if !matches!(node.value, Value::Table(_)) {
            problems.add(
                node,
                format!("{title} must be a table of keys"),
                "Write it as { key = value }.",
            );
            return None;
        }
        Some(Section { title, node, problems, asked: RefCell::default() })
    }

    /// The table that is the value of a key, which messages call by that key.
    pub fn of_key(key: &str, node: &'a Node, problems: &'a Problems) -> Option<Section<'a>> {
        Section::new(Message::verbatim(format!("`{key}`")), node, problems)
    }

    pub fn get(&self, key: &'static str) -> Option<&'a Node> {
        self.asked.borrow_mut().push(key);
        self.node.get(key)
    }

    /// `example` is a value that the hint shows.
    pub fn required(&self, key: &'static str, example: &str) -> Option<&'a Node> {
        let node = self.get(key);
        if node.is_none() {
            self.problems.push(
                self.missing(key, example)
                    .about(key)
                    .form_message("this cannot be left empty")
                    .form_hint(""),
            );
        }
        node
    }

    /// The problem that a key is left out.
    pub fn missing(&self, key: &str, example: &str) -> Diagnostic {
        Diagnostic::at(
            &self.node.key(),
            format!("{} has no `{key}`", self.title),
            format!("Add `{key} = {example}`."),
        )
    }

    /// A problem with the value of a key, yet to be reported.
    pub fn fault(
        &self,
        key: &str,
        message: impl Into<Message>,
        hint: impl Into<Message>,
    ) -> Diagnostic {
        Diagnostic::at(&self.place(key), message, hint)
    }

    /// The place of a key, or of the table if the key is left out.
    pub fn place(&self, key: &str) -> Node {
        self.node.get(key).unwrap_or(self.node).key()
    }

    pub fn text_of(&self, node: &'a Node) -> Option<&'a str> {
        let text = node.scalar();
        if text.is_none() {
            self.problems.add(
                node,
                format!("{} needs text here", self.title),
                "Write one value, in double quotes.",
            );
        }
        text
    }

    pub fn text(&self, key: &'static str) -> Option<&'a str> {
        self.text_of(self.get(key)?)
    }

    pub fn flag(&self, key: &'static str, default: bool) -> bool {
        match self.get(key) {
            None => default,
            Some(Node { value: Value::Flag(flag), .. }) => *flag,
            Some(node) => {
                self.problems.add(
                    node,
                    format!("`{key}` must be true or false"),
                    "Write it without quotes.",
                );
                default
            }
        }
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<usize>) -> Option<usize> {
        let node = self.get(key)?;
        let number = if let Value::Bare(text) = &node.value { text.parse().ok() } else { None };
        let number = number.filter(|number| range.contains(number));
        if number.is_none() {
            let (least, most) = (range.start(), grouped(range.end()));
            let message = format!("`{key}` must be a whole number from {least} to {most}");
            let problem =
                Diagnostic::at(node, message, "Write it without quotes or decimals.").about(key);
            self.problems.push(
                problem
                    .form_message(format!("this must be a whole number from {least} to {most}"))
                    .form_hint(""),
            );
        }
        number
    }

    /// A length of time, in milliseconds.
    pub fn duration(&self, key: &'static str) -> Option<u64> {
        let text = self.text(key)?;
        let length = crate::data::duration::parse(text);
        if length.is_none() {
            let message = format!("{} is no length of time", quoted(text));
            let problem = self.fault(
                key,
                message,
                "Write it as in \"5m30s\", with d, h, m, s and ms, up to 366d.",
            );
            self.problems.push(
                problem
                    .about(key)
                    .form_hint("Type it as in 5m30s, with d, h, m, s and ms, up to 366d."),
            );
        }
        length
    }

    pub fn optional_choice<T: Copy>(&self, key: &'static str, choices: Choices<T>) -> Option<T> {
        let node = self.get(key)?;
        let text = node.scalar().unwrap_or_default();
        let chosen = choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1);
        if chosen.is_none() {
            let all: Vec<String> =
                choices.iter().map(|choice| format!("\"{}\"", choice.0)).collect();
            let hint = format!("Use one of {}.", all.join(", "));
            let problem = Diagnostic::at(node, format!("`{key}` cannot be {}", quoted(text)), hint)
                .about(key);
            let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
            self.problems.push(
                problem
                    .form_message(format!("this cannot be {}", quoted(text)))
                    .form_hint(format!("Use one of {}.", names.join(", "))),
            );
        }
        chosen
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: Choices<T>) -> T {
        self.optional_choice(key, choices).unwrap_or(choices[0].1)
    }

    /// The items of a list, which may be left out.
    pub fn items(&self, key: &'static str) -> &'a [Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// A list of names, each with its place. A repeated name is reported.
    pub fn names(&self, key: &'static str) -> Vec<(&'a str, &'a Node)> {
        let mut names = indexmap::IndexMap::new();
        for node in self.items(key) {
            if let Some(name) = self.text_of(node)
                && names.insert(name, node).is_some()
            {
                self.problems.add(
                    node,
                    format!("`{key}` lists {name} twice"),
                    "Remove one of them.",
                );
            }
        }
        names.into_iter().collect()
    }

    /// The entries of a table under `key`.
    pub fn entries(&self, key: &'static str) -> &'a [(String, Node)] {
        let table =
            self.get(key).and_then(|node| Section::new(format!("`{key}`"), node, self.problems));
        table.map_or(&[], |table| table.node.entries())
    }

    /// Reports the keys that nothing asked for.
    pub fn finish(self) {
        let mut known = self.asked.into_inner();
        known.sort_unstable();
        known.dedup();
        for (key, node) in
            self.node.entries().iter().filter(|entry| !known.contains(&entry.0.as_str()))
        {
            let hint = match nearest(key, known.iter().copied()) {
                Some(near) => format!("Did you mean `{near}`?"),
                None => format!("The keys here are {}.", known.join(", ")),
            };
            self.problems.add(
                &node.key(),
                format!("{} has an unknown key {}", self.title, quoted(key)),
                hint,
            );
        }
    }
}
