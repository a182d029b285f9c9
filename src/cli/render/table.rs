//! The rows of a table that are shown, and their drawing as a grid.

use stagelab::data::words::grouped;
use stagelab::lab::view::{RowView, Shown, Sign, TableView, mode_name};

use super::font::Font;
use super::palette::tone;
use super::svg::{Area, Svg};

pub const ROW_HEIGHT: f64 = 25.0;
const SHOWN_ROWS: usize = 10;
const SHOWN_COLUMNS: usize = 10;
const CELL_WIDTH: f64 = 180.0;
const PADDING: f64 = 12.0;
const REMARK: Font = Font::MUTED.sized(11.0);
const VERDICT: Font = Font::BODY.sized(12.0);

/// The rows around the first marked one, and which they are if there are more.
pub fn excerpt(table: &TableView) -> (&[RowView], Option<String>) {
    let start = table.focus.unwrap_or(0).saturating_sub(table.offset + 1);
    let start = start.min(table.rows.len().saturating_sub(SHOWN_ROWS));
    let (rows, before) =
        (&table.rows[start..table.rows.len().min(start + SHOWN_ROWS)], table.offset + start);
    let which = || {
        format!(
            "Rows {} to {} of {}",
            grouped(before + 1),
            grouped(before + rows.len()),
            grouped(table.count)
        )
    };
    (rows, (rows.len() < table.count).then(which))
}

/// One cell, or one part of a package's row.
pub enum Cell {
    Text { font: Font, text: String, is_bad: bool },
    Group(u8, String),
    Mode(String),
    Verdict(&'static str, Sign, String),
}

impl Cell {
    pub fn text(font: Font, text: &str) -> Cell {
        Cell::Text { font, text: font.fitted(text, CELL_WIDTH), is_bad: false }
    }

    pub fn group(colour: u8, text: &str) -> Cell {
        Cell::Group(
            colour,
            Font::CELL.fitted(if text.is_empty() { "(blank)" } else { text }, CELL_WIDTH),
        )
    }

    fn of(table: &TableView, row: &RowView, shown: Shown) -> Cell {
        match (shown, &row.verdict) {
            (Shown::TechnicalKey(..), _) => {
                Cell::text(Font::CELL.coloured("muted"), &shown.text(row))
            }
            (Shown::Mode(at), _) => Cell::Mode(Font::CELL.fitted(&row.cells[at], 16.0)),
            (Shown::Reason(_), Some(verdict)) => {
                let (class, sign) = verdict.fate.look();
                Cell::Verdict(class, sign, class.into())
            }
            (Shown::Plain(at) | Shown::Reason(at), _) => {
                match row.group.filter(|_| table.columns[at].grouped) {
                    Some(colour) => Cell::group(colour, &row.cells[at]),
                    None => {
                        let text = Font::CELL.fitted(&row.cells[at], CELL_WIDTH);
                        Cell::Text { font: Font::CELL, text, is_bad: row.bad.contains(&at) }
                    }
                }
            }
        }
    }

    pub fn width(&self) -> f64 {
        match self {
            Cell::Text { font, text, .. } => font.width(text),
            Cell::Group(_, text) => Font::CELL.width(text) + 2.0,
            Cell::Mode(letter) => 21.0 + REMARK.width(mode_name(letter)),
            Cell::Verdict(.., label) => 14.0 + VERDICT.width(label),
        }
    }

