//! One step as a picture: the flow in columns, and below it what the step did.

use std::collections::HashMap;

use stagelab::data::words::list;
use stagelab::lab::view::layout::columns;
use stagelab::lab::view::routing::{Anchor, path, route};
use stagelab::lab::view::{Story, View};

use super::card::{Card, Shape};
use super::font::Font;
use super::palette::Theme;
use super::prose::paragraphs;
use super::svg::{Area, Svg};
use super::table::Grid;

const MARGIN: f64 = 24.0;
const GAP: f64 = 44.0;
const COLUMN_WIDTH: f64 = 222.0;
const LEAST_WIDTH: f64 = 480.0;
/// Longer lines are hard to read.
const TEXT_WIDTH: f64 = 820.0;
const SHOWN_NOTES: usize = 5;
const TEXT: Font = Font::BODY.sized(14.0);

pub fn picture(view: &View, theme: Theme) -> String {
    let mut svg = Svg::new(theme);
    let (mut flow, mut words) = (svg.layer(), svg.layer());
    let (flow_width, flow_height) = draw_flow(&mut flow, view);
    let result = view
        .story
        .as_ref()
        .and_then(|story| story.result.as_ref())
        .map(|table| Grid::of(table, false));
    let width = flow_width
        .max(LEAST_WIDTH)
        .max(result.as_ref().map_or(0.0, Grid::width).ceil() + 2.0 * MARGIN);
    let mut story = Area {
        left: MARGIN,
        top: flow_height,
        width: TEXT_WIDTH.min(width - 2.0 * MARGIN),
        height: 16.0,
    };
    let step = view.story.as_ref().map_or("Before the first step".into(), |story| {
        format!("Step {} of {}", story.step.index + 1, view.length)
    });
    let heading = if view.title.is_empty() { step } else { format!("{} · {step}", view.title) };
    words.paragraph(&mut story, (0.0, 0.0), &vec![(Font::MUTED.sized(12.0), heading.clone())]);
    view.story.iter().for_each(|own| draw_story(&mut words, &mut story, own));
    if let Some(grid) = result {
        let mut frame = Area {
            top: story.bottom() + 10.0,
            width: grid.width().max(COLUMN_WIDTH),
            height: 0.0,
            ..story
        };
        let mut table = svg.layer();
        grid.draw(&mut table, &mut frame);
        table.outline(frame, 0.0, "line", false);
        words.add_named("result", table);
        story.grow(frame.height + 10.0);
    }

    let whole = Area { left: 0.0, top: 0.0, width, height: (story.bottom() + 18.0).ceil() };
    svg.fill(whole, 0.0, "surface");
    svg.fill(Area { height: flow_height, ..whole }, 0.0, "canvas");
    svg.fill(Area { top: flow_height, height: 1.0, ..whole }, 0.0, "line");
    svg.outline(whole, 0.0, "line", false);
    svg.add_shifted((width - flow_width) / 2.0, flow);
    svg.add_named("story", words);
    let sentence = view.beat().map(|beat| beat.sentence.clone());
    let description =
        sentence.unwrap_or_else(|| list(view.objects.iter().map(|object| &object.name)));
    svg.document(width, whole.height, &heading, &description)
}

/// Returns its width and height.
fn draw_flow(svg: &mut Svg, view: &View) -> (f64, f64) {
    let (mut anchors, mut left, mut bottom) = (HashMap::new(), MARGIN, 0.0f64);
    for places in columns(view, |at| view.opens_dtp(at)) {
        let cards: Vec<Card> = places.into_iter().flat_map(|place| Card::at(view, place)).collect();
        let width = cards.iter().map(Card::width).fold(COLUMN_WIDTH, f64::max);
        let mut column = Area { left, top: MARGIN, width, height: 0.0 };
        for (at, card) in cards.iter().enumerate() {
            column.grow(match (at.checked_sub(1).map(|above| cards[above].shape), card.shape) {
                (None, _) => 0.0,
                (_, Shape::Stack { .. }) => GAP + 12.0,
                (Some(Shape::Pill { .. }), _) | (Some(Shape::Plain), Shape::Pill { .. }) => {
                    GAP / 2.0
                }
                _ => GAP,
            });
            let drawn = card.draw(
                svg,
                &mut column,
                view.beat().is_some_and(|beat| beat.subject == card.node),
            );
            let anchor = Anchor {
                left: drawn.area.left,
                right: drawn.area.right(),
                top: drawn.area.top,
                bottom: drawn.area.bottom(),
                column: (left, column.right()),
                level: matches!(card.shape, Shape::Pill { .. }).then(|| drawn.area.middle()),
            };
            anchors.extend(
                drawn
                    .tables
                    .iter()
                    .map(|(name, level)| (name.clone(), Anchor { level: Some(*level), ..anchor })),
            );
            anchors.insert(card.node.clone(), anchor);
        }
        (left, bottom) = (column.right() + GAP, bottom.max(column.bottom()));
    }
    for (lane, link) in view.links().into_iter().enumerate() {
        let (Some(from), Some(to)) = (anchors.get(&*link.from), anchors.get(&*link.to)) else {
            continue;
        };
        let points = route(from, to, lane / 2);
        let (colour, width, is_dashed) = match link.class {
            "edge active" => ("accent", 2.0, false),
            "edge failing" => ("red", 2.0, true),
            class => ("edge", 1.6, class == "edge dashed"),
        };
        let (before, end) = (points[points.len() - 2], points[points.len() - 1]);
        svg.stroke(&path(&points), colour, width, is_dashed);
        svg.arrowhead(before, end, colour);
        if let Some(label) = link.label {
            let font = Font::BODY.sized(11.0).bold().coloured("on-accent");
            let spot =
                Area { left: end.0, top: before.1.midpoint(end.1) - 3.0, width: 0.0, height: 0.0 };
            svg.chip(spot.inset(-font.width(&label) / 2.0 - 7.0, -9.0), "red", font, &label);
        }
    }
    (left - GAP + MARGIN, bottom.ceil() + MARGIN)
}

fn draw_story(svg: &mut Svg, area: &mut Area, story: &Story) {
    svg.paragraph(area, (0.0, 0.0), &vec![(TEXT.sized(16.0).bold(), story.step.title.clone())]);
    if let Some(beat) = story.beats.last() {
        area.grow(4.0);
        let colour = if story.step.failed || story.refusal.is_some() { "red" } else { "text" };
        svg.paragraph(area, (0.0, 0.0), &vec![(TEXT.coloured(colour), beat.sentence.clone())]);
        for note in beat.notes.iter().take(SHOWN_NOTES) {
            svg.paragraph(area, (0.0, 0.0), &vec![(TEXT.coloured("muted"), note.replace('`', ""))]);
        }
    }
    if !story.say.is_empty() {
        let (mut layer, mut callout) =
            (svg.layer(), Area { top: area.bottom() + 10.0, height: 2.0, ..*area });
        for paragraph in paragraphs(&story.say) {
            callout.grow(7.0);
            paragraph
                .lines(TEXT)
                .iter()
                .for_each(|line| layer.paragraph(&mut callout, (12.0, 12.0), line));
        }
        callout.grow(9.0);
        svg.fill(callout, 8.0, "accent-soft");
        svg.add(layer);
        area.grow(callout.height + 10.0);
    }
}
