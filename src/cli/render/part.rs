//! The parts of a card, which lie one below the other.

use stagelab::data::words::{count, grouped};
use stagelab::engine::report::Total;
use stagelab::lab::view::{Lanes, PackageRow, PackageView, Sign, TableView, process_name};

use super::font::{Font, Line};
use super::palette::tone;
use super::svg::{Area, Svg};
use super::table::{Cell, Grid, ROW_HEIGHT};

pub const PADDING: f64 = 12.0;
pub const CAPTION_HEIGHT: f64 = 28.0;
const SHOWN_PROCESSES: usize = 8;
const TITLE: Font = Font::BODY.bold();
const SMALL: Font = Font::BODY.sized(11.5);

/// A status, as its class, its sign and a word or a number.
pub struct Badge(pub (&'static str, Sign), pub String);

impl Badge {
    pub fn width(&self) -> f64 {
        (SMALL.bold().width(&self.1) + 28.0).round()
    }

    pub fn draw(&self, svg: &mut Svg, left: f64, middle: f64) {
        let Badge((class, sign), text) = self;
        let (ink, ground) = tone(class);
        svg.fill(
            Area { left, top: middle - 10.0, width: self.width(), height: 20.0 },
            10.0,
            ground,
        );
        svg.sign((left + 6.0, middle), *sign, ink);
        svg.text((left + 20.0, middle), SMALL.bold().coloured(ink), text);
    }
}

pub enum Part<'a> {
    Traits(Vec<String>),
    /// Under its title. A folded card has no grid.
    Table(String, &'a TableView, Option<Grid>),
    Package(&'a PackageView),
    Lanes(&'a Lanes),
    Text(Font, String),
    /// Large if it is the only one.
    Total(&'a Total, bool),
    Warning(String),
    Badges(Vec<Badge>),
}

fn figure(total: &Total, is_large: bool) -> Line {
    let unit = if total.unit.is_empty() { String::new() } else { format!(" {}", total.unit) };
    vec![
        (TITLE.sized(if is_large { 23.0 } else { 15.0 }), grouped(&total.value)),
        (Font::MUTED.sized(11.0), unit),
    ]
}

fn gone(table: &TableView) -> Option<(String, f64)> {
    let text = format!("−{}", grouped(table.gone));
    (table.gone > 0).then(|| (text.clone(), SMALL.bold().width(&text) + 12.0))
}

/// Its group and its values, and then its verdict.
fn package_cells(row: &PackageRow) -> (Vec<Cell>, Option<Cell>) {
    let verdict = row.verdict.as_ref().map(|verdict| (verdict.fate.look(), &verdict.label));
    let font = if matches!(verdict, Some((("dropped", _), _))) {
        Font::CELL.coloured("muted")
    } else {
        Font::CELL
    };
    let group = row.group.iter().map(|(colour, text)| Cell::group(*colour, text));
    (
        group.chain([Cell::text(font, &row.cells.join("  "))]).collect(),
        verdict.map(|((class, sign), label)| Cell::Verdict(class, sign, label.to_string())),
    )
}

impl Part<'_> {
    /// The least that it needs. What can wrap needs none.
    pub fn width(&self) -> f64 {
        let inner = match self {
            Part::Table(title, table, grid) => {
                let caption =
                    TITLE.width(title) + Font::MUTED.width(&count(table.count, "row")) + PADDING;
                let caption = caption + gone(table).map_or(0.0, |(_, width)| width + 6.0);
                caption.max(grid.as_ref().map_or(0.0, Grid::width) - 2.0 * PADDING)
            }
            Part::Package(package) => {
                let width = |(cells, verdict): (Vec<Cell>, Option<Cell>)| {
                    cells.iter().chain(&verdict).map(|cell| cell.width() + 10.0).sum::<f64>()
                        + PADDING
                };
                package.rows.iter().map(package_cells).map(width).fold(0.0, f64::max)
            }
            Part::Total(total, is_large) => {
                let figure: f64 =
                    figure(total, *is_large).iter().map(|(font, text)| font.width(text)).sum();
                Font::MUTED.width(&format!("{} {}", total.title, total.field)) + PADDING + figure
            }
            Part::Badges(badges) => badges.iter().map(|badge| badge.width() + 4.0).sum(),
            Part::Traits(_) | Part::Lanes(_) | Part::Text(..) | Part::Warning(_) => 0.0,
        };
        inner + 2.0 * PADDING
    }

    /// Below what `card` holds.
    pub fn draw(&self, svg: &mut Svg, card: &mut Area) {
        let (left, right) = (card.left + PADDING, card.right() - PADDING);
        match self {
            Part::Traits(traits) => {
                let (mut next, mut strip) = (right, *card);
                for text in traits.iter().map(|text| SMALL.fitted(text, right - left - PADDING)) {
                    let width = SMALL.width(&text) + PADDING;
                    if next + width > right {
                        (next, strip) = (left, card.grow(23.0).inset(0.0, 2.0));
                    }
                    svg.chip(Area { left: next, width, ..strip }, "sunken", SMALL, &text);
                    next += width + 4.0;
                }
            }
            Part::Table(title, table, grid) => {
                let (mut layer, caption, rows) =
                    (svg.layer(), card.grow(CAPTION_HEIGHT), count(table.count, "row"));
                layer.text((left, caption.middle()), TITLE, title);
                if let Some((text, width)) = gone(table) {
                    let chip = Area {
                        left: right - Font::MUTED.width(&rows) - 6.0 - width,
                        width,
                        ..caption
                    };
                    layer.chip(
                        chip.inset(0.0, 5.0),
                        "red-soft",
                        SMALL.bold().coloured("red"),
                        &text,
                    );
                }
                layer.text_to((right, caption.middle()), Font::MUTED, &rows);
                grid.iter().for_each(|grid| grid.draw(&mut layer, card));
                svg.add_named(&table.name.to_string(), layer);
            }
            Part::Package(package) => draw_package(svg, card, package),
            Part::Lanes(lanes) => draw_lanes(svg, card, lanes),
            Part::Text(font, text) => {
                card.grow(6.0);
                svg.paragraph(card, (PADDING, PADDING), &vec![(*font, text.clone())]);
            }
            Part::Total(total, is_large) => {
                card.grow(4.0);
                let base = card.grow(if *is_large { 30.0 } else { 20.0 }).bottom() - 5.0;
                let figure = figure(total, *is_large);
                svg.text(
                    (left, base - Font::MUTED.size * 0.36),
                    Font::MUTED,
                    &format!("{} {}", total.title, total.field),
                );
                svg.line_to((right, base - figure[0].0.size * 0.36), &figure);
            }
            Part::Warning(text) => {
                let (mut layer, mut note) =
                    (svg.layer(), Area { height: 6.0, ..card.grow(8.0).inset(10.0, 8.0) });
                layer.sign((note.left + 8.0, note.top + 14.0), Sign::Warning, "amber");
                layer.paragraph(&mut note, (26.0, 6.0), &vec![(SMALL, text.replace('`', ""))]);
                note.grow(6.0);
                svg.fill(note, 8.0, "amber-soft");
                svg.add(layer);
                card.grow(note.height);
            }
            Part::Badges(badges) if badges.is_empty() => {}
            Part::Badges(badges) => {
                let (mut next, middle) = (left, card.grow(30.0).bottom() - 10.0);
                for badge in badges {
                    badge.draw(svg, next, middle);
                    next += badge.width() + 4.0;
                }
            }
        }
    }
}

fn draw_package(svg: &mut Svg, card: &mut Area, package: &PackageView) {
    let mut frame = Area { height: 0.0, ..card.grow(6.0).inset(9.0, 6.0) };
    let caption = frame.grow(26.0).inset(10.0, 0.0);
    svg.text((caption.left, caption.middle()), TITLE, &format!("Package {}", package.number));
    svg.text_to(
        (caption.right(), caption.middle()),
        Font::MUTED,
        &format!("process {}", process_name(package.process)),
    );
    for row in &package.rows {
        let (strip, (cells, verdict)) = (frame.grow(ROW_HEIGHT), package_cells(row));
        if let Some(Cell::Verdict(class, ..)) = verdict {
            svg.fill(strip.inset(3.0, 1.0), 5.0, tone(class).1);
        }
        let mut place = strip.inset(10.0, 0.0);
        verdict.iter().for_each(|verdict| verdict.draw(svg, place, true));
        place.left += if row.group.is_some() { 3.0 } else { 0.0 };
        for cell in cells {
            cell.draw(svg, place, false);
            place.left += cell.width() + 10.0;
        }
    }
    if package.length > package.rows.len() {
        let more = format!("and {}", count(package.length - package.rows.len(), "more row"));
        svg.text((caption.left, frame.grow(ROW_HEIGHT).middle()), Font::MUTED, &more);
    }
    frame.grow(2.0);
    svg.outline(frame, 8.0, "line", false);
    card.grow(frame.height);
}

fn draw_lanes(svg: &mut Svg, card: &mut Area, lanes: &Lanes) {
    Part::Text(SMALL.coloured("muted"), lanes.caption()).draw(svg, card);
    for process in 0..lanes.processes.min(SHOWN_PROCESSES) {
        let strip = card.grow(21.0).inset(PADDING, 1.5);
        let lane = Area { left: strip.left + 20.0, width: strip.width - 20.0, ..strip };
        svg.text(
            (strip.left, strip.middle()),
            SMALL.bold().coloured("muted"),
            &process_name(process),
        );
        svg.fill(lane, 4.0, "sunken");
        for package in lanes.packages.iter().filter(|package| package.process == process) {
            let (start, end) =
                (f64::from(package.start) * lane.width, f64::from(package.end) * lane.width);
            let bar = Area { left: lane.left + start, width: (end - start - 1.0).max(0.5), ..lane };
            let (ink, ground) = tone(match package.errors + package.held {
                _ if package.dropped => "red",
                0 => "running",
                _ => "amber",
            });
            let (font, number) = (SMALL.sized(10.5).coloured(ink), package.number.to_string());
            svg.chip(bar, ground, font, if font.width(&number) < bar.width { &number } else { "" });
            if bar.width > 4.0 {
                svg.outline(bar, 4.0, ink, false);
            }
        }
    }
}
