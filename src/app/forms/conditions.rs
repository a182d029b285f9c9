//! A filter or a `where`, as a line for each value or range.

use stagelab::model::{Node, Value};
use yew::prelude::*;

use super::inputs::{pairs, same, select, text};
use crate::widgets::Icon;

const OPERATORS: [(&str, &str); 4] =
    [("is", "is"), ("not", "is not"), ("in", "is between"), ("out", "is not between")];

#[derive(Clone, Default, PartialEq)]
struct Line {
    field: String,
    excludes: bool,
    is_range: bool,
    low: String,
    high: String,
}

fn read(selection: &Node) -> Vec<Line> {
    let text = |node: Option<&Node>| node.and_then(Node::scalar).unwrap_or_default().to_owned();
    let mut lines = Vec::new();
    for (field, node) in selection.entries() {
        for item in node.items() {
            lines.extend(item.get("not").unwrap_or(item).items().iter().map(|value| Line {
                field: field.clone(),
                excludes: item.get("not").is_some(),
                is_range: matches!(value.value, Value::Table(_)),
                low: text(value.get("from").or(Some(value))),
                high: text(value.get("to")),
            }));
        }
    }
    lines
}

fn write(lines: &[Line]) -> Node {
    let item = |line: &Line| {
        let ends = [("from", &line.low), ("to", &line.high)]
            .into_iter()
            .filter(|end| !end.1.is_empty() || (end.0 == "from" && line.high.is_empty()));
        let value = if line.is_range {
            Node::table(ends.map(|(key, text)| (key, text.as_str().into())))
        } else {
            line.low.as_str().into()
        };
        if line.excludes { Node::table([("not", value)]) } else { value }
    };
    let mut selection = Node::table::<String>([]);
    for field in lines.iter().map(|line| &line.field) {
        let mut items: Vec<Node> =
            lines.iter().filter(|line| line.field == *field).map(item).collect();
        selection.set(&[field], if items.len() == 1 { items.remove(0) } else { Node::list(items) });
    }
    selection
}

fn selection_of(lines: &[Line]) -> Option<Node> {
    (!lines.is_empty()).then(|| write(lines))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub fields: Vec<String>,
    pub selection: Option<Node>,
    /// The value that a new condition starts with.
    #[prop_or_default]
    pub example: String,
    pub onchange: Callback<Option<Node>>,
}

#[component]
pub fn Conditions(Props { fields, selection, example, onchange }: &Props) -> Html {
    // A selection groups its lines by field and drops what a comparison does not use, which would disturb typing.
    // So the lines are kept as they were typed, for as long as the selection is the one that they make.
    let typed = use_mut_ref(Vec::<Line>::new);
    let redraw = use_force_update();
    use_memo(selection.clone(), |selection| {
        if selection_of(&typed.borrow()) != *selection {
            typed.replace(selection.as_ref().map(read).unwrap_or_default());
        }
    });
    let lines = typed.borrow().clone();
    let update = {
        let onchange = onchange.clone();
        move |change: &dyn Fn(&mut Vec<Line>)| {
            change(&mut typed.borrow_mut());
            let selection = selection_of(&typed.borrow());
            onchange.emit(selection);
            redraw.force_update();
        }
    };
    let line = |(at, line): (usize, &Line)| {
        let editing = |edit: fn(&mut Line, &str)| {
            let update = update.clone();
            Callback::from(move |text: String| update(&|lines| edit(&mut lines[at], &text)))
        };
        let (operator, update) = (
            OPERATORS[usize::from(line.excludes) + 2 * usize::from(line.is_range)].0,
            update.clone(),
        );
        let choose_operator = editing(|line, operator| {
            (line.excludes, line.is_range) =
                (matches!(operator, "not" | "out"), matches!(operator, "in" | "out"))
        });
        html! {
            <div class="line">
                { select("Field", &same(fields), &line.field, editing(|line, field| line.field = field.into())) }
                { select("Comparison", &pairs(&OPERATORS), operator, choose_operator) }
                { text("Value", &line.low, if line.is_range { "from" } else { "(blank)" }, editing(|line, low| line.low = low.into())) }
                if line.is_range {
                    { text("Upper value", &line.high, "to", editing(|line, high| line.high = high.into())) }
                }
                { Icon::Cross.button("Remove this condition", Callback::from(move |_| update(&|lines| drop(lines.remove(at))))) }
            </div>
        }
    };
    let (added, adding) = (
        Line {
            field: fields.first().cloned().unwrap_or_default(),
            low: example.clone(),
            ..Line::default()
        },
        update.clone(),
    );
    html! {
        <div class="lines">
            { for lines.iter().enumerate().map(line) }
            <button
                type="button"
                class="link"
                onclick={move |_| adding(&|lines| lines.push(added.clone()))}
            >
                { Icon::Plus.html() }
                { "Add a condition" }
            </button>
        </div>
    }
}
