//! A process chain as a graph: its steps from left to right, coloured by how they ended in one run.
//!
//! The steps are HTML boxes, so that their text wraps and can be read out. The links between them
//! are curves in an SVG behind the boxes.

use stagelab::drawing::Badge;
use stagelab::lab::view::{ChainStepView, ChainView, EntryView, LinkCondition};
use stagelab::message;
use yew::prelude::*;

use crate::widgets::{glyph, tone_class};

const BOX_WIDTH: usize = 136;
const BOX_HEIGHT: usize = 58;
const COLUMN_WIDTH: usize = BOX_WIDTH + 44;
const ROW_HEIGHT: usize = BOX_HEIGHT + 22;
/// Room for the boxes' outlines.
const PADDING: usize = 4;
/// The chain's start is a dot, to the left of the first column.
const START_RIGHT: usize = 18;
const START_MIDDLE: usize = PADDING + BOX_HEIGHT / 2;
const FIRST_COLUMN_LEFT: usize = 60;

/// Where a step stands in the grid of boxes.
#[derive(Clone, Copy, PartialEq)]
struct GridPosition {
    column: usize,
    row: usize,
}

impl GridPosition {
    fn left(self) -> usize {
        FIRST_COLUMN_LEFT + self.column * COLUMN_WIDTH
    }

    fn right(self) -> usize {
        self.left() + BOX_WIDTH
    }

    fn top(self) -> usize {
        PADDING + self.row * ROW_HEIGHT
    }

    fn middle(self) -> usize {
        self.top() + BOX_HEIGHT / 2
    }
}

/// Links lead only from earlier steps, so one pass places all. A step stands one column right of
/// its last predecessor, in the first free row from its highest predecessor down.
fn lay_out(steps: &[ChainStepView]) -> Vec<GridPosition> {
    let mut positions: Vec<GridPosition> = Vec::new();
    for step in steps {
        let predecessors = step.links.iter().filter_map(|(from, _)| positions.get((*from)?));
        let mut position = GridPosition {
            column: predecessors.clone().map(|before| before.column + 1).max().unwrap_or(0),
            row: predecessors.map(|before| before.row).min().unwrap_or(0),
        };
        while positions.contains(&position) {
            position.row += 1;
        }
        positions.push(position);
    }
    positions
}

pub fn graph(chain: &ChainView, entries: &[EntryView]) -> Html {
    let positions = lay_out(&chain.steps);
    let mut links = Vec::new();
    let mut boxes = Vec::new();
    let mut width = 0;
    let mut height = 0;
    for (index, (step, &position)) in chain.steps.iter().zip(&positions).enumerate() {
        for &(from, condition) in &step.links {
            links.push(link(from.map(|from| positions[from]), position, condition));
        }
        let last_try = entries.iter().rfind(|entry| entry.step == Some(index));
        boxes.push(step_box(step, position, last_try));
        width = width.max(position.right() + PADDING);
        height = height.max(position.top() + BOX_HEIGHT + PADDING);
    }
    html! {
        <div class="graph">
            <div style={format!("width:{width}px;height:{height}px")}>
                <svg width={width.to_string()} height={height.to_string()} aria-hidden="true">
                    { links }
                    <circle cx="10" cy={START_MIDDLE.to_string()} r="8" />
                </svg>
                <ol aria-label={message!(ChainGraphLabel { chain: &chain.name })}>{ boxes }</ol>
            </div>
        </div>
    }
}

/// Without `from`, the link leads from the chain's start.
fn link(from: Option<GridPosition>, to: GridPosition, condition: LinkCondition) -> Html {
    let x1 = from.map_or(START_RIGHT, GridPosition::right);
    let y1 = from.map_or(START_MIDDLE, GridPosition::middle);
    let x2 = to.left();
    let y2 = to.middle();
    let curve = format!("M{x1} {y1}C{} {y1} {} {y2} {x2} {y2}", x1 + 30, x2 - 40);
    let line_style = match condition {
        LinkCondition::OnError => Some("failing"),
        LinkCondition::Always => Some("dashed"),
        LinkCondition::OnSuccess | LinkCondition::If(_) | LinkCondition::Else => None,
    };
    html! {
        <>
            <path class={classes!("edge", line_style)} d={curve} />
            <text x={(x2 - 5).to_string()} y={(y2 - 6).to_string()}>{ condition.label() }</text>
        </>
    }
}

fn step_box(step: &ChainStepView, position: GridPosition, entry: Option<&EntryView>) -> Html {
    let badge = entry.map(|entry| Badge::of_result(entry.result));
    let left = position.left();
    let top = position.top();
    let style = format!("left:{left}px;top:{top}px;width:{BOX_WIDTH}px;height:{BOX_HEIGHT}px");
    let collector = step.collector.as_ref().map(|collector| format!("{collector} · "));
    html! {
        <li class={classes!(badge.as_ref().map(|badge| tone_class(badge.tone)))} {style}>
            <span class="eyebrow">{ collector }{ &step.title }</span>
            <b>{ &step.subject }</b>
            if let Some(name) = &step.name { <small title={name.clone()}>{ name }</small> }
            if let Some(Badge { glyph: sign, label, .. }) = badge {
                <span class="mark" role="img" aria-label={label.clone()} title={label}>
                    { glyph(sign) }
                </span>
            }
        </li>
    }
}
