//! Edits a selection, such as a `filter` or a `where`, as a line for each value or range.

use std::cell::RefCell;
use std::rc::Rc;

use stagelab::message::Message;
use stagelab::model::format::Choices;
use stagelab::model::format::selection::{FROM, NOT, TO};
use stagelab::model::{Node, Value};
use stagelab::{choices, message};
use yew::prelude::*;

use super::inputs::{self, select, text};
use crate::widgets::Icon;

const COMPARISONS: Choices<ConditionOperator> = choices![
    "is" => ConditionOperator { excludes: false, is_range: false }, ConditionIs;
    "not" => ConditionOperator { excludes: true, is_range: false }, ConditionIsNot;
    "in" => ConditionOperator { excludes: false, is_range: true }, ConditionIsBetween;
    "out" => ConditionOperator { excludes: true, is_range: true }, ConditionIsNotBetween;
];

#[derive(Clone, Copy, Default, PartialEq)]
struct ConditionOperator {
    excludes: bool,
    is_range: bool,
}

#[derive(Clone, Default, PartialEq)]
struct ConditionLine {
    field: String,
    comparison: ConditionOperator,
    /// The one value, or the start of a range.
    low: String,
    high: String,
}

impl ConditionLine {
    fn to_node(&self) -> Node {
        let mut value = Node::from(self.low.as_str());
        if self.comparison.is_range {
            // A blank end is open, but a range needs one end at least.
            value = Node::empty_table();
            if !self.low.is_empty() || self.high.is_empty() {
                FROM.set(&mut value, self.low.as_str());
            }
            if !self.high.is_empty() {
                TO.set(&mut value, self.high.as_str());
            }
        }
        if self.comparison.excludes { Node::table([(NOT.name, value)]) } else { value }
    }
}

fn lines_of(selection: &Node) -> Vec<ConditionLine> {
    let mut lines = Vec::new();
    for (field, conditions) in selection.entries() {
        for condition in conditions.items() {
            let excluded = NOT.get(condition);
            for value in excluded.unwrap_or(condition).items() {
                let is_range = matches!(value.value, Value::Table(_));
                lines.push(ConditionLine {
                    field: field.clone(),
                    comparison: ConditionOperator { excludes: excluded.is_some(), is_range },
                    low: value.scalar().unwrap_or(FROM.of(value)).into(),
                    high: TO.of(value).into(),
                });
            }
        }
    }
    lines
}

/// Without lines there is no selection, and its key is left out.
fn selection_of(lines: &[ConditionLine]) -> Option<Node> {
    let mut selection = Node::empty_table();
    for field in lines.iter().map(|line| &line.field) {
        let of_field = lines.iter().filter(|line| line.field == *field);
        let mut items: Vec<Node> = of_field.map(ConditionLine::to_node).collect();
        selection.set(&[field], if items.len() == 1 { items.remove(0) } else { Node::list(items) });
    }
    (!lines.is_empty()).then_some(selection)
}

/// The lines as they were typed. A selection groups its lines by field and drops what a comparison
/// does not use, so reading them back from it would disturb the typing.
#[derive(Clone)]
struct TypedLines {
    lines: Rc<RefCell<Vec<ConditionLine>>>,
    redraw: UseForceUpdateHandle,
    onchange: Callback<Option<Node>>,
}

impl TypedLines {
    fn change(&self, change: impl FnOnce(&mut Vec<ConditionLine>)) {
        change(&mut self.lines.borrow_mut());
        let selection = selection_of(&self.lines.borrow());
        self.onchange.emit(selection);
        self.redraw.force_update();
    }

    fn on_input(&self, at: usize, edit: fn(&mut ConditionLine, String)) -> Callback<String> {
        let typed = self.clone();
        Callback::from(move |text| typed.change(|lines| edit(&mut lines[at], text)))
    }

    fn line(&self, at: usize, line: &ConditionLine, fields: &[(String, Message)]) -> Html {
        let set_field = self.on_input(at, |line, field| line.field = field);
        let set_comparison = self.on_input(at, |line, keyword| {
            line.comparison = COMPARISONS.parse(&keyword).unwrap_or_default();
        });
        let set_low = self.on_input(at, |line, low| line.low = low);
        let set_high = self.on_input(at, |line, high| line.high = high);
        let typed = self.clone();
        let remove = Callback::from(move |_| typed.change(|lines| drop(lines.remove(at))));

        let comparisons = COMPARISONS.options();
        let comparison = COMPARISONS.name_of(line.comparison);
        let is_range = line.comparison.is_range;
        let low_placeholder = if is_range {
            message!(ConditionFromPlaceholder)
        } else {
            message!(FormBlankPlaceholder)
        };
        let high_placeholder = message!(ConditionToPlaceholder);
        html! {
            <div class="line">
                { select(message!(ConditionField), fields, &line.field, set_field) }
                { select(message!(ConditionComparison), &comparisons, comparison, set_comparison) }
                { text(message!(ConditionValue), &line.low, low_placeholder, set_low) }
                if is_range {
                    { text(message!(ConditionUpperValue), &line.high, high_placeholder, set_high) }
                }
                { Icon::Cross.button(message!(ConditionRemove), remove) }
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ConditionsProps {
    pub fields: Vec<String>,
    pub selection: Option<Node>,
    /// The value that a new condition starts with.
    #[prop_or_default]
    pub example: String,
    pub onchange: Callback<Option<Node>>,
}

#[component]
pub fn Conditions(props: &ConditionsProps) -> Html {
    let lines = use_mut_ref(Vec::new);
    let redraw = use_force_update();
    let typed = TypedLines { lines, redraw, onchange: props.onchange.clone() };
    // The typed lines last for as long as the selection is the one that they make.
    use_memo(props.selection.clone(), |selection| {
        if selection_of(&typed.lines.borrow()) != *selection {
            typed.lines.replace(selection.as_ref().map(lines_of).unwrap_or_default());
        }
    });

    let fields: Vec<_> =
        props.fields.iter().map(|field| (field.clone(), Message::verbatim(field))).collect();
    let lines = typed.lines.borrow().clone();
    let lines = lines.iter().enumerate().map(|(at, line)| typed.line(at, line, &fields)).collect();
    let new_line = ConditionLine {
        field: props.fields.first().cloned().unwrap_or_default(),
        low: props.example.clone(),
        ..ConditionLine::default()
    };
    let add = Callback::from(move |_| typed.change(|lines| lines.push(new_line.clone())));
    inputs::lines(lines, message!(ConditionAdd), add)
}
