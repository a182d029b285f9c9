//! A chain's steps from left to right, coloured by how they ended in one run.

use stagelab::drawing::Badge;
use stagelab::lab::view::{ChainView, EntryView, LinkCondition};
use yew::prelude::*;

use crate::widgets::{glyph, tone_class};

const WIDTH: usize = 136;
const HEIGHT: usize = 58;
const ACROSS: usize = WIDTH + 44;
const DOWN: usize = HEIGHT + 22;
/// The start's dot, and the room after it.
const MARGIN: usize = 60;

pub fn graph(chain: &ChainView, entries: &[EntryView]) -> Html {
    // Links lead only from earlier steps, so each step goes one column past the last of its own.
    let mut places: Vec<(usize, usize)> = Vec::new();
    for step in &chain.steps {
        let sources = || step.links.iter().filter_map(|link| places.get(link.0?));
        let (column, first_row) = (
            sources().map(|place| place.0 + 1).max().unwrap_or(0),
            sources().map(|place| place.1).min().unwrap_or(0),
        );
        places.push((
            column,
            (first_row..).find(|&row| !places.contains(&(column, row))).unwrap_or(0),
        ));
    }
    let corner = |at: usize| (MARGIN + places[at].0 * ACROSS, places[at].1 * DOWN + 4);
    let (width, height) = (0..places.len())
        .map(corner)
        .fold((0, 0), |most, own| (most.0.max(own.0 + WIDTH + 4), most.1.max(own.1 + HEIGHT + 4)));
    let link = |at: usize, (from, when): &(Option<usize>, LinkCondition)| {
        let (x1, y1) =
            from.map(corner).map_or((18, 4 + HEIGHT / 2), |(x, y)| (x + WIDTH, y + HEIGHT / 2));
        let (x2, y2) = (corner(at).0, corner(at).1 + HEIGHT / 2);
        let class = classes!(
            "edge",
            (*when == LinkCondition::OnError).then_some("failing"),
            (*when == LinkCondition::Always).then_some("dashed")
        );
        html! {
            <>
                <path
                    {class}
                    d={format!("M{x1} {y1}C{} {y1} {} {y2} {x2} {y2}", x1 + 30, x2 - 40)}
                />
                <text x={(x2 - 5).to_string()} y={(y2 - 6).to_string()}>
                    { when.label().to_string() }
                </text>
            </>
        }
    };
    let node = |(at, step): (usize, &stagelab::lab::view::ChainStepView)| {
        let look = entries
            .iter()
            .rfind(|entry| entry.step == Some(at))
            .map(|entry| Badge::of_result(entry.result));
        html! {
            <li
                class={classes!(look.as_ref().map(|look| tone_class(look.tone)))}
                style={format!("left:{}px;top:{}px;width:{WIDTH}px;height:{HEIGHT}px", corner(at).0, corner(at).1)}
            >
                <span class="eyebrow">
                    { step.collector.as_ref().map(|own| format!("{own} · ")) }
                    { &step.title }
                </span>
                <b>{ step.subject.to_string() }</b>
                if let Some(name) = &step.name { <small title={name.clone()}>{ name }</small> }
                if let Some(look) = look {
                    <span
                        class="mark"
                        role="img"
                        aria-label={look.label.clone()}
                        title={look.label}
                    >
                        { glyph(look.glyph) }
                    </span>
                }
            </li>
        }
    };
    html! {
        <div class="graph">
            <div style={format!("width:{width}px;height:{height}px")}>
                <svg width={width.to_string()} height={height.to_string()} aria-hidden="true">
                    { for chain.steps.iter().enumerate().flat_map(|(at, step)| step.links.iter().map(move |own| link(at, own))) }
                    <circle cx="10" cy={(4 + HEIGHT / 2).to_string()} r="8" />
                </svg>
                <ol aria-label={format!("Graph of {}", chain.name)}>
                    { for chain.steps.iter().enumerate().map(node) }
                </ol>
            </div>
        </div>
    }
}
