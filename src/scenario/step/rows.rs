//! Where a step's rows come from: its `rows`, or a `file` with the keys that say how to read it.

use std::rc::Rc;

use super::parsed::ParsedStep;
use super::reader::StepReader;
use crate::data::Field;
use crate::files::{FileOptions, InlineSource, InlineTable, SettingKey, SettingValue, find_field};
use crate::message;
use crate::message::Message;
use crate::model::{Diagnostic, Node, Object, Problems, Section};
use crate::scenario::format::file::{DECIMAL, HEADER, HEADER_LINES, MULTILINE};

/// So many malformed lines of one `rows` are reported.
const REPORTED_LINES: usize = 20;

/// A step's `rows`, matched with the fields of the step's subject.
pub(super) struct StepRows {
    pub table: InlineTable,
    /// For each column of the table, the position of its field.
    pub columns: Vec<usize>,
}

impl StepRows {
    pub fn read(
        reader: &StepReader,
        step: &ParsedStep,
        node: &Node,
        fields: &[Rc<Field>],
    ) -> Option<StepRows> {
        let problems = reader.problems;
        let Some(text) = node.scalar() else {
            problems.add(node, message!(StepRowsAreNoText), message!(StepRowsAreNoTextHint));
            return None;
        };
        let table = InlineTable::parse(text);
        for (line, problem) in table.problems.iter().take(REPORTED_LINES) {
            report_line(problems, node, *line, problem.message.clone(), problem.hint.clone());
        }

        let report = |message, hint| report_line(problems, node, table.header_line, message, hint);
        let mut columns = Vec::new();
        for heading in &table.header {
            match find_field(fields, heading) {
                Some(column) if columns.contains(&column) => {
                    let hint = message!(StepRowsRepeatHeadingHint);
                    report(message!(StepRowsRepeatHeading { heading }), hint);
                }
                Some(column) => columns.push(column),
                // A field with a mistake in its definition has been reported there.
                None if reader.model().is_unsound(heading) => {}
                None => {
                    let names = fields.iter().map(|field| field.name.as_str());
                    let message =
                        message!(StepRowsHaveUnknownColumn { owner: step.subject, heading });
                    report(message, Problems::suggest(heading, names));
                }
            }
        }
        let is_sound = table.problems.is_empty() && columns.len() == table.header.len();
        is_sound.then_some(StepRows { table, columns })
    }

    /// `fields` begins with the fields that the header was matched against.
    pub fn into_source(self, fields: &[Rc<Field>]) -> InlineSource {
        let column_of = |field: usize| self.columns.iter().position(|&matched| matched == field);
        let columns = (0..fields.len()).map(column_of).collect();
        InlineSource::new(self.table, fields.to_vec(), columns)
    }
}

/// Reports a problem on one line of a `rows` text.
pub(super) fn report_line(
    problems: &Problems,
    rows: &Node,
    line: usize,
    message: Message,
    hint: Message,
) {
    problems.push(Diagnostic::at(rows, message, hint).with_line(Some(line)).form_line(line));
}

/// The fields that loaded rows can have. RECORDMODE is among them only if the object lists it.
pub(super) fn delivered_fields(object: &Object) -> &[Rc<Field>] {
    if object.carries_mode() { &object.fields } else { object.own_fields() }
}

/// Reads the keys of a step that say how to read its file.
pub fn file_options(step: &Section) -> FileOptions {
    let mut options = FileOptions::default();
    for setting in SettingKey::ALL {
        if let Some(value) = written_value(step, setting)
            && let Err(hint) = options.set(setting, &value)
        {
            let key = setting.name();
            let message = message!(FileKeyCannotBe { key, value: value.to_string() });
            step.problems.add(&step.place(key), message, hint);
        }
    }
    options
}

fn written_value(step: &Section, setting: SettingKey) -> Option<SettingValue> {
    use SettingKey::*;
    let text = || step.text_of(step.get(setting.name())?).map(SettingValue::from);
    match setting {
        Header => HEADER.given(step).map(SettingValue::Flag),
        Multiline => MULTILINE.given(step).map(SettingValue::Flag),
        HeaderLines => HEADER_LINES.given(step).map(SettingValue::Number),
        Decimal => {
            let mut marks = Vec::new();
            for (heading, mark) in DECIMAL.node(step)?.entries() {
                marks.push((heading.clone(), mark.scalar().unwrap_or_default().into()));
            }
            if marks.is_empty() { text() } else { Some(SettingValue::Table(marks)) }
        }
        Sheet | Encoding | Separator | TotalLines | DateFormat | Amounts => text(),
    }
}

impl From<&SettingValue> for Node {
    fn from(value: &SettingValue) -> Node {
        match value {
            SettingValue::Text(text) => text.as_str().into(),
            SettingValue::Flag(flag) => (*flag).into(),
            SettingValue::Number(number) => (*number).into(),
            SettingValue::Table(entries) => {
                Node::table(entries.iter().map(|(key, text)| (key, text.as_str().into())))
            }
        }
    }
}