    /// At the left or the right of `area`. A group's chip juts out, so that its text lines up with other rows'.
    pub fn draw(&self, svg: &mut Svg, area: Area, is_right: bool) {
        let (width, middle) = (self.width(), area.middle());
        let left = if is_right { area.right() - width } else { area.left };
        match self {
            Cell::Text { font, text, is_bad } => {
                match is_right {
                    true => svg.text_to((area.right(), middle), *font, text),
                    false => svg.text((left, middle), *font, text),
                }
                if *is_bad {
                    let waves = "t3 0".repeat((width / 3.0) as usize);
                    svg.stroke(
                        &format!("M{left:.1} {:.1}q1.5 -2 3 0{waves}", middle + 8.0),
                        "red",
                        1.0,
                        false,
                    );
                }
            }
            Cell::Group(colour, text) => {
                let (ink, ground) = svg.theme.group(*colour);
                let chip =
                    Area { left: left - 5.0, top: middle - 9.0, width: width + 8.0, height: 18.0 };
                svg.chip(chip, ground, Font::CELL.coloured(ink), text);
            }
            Cell::Mode(letter) => {
                let frame =
                    Area { left: left.round(), top: middle - 8.5, width: 17.0, height: 17.0 };
                svg.outline(frame, 4.0, "line-strong", false);
                svg.centred(frame, &[(Font::CELL.sized(11.0).bold(), letter.clone())]);
                svg.text((left + 21.0, middle), REMARK, mode_name(letter));
            }
            Cell::Verdict(class, sign, label) => {
                svg.sign((left, middle), *sign, tone(class).0);
                svg.text((left + 14.0, middle), VERDICT, label);
            }
        }
    }
}

struct Column {
    heading: String,
    is_number: bool,
    is_key: bool,
    cells: Vec<Cell>,
}

impl Column {
    fn width(&self) -> f64 {
        self.cells.iter().map(Cell::width).fold(Font::EYEBROW.width(&self.heading), f64::max)
    }
}

pub struct Grid {
    columns: Vec<Column>,
    /// The class of each row.
    rows: Vec<&'static str>,
    /// What is left out.
    remark: String,
}

impl Grid {
    pub fn of(table: &TableView, compact: bool) -> Grid {
        let ((rows, which), shown) = (excerpt(table), table.shown_columns(compact));
        let column = |&shown: &Shown| {
            let own = shown.column(table);
            Column {
                heading: Font::EYEBROW.fitted(shown.heading(table, compact), CELL_WIDTH),
                is_number: own.is_some_and(|own| own.numeric),
                is_key: own.is_some_and(|own| own.key),
                cells: rows.iter().map(|row| Cell::of(table, row, shown)).collect(),
            }
        };
        let cut = (shown.len() > SHOWN_COLUMNS)
            .then(|| format!("{SHOWN_COLUMNS} of {} columns", grouped(shown.len())));
        Grid {
            columns: shown.iter().take(SHOWN_COLUMNS).map(column).collect(),
            rows: rows.iter().map(RowView::class).collect(),
            remark: which.into_iter().chain(cut).collect::<Vec<_>>().join(" · "),
        }
    }

    fn columns_width(&self) -> f64 {
        self.columns.iter().map(|column| column.width() + PADDING).sum::<f64>() + PADDING
    }

    pub fn width(&self) -> f64 {
        self.columns_width().max(REMARK.width(&self.remark) + 2.0 * PADDING)
    }

    /// Below what `area` holds, and as wide as it.
    pub fn draw(&self, svg: &mut Svg, area: &mut Area) {
        let spare = (area.width - self.columns_width()) / self.columns.len() as f64;
        let places = |strip: Area| {
            self.columns.iter().scan(strip.left + PADDING, move |left, column| {
                let place = Area { left: *left, width: column.width() + spare, ..strip };
                *left = place.right() + PADDING;
                Some((column, place))
            })
        };
        let header = area.grow(ROW_HEIGHT);
        svg.fill(header, 0.0, "sunken");
        for (column, place) in places(header) {
            let font = Font { is_underlined: column.is_key, ..Font::EYEBROW };
            Cell::text(font, &column.heading).draw(svg, place, column.is_number);
        }
        for (row, &class) in self.rows.iter().enumerate() {
            let (strip, (ink, ground)) = (area.grow(ROW_HEIGHT), tone(class));
            svg.fill(strip, 0.0, ground);
            if matches!(class, "read" | "written") {
                svg.fill(Area { width: 3.0, ..strip }, 0.0, ink);
            }
            svg.fill(Area { top: strip.bottom() - 1.0, height: 1.0, ..strip }, 0.0, "line");
            places(strip)
                .for_each(|(column, place)| column.cells[row].draw(svg, place, column.is_number));
        }
        if !self.remark.is_empty() {
            svg.text((area.left + PADDING, area.grow(22.0).middle()), REMARK, &self.remark);
        }
    }
}
