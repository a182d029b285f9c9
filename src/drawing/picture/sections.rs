//! The sections of a card, which lie one below the other. Their heights are those of the page's.

use super::font::{Font, TextSpan};
use super::packages::{draw_lanes, draw_package, package_width};
use super::palette;
use super::svg::{Area, Svg, badge_width};
use super::table::{PADDING, PictureGrid};
use crate::drawing::prose::code_parts;
use crate::drawing::{CardSection, Glyph, total_label};
use crate::engine::report::Total;
use crate::lab::view::TableView;
use crate::message;
use crate::message::Message;
use crate::message::text::grouped;

/// The height of the line with a table's heading.
pub const CAPTION_HEIGHT: f64 = 28.0;
const GONE: Font = Font::SMALL.bold().coloured(palette::RED);
const UNIT: Font = Font::MUTED.sized(11.0);

/// The least width of a card that holds this section. Text that can wrap needs none.
pub fn section_width(section: &CardSection, is_unfolded: bool) -> f64 {
    match section {
        CardSection::Table { heading, table } => {
            let grid = if is_unfolded { PictureGrid::of(table, true).width() } else { 0.0 };
            grid.max(caption_width(heading, table))
        }
        CardSection::Package(package) => package_width(package),
        CardSection::Totals(totals) => {
            totals.iter().map(|total| total_width(total, totals)).fold(0.0, f64::max)
        }
        CardSection::LatestRun(Some((label, badge))) => {
            Font::MUTED.width(&label.to_string()) + badge_width(badge) + 3.0 * PADDING
        }
        CardSection::LatestRun(None)
        | CardSection::Lanes(_)
        | CardSection::Text(_)
        | CardSection::Remark(_)
        | CardSection::Warning(_) => 0.0,
    }
}

/// Below what `card` holds.
pub fn draw_section(svg: &mut Svg, card: &mut Area, section: &CardSection, is_unfolded: bool) {
    match section {
        CardSection::Table { heading, table } => {
            let mut layer = svg.layer();
            draw_caption(&mut layer, card.grow(CAPTION_HEIGHT), heading, table);
            if is_unfolded {
                PictureGrid::of(table, true).draw(&mut layer, card);
            }
            svg.add_named(&table.name.to_string(), layer);
        }
        CardSection::Package(package) => draw_package(svg, card, package),
        CardSection::Lanes(lanes) => draw_lanes(svg, card, lanes),
        CardSection::Text(text) => draw_text(svg, card, Font::BODY, text),
        CardSection::Remark(text) => draw_text(svg, card, Font::MUTED, text),
        CardSection::Warning(text) => draw_warning(svg, card, text),
        CardSection::Totals(totals) => draw_totals(svg, card, totals),
        CardSection::LatestRun(Some((label, badge))) => {
            card.grow(6.0);
            let line = card.grow(21.0).inset(PADDING, 0.0);
            svg.text((line.left, line.middle()), Font::MUTED, &label.to_string());
            svg.badge((line.right() - badge_width(badge), line.middle()), badge);
        }
        CardSection::LatestRun(None) => {}
    }
}

fn row_count(table: &TableView) -> String {
    message!(CardRowCount { rows: table.count }).to_string()
}

/// The text of the chip for the rows that the step has removed, and the chip's width.
fn gone_chip(table: &TableView) -> Option<(String, f64)> {
    let text = (table.gone > 0).then(|| message!(CardRowsGone { rows: table.gone }).to_string())?;
    let width = GONE.width(&text) + PADDING;
    Some((text, width))
}

fn caption_width(heading: &Message, table: &TableView) -> f64 {
    let words = Font::BOLD.width(&heading.to_string()) + Font::MUTED.width(&row_count(table));
    words + gone_chip(table).map_or(0.0, |(_, width)| width + 6.0) + 3.0 * PADDING
}

fn draw_caption(svg: &mut Svg, strip: Area, heading: &Message, table: &TableView) {
    let line = strip.inset(PADDING, 5.0);
    let rows = row_count(table);
    svg.text((line.left, line.middle()), Font::BOLD, &heading.to_string());
    if let Some((text, width)) = gone_chip(table) {
        let left = line.right() - Font::MUTED.width(&rows) - 6.0 - width;
        svg.chip(Area { left, width, ..line }, palette::RED_SOFT, GONE, &text);
    }
    svg.text_ending_at((line.right(), line.middle()), Font::MUTED, &rows);
}

fn draw_text(svg: &mut Svg, card: &mut Area, font: Font, text: &Message) {
    card.grow(6.0);
    svg.paragraph(card, PADDING, &[(font, text.to_string())]);
}

fn draw_warning(svg: &mut Svg, card: &mut Area, text: &Message) {
    card.grow(8.0);
    let frame = card.below(10.0);
    let mut words = Area::at((frame.left + 26.0, frame.top + 6.0), frame.width - 32.0);
    let mut layer = svg.layer();
    layer.glyph((frame.left + 8.0, frame.top + 14.0), Glyph::Warning, palette::AMBER);
    layer.paragraph(&mut words, 0.0, &with_code(Font::SMALL, text));
    let height = words.height + 12.0;
    svg.fill(Area { height, ..frame }, 8.0, palette::AMBER_SOFT);
    svg.add(layer);
    card.grow(height);
}

/// A message, with what it has between backticks set as code.
pub fn with_code(font: Font, message: &Message) -> Vec<TextSpan> {
    let code = Font { is_mono: true, ..font.sized(font.size - 1.0) };
    let span = |(text, is_code): (&str, bool)| (if is_code { code } else { font }, text.to_owned());
    code_parts(&message.to_string()).into_iter().map(span).collect()
}

/// A total's value and unit. The only total of a card is large.
fn figure(total: &Total, all: &[Total]) -> [TextSpan; 2] {
    let size = if all.len() == 1 { 23.0 } else { 15.0 };
    let unit = if total.unit.is_empty() { String::new() } else { format!(" {}", total.unit) };
    [(Font::BOLD.sized(size), grouped(&total.value)), (UNIT, unit)]
}

fn total_width(total: &Total, all: &[Total]) -> f64 {
    let figure: f64 = figure(total, all).iter().map(|(font, text)| font.width(text)).sum();
    Font::MUTED.width(&total_label(total).to_string()) + figure + 3.0 * PADDING
}

fn draw_totals(svg: &mut Svg, card: &mut Area, totals: &[Total]) {
    card.grow(6.0);
    for total in totals {
        let figure = figure(total, totals);
        let font = figure[0].0;
        let line = card.grow((font.size * 1.45).round()).inset(PADDING, 0.0);
        // The smaller label stands on the figure's baseline.
        let label_middle = line.middle() + font.baseline() - Font::MUTED.baseline();
        svg.text((line.left, label_middle), Font::MUTED, &total_label(total).to_string());
        svg.line_ending_at((line.right(), line.middle()), &figure);
    }
}
