//! Reads a key as its description says.
//!
//! | Method | Reads from | A key that is left out or faulty gives |
//! |---|---|---|
//! | `given` | a [`Section`], which gets the problems | `None` |
//! | `read` | a [`Section`], which gets the problems | the default |
//! | `of` | any table, such as a form's draft | the default |

use indexmap::IndexMap;

use super::choices::{Choices, Keyword};
use super::description::{Description, FixedDefault, KeyTable, Need, ValueShape};
use super::draft::FormDraft;
use super::key::{
    ChoiceKey, DurationKey, FlagKey, NamesKey, NodeKey, NumberKey, ReadAsDuration, ReadAsFlag,
    ReadAsNumber, TextKey,
};
use crate::data::duration;
use crate::message;
use crate::message::Message;
use crate::model::node::{Node, Value};
use crate::model::{Diagnostic, Section};

impl KeyTable {
    /// Checks each key that has not been read yet, as far as its description alone can tell. It is
    /// for a reader that gives up early, so that the user still sees all problems at once.
    pub fn check_each_alone(&self, section: &Section) {
        for key in self.keys().filter(|key| !section.has_asked_for(key.name)) {
            match key.shape {
                ValueShape::Flag => {
                    _ = FlagKey { description: *key, kind: ReadAsFlag }.given(section)
                }
                ValueShape::Number { .. } => {
                    NumberKey { description: *key, kind: ReadAsNumber }.given(section);
                }
                ValueShape::Duration => {
                    DurationKey { description: *key, kind: ReadAsDuration }.given(section);
                }
                ValueShape::Choice(keywords) => _ = key.given_keyword(section, keywords),
                ValueShape::Names(_) => _ = key.given_names(section),
                _ => _ = key.node(section),
            }
        }
    }
}

impl Description {
    /// The key's value, as it is written. A required key is reported if it is missing.
    pub fn node<'a>(&self, section: &Section<'a>) -> Option<&'a Node> {
        let node = section.get(self.name);
        if let (None, Need::Required(example)) = (node, self.need) {
            let problem = self.missing(section, example);
            self.report_at_control(
                section,
                problem,
                message!(ControlCannotBeEmpty),
                Message::default(),
            );
        }
        node
    }

    /// The problem that the key is left out. `example` is a TOML value for the hint.
    pub fn missing(&self, section: &Section, example: &str) -> Diagnostic {
        Diagnostic::at(
            &section.node.key(),
            message!(TableHasNoKey { table: &section.title, key: self.name }),
            message!(HintAddKey { key: self.name, example }),
        )
    }

    /// The place of the key, or of its table if the key is left out.
    pub fn place(&self, section: &Section) -> Node {
        section.place(self.name)
    }

    /// A problem with the key's value, yet to be reported.
    pub fn fault(&self, section: &Section, message: Message, hint: Message) -> Diagnostic {
        Diagnostic::at(&self.place(section), message, hint)
    }

    /// Reports a problem with the key's value.
    pub fn report(&self, section: &Section, message: Message, hint: Message) {
        section.problems.push(self.fault(section, message, hint));
    }

    /// Reports a problem, with other words for the key's control in a form.
    fn report_at_control(
        &self,
        section: &Section,
        problem: Diagnostic,
        message: Message,
        hint: Message,
    ) {
        section.problems.push(problem.about(self.name).form_message(message).form_hint(hint));
    }

    /// The first of the written value and the default that `parse` can take.
    fn parsed_or_default<T>(&self, table: &Node, parse: impl Fn(&Node) -> Option<T>) -> Option<T> {
        let written = self.get(table).and_then(&parse);
        written.or_else(|| parse(&self.default_in(&FormDraft::alone(table))?))
    }

    /// The position of the written keyword.
    fn given_keyword(&self, section: &Section, keywords: &[Keyword]) -> Option<usize> {
        let node = self.node(section)?;
        let position = position_of(keywords, node);
        if position.is_none() {
            let value = node.scalar().unwrap_or_default();
            let names: Vec<&str> = keywords.iter().map(|keyword| keyword.name).collect();
            let in_quotes = format!("\"{}\"", names.join("\", \""));
            let problem = Diagnostic::at(
                node,
                message!(KeyCannotBe { key: self.name, value }),
                message!(HintUseOneOf { keywords: in_quotes }),
            );
            let hint = message!(HintUseOneOf { keywords: names.join(", ") });
            self.report_at_control(section, problem, message!(ControlCannotBe { value }), hint);
        }
        position
    }

    fn given_names<'a>(&self, section: &Section<'a>) -> Vec<(&'a str, &'a Node)> {
        let mut names = IndexMap::new();
        for node in self.node(section).map_or(&[][..], Node::items) {
            if let Some(name) = section.text_of(node)
                && names.insert(name, node).is_some()
            {
                let message = message!(KeyListsNameTwice { key: self.name, name });
                section.problems.add(node, message, message!(HintRemoveOneOfThem));
            }
        }
        names.into_iter().collect()
    }

    fn keyword_or_default(&self, table: &Node, keywords: &[Keyword]) -> usize {
        self.parsed_or_default(table, |node| position_of(keywords, node)).unwrap_or(0)
    }
}

fn position_of(keywords: &[Keyword], node: &Node) -> Option<usize> {
    keywords.iter().position(|keyword| Some(keyword.name) == node.scalar())
}

impl FlagKey {
    fn parse(node: &Node) -> Option<bool> {
        if let Value::Flag(flag) = node.value { Some(flag) } else { None }
    }

