//! The words below a picture's flow: the step, its latest sentence, what its author says of it, and
//! the rows that it returned.

use super::font::{Font, TextSpan};
use super::palette;
use super::sections::with_code;
use super::svg::{Area, Pen, Svg};
use super::table::{PADDING, PictureGrid};
use crate::drawing::prose::{Inline, Paragraph, paragraphs};
use crate::lab::view::{Story, View};
use crate::message;
use crate::message::Message;

const SHOWN_NOTES: usize = 5;
const TEXT: Font = Font::BODY.sized(14.0);
const LEAST_RESULT_WIDTH: f64 = 222.0;

/// As in "Step 9 of 13".
pub fn step_label(view: &View) -> Message {
    match &view.story {
        Some(story) => message!(PictureStepOf { step: story.step.index + 1, steps: view.length }),
        None => message!(PictureBeforeFirstStep),
    }
}

/// Below what `area` holds.
pub fn draw_story(svg: &mut Svg, area: &mut Area, story: &Story) {
    svg.paragraph(area, 0.0, &[(TEXT.sized(16.0).bold(), story.step.title.to_string())]);
    if let Some(beat) = story.beats.last() {
        let has_failed = story.step.failed || story.refusal.is_some();
        let font = if has_failed { TEXT.coloured(palette::RED) } else { TEXT };
        area.grow(4.0);
        svg.paragraph(area, 0.0, &with_code(font, &beat.sentence));
        for note in beat.notes.iter().take(SHOWN_NOTES) {
            svg.paragraph(area, 0.0, &with_code(TEXT.coloured(palette::MUTED), note));
        }
    }
    if !story.say.is_empty() {
        draw_callout(svg, area, &story.say);
    }
}

/// The result may be wider than the text above it.
pub fn draw_result(svg: &mut Svg, area: &mut Area, result: &PictureGrid) {
    area.grow(10.0);
    let mut frame = Area { width: result.width().max(LEAST_RESULT_WIDTH), ..area.below(0.0) };
    let mut layer = svg.layer();
    result.draw(&mut layer, &mut frame);
    layer.outline(frame, 0.0, Pen::thin(palette::LINE));
    svg.add_named("result", layer);
    area.grow(frame.height);
}

fn draw_callout(svg: &mut Svg, area: &mut Area, markdown: &str) {
    area.grow(10.0);
    let mut callout = area.below(0.0);
    let mut layer = svg.layer();
    callout.grow(2.0);
    for paragraph in paragraphs(markdown) {
        callout.grow(7.0);
        for line in lines(&paragraph) {
            layer.paragraph(&mut callout, PADDING, &line);
        }
    }
    callout.grow(9.0);
    svg.fill(callout, 8.0, palette::ACCENT_SOFT);
    svg.add(layer);
    area.grow(callout.height);
}

/// A paragraph's lines as its author broke them, before they are wrapped.
fn lines(paragraph: &Paragraph) -> Vec<Vec<TextSpan>> {
    let as_code = |font: Font| Font { is_mono: true, ..font.sized(font.size - 1.0) };
    if paragraph.is_code {
        return paragraph
            .code_lines()
            .into_iter()
            .map(|line| vec![(as_code(TEXT), line)])
            .collect();
    }
    let mut font = TEXT;
    let mut lines = Vec::new();
    let mut line = vec![(font, paragraph.marker.replace('-', "•"))];
    for inline in &paragraph.inlines {
        match inline {
            Inline::Text(text) => line.push((font, text.clone())),
            Inline::Code(text) => line.push((as_code(font), text.clone())),
            Inline::Strong => font.is_bold = !font.is_bold,
            Inline::Emphasis => font.is_italic = !font.is_italic,
            Inline::Break => lines.push(std::mem::take(&mut line)),
            Inline::LinkStart | Inline::LinkEnd(_) => {}
        }
    }
    lines.push(line);
    lines
}
