//! The packages of a request: one opened up to its rows, or many as bars in lanes.

use super::font::Font;
use super::palette;
use super::svg::{Area, Pen, Svg};
use super::table::{PADDING, PictureCell, ROW_HEIGHT};
use crate::drawing::{RowLook, SHOWN_PROCESSES, process_name};
use crate::lab::view::{Fate, Lanes, PackageRow, PackageView};
use crate::message;

/// The room around a package's frame, inside it, and between the parts of a row.
const GAP: f64 = 10.0;
/// The most that the values of a row take.
const VALUES_WIDTH: f64 = 220.0;

/// The parts of a row: its group and its values at the left, and its verdict at the right.
fn cells(row: &PackageRow) -> (Vec<PictureCell>, Option<PictureCell>) {
    let is_dropped = row.verdict.as_ref().is_some_and(|verdict| verdict.fate == Fate::Dropped);
    let font = Font::CELL.coloured(if is_dropped { palette::MUTED } else { palette::TEXT });
    let mut cells = Vec::new();
    if let Some((colour, values)) = &row.group {
        cells.push(PictureCell::group(*colour, values));
    }
    cells.push(PictureCell::Text { font, text: whole_values(&row.cells), is_bad: false });
    let verdict = row.verdict.as_ref().map(|verdict| PictureCell::Verdict {
        fate: verdict.fate,
        label: verdict.label.to_string(),
    });
    (cells, verdict)
}

/// As many of the values as fit. The ellipsis takes the place of whole values, and never of a
/// number's last digits.
fn whole_values(values: &[String]) -> String {
    let Some((first, others)) = values.split_first() else { return String::new() };
    let mut line = Font::CELL.fitted(first, VALUES_WIDTH);
    for value in others {
        let longer = format!("{line}  {value}");
        if Font::CELL.width(&longer) > VALUES_WIDTH {
            return line + " …";
        }
        line = longer;
    }
    line
}

/// The least width of a card that holds this package.
pub fn package_width(package: &PackageView) -> f64 {
    let mut widest: f64 = 0.0;
    for row in &package.rows {
        let (cells, verdict) = cells(row);
        widest = widest.max(cells.iter().chain(&verdict).map(|cell| cell.width() + GAP).sum());
    }
    widest + 3.0 * GAP + 6.0
}

/// Below what `card` holds.
pub fn draw_package(svg: &mut Svg, card: &mut Area, package: &PackageView) {
    card.grow(6.0);
    let mut frame = card.below(GAP + 1.0);
    let caption = frame.grow(27.0).inset(GAP + 1.0, 0.0);
    let title = message!(CardPackage { package: package.number }).to_string();
    let process = message!(CardPackageProcess { process: process_name(package.process) });
    svg.text((caption.left, caption.middle()), Font::BOLD, &title);
    svg.text_ending_at((caption.right(), caption.middle()), Font::MUTED, &process.to_string());
    for row in &package.rows {
        draw_row(svg, frame.grow(ROW_HEIGHT), row);
    }
    if package.length > package.rows.len() {
        let more = message!(CardPackageMoreRows { rows: package.length - package.rows.len() });
        svg.text((caption.left, frame.grow(ROW_HEIGHT).middle()), Font::MUTED, &more.to_string());
    }
    frame.grow(1.0);
    svg.outline(frame, 8.0, Pen::thin(palette::LINE));
    card.grow(frame.height);
}

fn draw_row(svg: &mut Svg, strip: Area, row: &PackageRow) {
    let look = row.verdict.as_ref().map_or(RowLook::Plain, |verdict| RowLook::Judged(verdict.fate));
    if let Some(ground) = palette::row_ground(look) {
        svg.fill(strip.inset(3.0, 1.0), 5.0, ground);
    }
    let (cells, verdict) = cells(row);
    let mut place = strip.inset(GAP, 0.0);
    if let Some(verdict) = verdict {
        verdict.draw(svg, place, true);
    }
    // A group's chip juts out to the left.
    place.left += if row.group.is_some() { 7.0 } else { 1.0 };
    for cell in cells {
        cell.draw(svg, place, false);
        place.left += cell.width() + GAP;
    }
}

/// Below what `card` holds: a lane for each parallel process, with a bar for each package.
pub fn draw_lanes(svg: &mut Svg, card: &mut Area, lanes: &Lanes) {
    let muted = Font::SMALL.coloured(palette::MUTED);
    card.grow(6.0);
    svg.paragraph(card, PADDING, &[(muted, lanes.caption().to_string())]);
    for process in 0..lanes.processes.min(SHOWN_PROCESSES) {
        let strip = card.grow(21.0).inset(PADDING, 1.5);
        let lane = Area { left: strip.left + 20.0, width: strip.width - 20.0, ..strip };
        svg.text((strip.left, strip.middle()), muted.bold(), &process_name(process));
        svg.fill(lane, 4.0, palette::SUNKEN);
        for package in lanes.packages.iter().filter(|package| package.process == process) {
            let left = lane.left + f64::from(package.start) * lane.width;
            let width = (f64::from(package.end - package.start) * lane.width - 1.0).max(0.5);
            let bar = Area { left, width, ..lane };
            let (ink, ground) = palette::of_package(package.look());
            let font = Font::SMALL.sized(10.5).coloured(ink);
            let number = package.number.to_string();
            svg.chip(bar, ground, font, if font.width(&number) < width { &number } else { "" });
            if width > 4.0 {
                svg.outline(bar, 4.0, Pen::thin(ink));
            }
        }
    }
}
