//! Reads `filter`, `where` and `set`: tables from field names to values.
//!
//! ```toml
//! filter = { PLANT = ["P1", { from = "P5", to = "P9" }, { not = "P7" }] }
//! ```

use std::rc::Rc;

use super::{Diagnostic, Node, Problems, Section, Value};
use crate::data::{Condition, Field, Interval, Selection, Unfit, is_reject};

/// Each entry with the position of the field that it names.
fn columns<'a>(table: &Section<'a>, fields: &[Rc<Field>], owner: &str) -> Vec<(usize, &'a Node)> {
    let column = |(name, node): &'a (String, Node)| {
        Some((table.problems.column(&node.key(), name, fields, owner)?, node))
    };
    table.node.entries().iter().filter_map(column).collect()
}

fn report_unfit(problems: &Problems, node: &Node, field: &Field, text: &str, cause: Unfit) {
    problems.add(
        node,
        cause.describe(text),
        format!("Give a value of {}, which is {}.", field.name, field.kind),
    );
}

/// `read` turns a text into the cells that it stands for: one, as a rule.
pub fn read_selection(
    node: &Node,
    fields: &[Rc<Field>],
    owner: &str,
    problems: &Problems,
    read: impl Fn(&Field, &str) -> Result<Vec<i64>, Unfit>,
) -> Selection {
    let Some(table) = Section::new("a selection", node, problems) else {
        return Selection::default();
    };
    let mut conditions = Vec::new();
    for (column, node) in columns(&table, fields, owner) {
        let field = &fields[column];
        let values = |node: &Node| {
            let text = table.text_of(node)?;
            read(field, text).map_err(|cause| report_unfit(problems, node, field, text, cause)).ok()
        };
        let intervals = |node: &Node| -> Vec<Interval> {
            let (Value::Table(_), Some(range)) = (&node.value, node.get("from").or(node.get("to")))
            else {
                return values(node).into_iter().flatten().map(Interval::single).collect();
            };
            let Some(ends) = Section::new("a range", node, problems) else { return Vec::new() };
            // A value that its field cannot hold has no place in the order.
            let end = |node: &Node| {
                let value = values(node)?.first().copied()?;
                if let (true, Some(text)) = (is_reject(value), node.scalar())
                    && let Err(cause) = field.parse(text)
                {
                    report_unfit(problems, node, field, text, cause);
                }
                Some(value)
            };
            let [low, high] = ["from", "to"].map(|key| ends.get(key).and_then(end));
            ends.finish();
            if low.zip(high).is_some_and(|(low, high)| field.compare(low, high).is_gt()) {
                let hint = "Swap `from` and `to`. Text is compared character by character, so 10 comes before 9.";
                let problem = Diagnostic::at(
                    range,
                    format!("this range of {} ends before it starts", field.name),
                    hint,
                );
                problems
                    .push(problem.form_hint(
                        "Swap its two ends. Text is compared character by character, so 10 comes before 9.",
                    ));
            }
            vec![Interval { low, high }]
        };
        let mut condition =
            Condition { column, field: field.clone(), included: Vec::new(), excluded: Vec::new() };
        for item in node.items() {
            match item.entries() {
                [(key, excluded)] if key == "not" => {
                    condition.excluded.extend(excluded.items().iter().flat_map(intervals))
                }
                _ => condition.included.extend(intervals(item)),
            }
        }
        if node.items().is_empty() {
            problems.add(
                node,
                format!("no value is given for {}", field.name),
                "List a value, or leave the field out.",
            );
        }
        conditions.push(condition);
    }
    Selection { conditions }
}

/// The new value for each column that a `set` names.
pub fn read_assignments(
    node: &Node,
    fields: &[Rc<Field>],
    owner: &str,
    problems: &Problems,
) -> Vec<(usize, i64)> {
    let Some(table) = Section::new("`set`", node, problems) else { return Vec::new() };
    let assignment = |(column, node): (usize, &Node)| {
        let (field, text) = (&fields[column], table.text_of(node)?);
        Some((
            column,
            field
                .parse(text)
                .map_err(|cause| report_unfit(problems, node, field, text, cause))
                .ok()?,
        ))
    };
    columns(&table, fields, owner).into_iter().filter_map(assignment).collect()
}