    pub fn given(&self, section: &Section) -> Option<bool> {
        let node = self.node(section)?;
        let flag = FlagKey::parse(node);
        if flag.is_none() {
            let message = message!(KeyMustBeFlag { key: self.name });
            section.problems.add(node, message, message!(HintWriteWithoutQuotes));
        }
        flag
    }

    pub fn read(&self, section: &Section) -> bool {
        self.given(section).unwrap_or_else(|| self.of(section.node))
    }

    pub fn of(&self, table: &Node) -> bool {
        self.parsed_or_default(table, FlagKey::parse).unwrap_or(false)
    }
}

impl NumberKey {
    pub fn range(&self) -> std::ops::RangeInclusive<usize> {
        let ValueShape::Number { least, most } = self.shape else {
            unreachable!("a number key has the shape of a number")
        };
        least..=most
    }

    fn parse(&self, node: &Node) -> Option<usize> {
        let Value::Bare(digits) = &node.value else { return None };
        digits.parse().ok().filter(|number| self.range().contains(number))
    }

    pub fn given(&self, section: &Section) -> Option<usize> {
        let node = self.node(section)?;
        let number = self.parse(node);
        if number.is_none() {
            let (least, most) = self.range().into_inner();
            let problem = Diagnostic::at(
                node,
                message!(KeyMustBeNumber { key: self.name, least, most }),
                message!(HintWriteWholeNumber),
            );
            let in_form = message!(ControlMustBeNumber { least, most });
            self.report_at_control(section, problem, in_form, Message::default());
        }
        number
    }

    pub fn read(&self, section: &Section) -> usize {
        self.given(section).unwrap_or_else(|| self.of(section.node))
    }

    /// Without a default, a number is the least that it can be.
    pub fn of(&self, table: &Node) -> usize {
        self.parsed_or_default(table, |node| self.parse(node)).unwrap_or(*self.range().start())
    }

    /// The same key with a limit that only the reader knows, such as the number of steps.
    pub fn up_to(mut self, most: usize) -> NumberKey {
        self.description.shape = ValueShape::Number { least: *self.range().start(), most };
        self
    }
}

/// Lengths of time are in milliseconds.
impl DurationKey {
    pub fn given(&self, section: &Section) -> Option<u64> {
        let text = section.text_of(self.node(section)?)?;
        let length = duration::parse(text);
        if length.is_none() {
            let message = message!(NoLengthOfTime { text });
            let problem = self.fault(section, message.clone(), message!(HintWriteDuration));
            self.report_at_control(section, problem, message, message!(HintTypeDuration));
        }
        length
    }

    pub fn read(&self, section: &Section) -> u64 {
        self.given(section).unwrap_or_else(|| self.of(section.node))
    }

    pub fn of(&self, table: &Node) -> u64 {
        self.parsed_or_default(table, |node| duration::parse(node.scalar()?)).unwrap_or(0)
    }
}

impl<T: Copy> ChoiceKey<T> {
    pub fn given(&self, section: &Section) -> Option<T> {
        Some(self.kind.values[self.given_keyword(section, self.kind.keywords)?])
    }

    pub fn read(&self, section: &Section) -> T {
        self.given(section).unwrap_or_else(|| self.of(section.node))
    }

    pub fn of(&self, table: &Node) -> T {
        self.kind.values[self.keyword_or_default(table, self.kind.keywords)]
    }

    pub fn choices(&self) -> Choices<T> {
        self.kind
    }
}

impl TextKey {
    /// The text, with its place.
    pub fn located<'a>(&self, section: &Section<'a>) -> Option<(&'a str, &'a Node)> {
        let node = self.node(section)?;
        Some((section.text_of(node)?, node))
    }

    pub fn given<'a>(&self, section: &Section<'a>) -> Option<&'a str> {
        section.text_of(self.node(section)?)
    }

    pub fn read<'a>(&self, section: &Section<'a>) -> &'a str {
        self.given(section).unwrap_or(self.default_text())
    }

    pub fn of<'a>(&self, table: &'a Node) -> &'a str {
        self.get(table).and_then(Node::scalar).unwrap_or(self.default_text())
    }

    /// Without a default, a text is empty.
    pub fn default_text(&self) -> &'static str {
        if let Some(FixedDefault::Text(text)) = self.default { text } else { "" }
    }
}

impl NamesKey {
    /// Each name with its place. A repeated name is reported.
    pub fn read<'a>(&self, section: &Section<'a>) -> Vec<(&'a str, &'a Node)> {
        self.given_names(section)
    }

    pub fn of(&self, table: &Node) -> Vec<String> {
        self.get(table).map(Node::names).unwrap_or_default()
    }
}

impl NodeKey {
    /// The items of a list, which may be left out.
    pub fn items<'a>(&self, section: &Section<'a>) -> &'a [Node] {
        self.node(section).map_or(&[], Node::items)
    }

    /// The entries of a table, which may be left out.
    pub fn entries<'a>(&self, section: &Section<'a>) -> &'a [(String, Node)] {
        let Some(node) = self.node(section) else { return &[] };
        let table = Section::of_key(self.name, node, section.problems);
        table.map_or(&[], |table| table.node.entries())
    }

    /// The items of a list in any table.
    pub fn of<'a>(&self, table: &'a Node) -> &'a [Node] {
        self.get(table).map_or(&[], Node::items)
    }
}
