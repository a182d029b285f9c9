//! A table as a grid. A picture cannot scroll, so it has an excerpt and says what it leaves out.

use super::font::Font;
use super::palette;
use super::svg::{Area, Pen, Svg};
use crate::drawing::{CellContent, RowLook, ShownColumn, group_label};
use crate::lab::view::{Fate, RowView, TableView};
use crate::message;
use crate::message::Message;

pub const ROW_HEIGHT: f64 = 25.0;
/// The room at the sides of a card, and between two columns.
pub const PADDING: f64 = 12.0;
const SHOWN_ROWS: usize = 10;
const SHOWN_COLUMNS: usize = 10;
/// Longer text is shortened.
const CELL_WIDTH: f64 = 180.0;
const REMARK: Font = Font::MUTED.sized(11.0);
const VERDICT: Font = Font::BODY.sized(12.0);

/// The rows from just before the first that the step touched. If the table has more, the message
/// says which these are.
pub fn excerpt(table: &TableView) -> (&[RowView], Option<Message>) {
    let last_start = table.rows.len().saturating_sub(SHOWN_ROWS);
    let start = table.focus.unwrap_or(0).saturating_sub(table.offset + 1).min(last_start);
    let rows = &table.rows[start..table.rows.len().min(start + SHOWN_ROWS)];
    let before = table.offset + start;
    let which = (rows.len() < table.count).then(|| {
        message!(PictureRowsShown {
            first: before + 1,
            last: before + rows.len(),
            rows: table.count
        })
    });
    (rows, which)
}

/// One cell, or one part of a package's row, in its final words.
pub enum PictureCell {
    Text { font: Font, text: String, is_bad: bool },
    Group { colour: u8, text: String },
    Mode { letter: String, image: String },
    Verdict { fate: Fate, label: String },
}

impl PictureCell {
    pub fn text(font: Font, text: &str) -> PictureCell {
        PictureCell::Text { font, text: font.fitted(text, CELL_WIDTH), is_bad: false }
    }

    pub fn group(colour: u8, values: &str) -> PictureCell {
        let text = Font::CELL.fitted(&group_label(values).to_string(), CELL_WIDTH);
        PictureCell::Group { colour, text }
    }

    /// A number is never shortened, because it would read as another.
    fn of(content: CellContent, is_number: bool) -> PictureCell {
        match content {
            CellContent::Value { text, is_bad, .. } => {
                let room = if is_number && !is_bad { f64::INFINITY } else { CELL_WIDTH };
                PictureCell::Text { font: Font::CELL, text: Font::CELL.fitted(text, room), is_bad }
            }
            CellContent::Group { text, colour, .. } => PictureCell::group(colour, text),
            CellContent::TechnicalKey(key) => {
                PictureCell::text(Font::CELL.coloured(palette::MUTED), &key)
            }
            CellContent::Mode { letter, image } => PictureCell::Mode {
                letter: Font::CELL.fitted(letter, 16.0),
                image: image.to_string(),
            },
            CellContent::Verdict(verdict) => {
                PictureCell::Verdict { fate: verdict.fate, label: verdict.fate.label().to_string() }
            }
        }
    }

    pub fn width(&self) -> f64 {
        match self {
            PictureCell::Text { font, text, .. } => font.width(text),
            PictureCell::Group { text, .. } => Font::CELL.width(text) + 2.0,
            PictureCell::Mode { image, .. } => 21.0 + REMARK.width(image),
            PictureCell::Verdict { label, .. } => 14.0 + VERDICT.width(label),
        }
    }

    /// At the left of `area`, or at its right.
    pub fn draw(&self, svg: &mut Svg, area: Area, is_at_right: bool) {
        let width = self.width();
        let middle = area.middle();
        let left = if is_at_right { area.right() - width } else { area.left };
        match self {
            PictureCell::Text { font, text, is_bad } => {
                match is_at_right {
                    true => svg.text_ending_at((area.right(), middle), *font, text),
                    false => svg.text((left, middle), *font, text),
                }
                if *is_bad {
                    let waves = "t3 0".repeat((width / 3.0) as usize);
                    let underline = format!("M{left:.1} {:.1}q1.5 -2 3 0{waves}", middle + 8.0);
                    svg.stroke(&underline, Pen::thin(palette::RED));
                }
            }
            PictureCell::Group { colour, text } => {
                // The chip juts out, so that its text lines up with that of other rows.
                let (ink, ground) = palette::of_group(*colour);
                let chip = Area { left: left - 1.0, top: middle, width, height: 0.0 };
                svg.chip(chip.inset(-5.0, -9.0), ground, Font::CELL.coloured(ink), text);
            }
            PictureCell::Mode { letter, image } => {
                let frame = Area { left, top: middle - 8.5, width: 17.0, height: 17.0 };
                svg.outline(frame, 4.0, Pen::thin(palette::LINE_STRONG));
                svg.centred(frame, &[(Font::CELL.sized(11.0).bold(), letter.clone())]);
                svg.text((left + 21.0, middle), REMARK, image);
            }
            PictureCell::Verdict { fate, label } => {
                svg.glyph((left, middle), fate.glyph(), palette::of_fate(*fate));
                svg.text((left + 14.0, middle), VERDICT, label);
            }
        }
    }
}

struct GridColumn {
    heading: PictureCell,
    cells: Vec<PictureCell>,
    is_number: bool,
    width: f64,
}

impl GridColumn {
    fn of(table: &TableView, rows: &[RowView], shown: ShownColumn, is_compact: bool) -> GridColumn {
        let is_number = shown.is_number(table);
        let font = Font { is_underlined: shown.is_key(table), ..Font::EYEBROW };
        let heading = PictureCell::text(font, &shown.heading(table, is_compact).to_string());
        let cells: Vec<PictureCell> =
            rows.iter().map(|row| PictureCell::of(shown.content(table, row), is_number)).collect();
        let width = cells.iter().map(PictureCell::width).fold(heading.width(), f64::max);
        GridColumn { heading, cells, is_number, width }
    }
}

pub struct PictureGrid {
    columns: Vec<GridColumn>,
    rows: Vec<RowLook>,
    /// What is left out.
    remark: String,
}

impl PictureGrid {
    pub fn of(table: &TableView, is_compact: bool) -> PictureGrid {
        let (rows, which_rows) = excerpt(table);
        let mut remarks: Vec<String> = which_rows.iter().map(Message::to_string).collect();
        let mut shown = table.shown_columns(is_compact);
        if shown.len() > SHOWN_COLUMNS {
            let which =
                message!(PictureColumnsShown { shown: SHOWN_COLUMNS, columns: shown.len() });
            remarks.push(which.to_string());
            shown.truncate(SHOWN_COLUMNS);
        }
        let column = |shown| GridColumn::of(table, rows, shown, is_compact);
        PictureGrid {
            columns: shown.into_iter().map(column).collect(),
            rows: rows.iter().map(RowView::look).collect(),
            remark: remarks.join(" · "),
        }
    }

    fn columns_width(&self) -> f64 {
        self.columns.iter().map(|column| column.width + PADDING).sum::<f64>() + PADDING
    }

    pub fn width(&self) -> f64 {
        self.columns_width().max(REMARK.width(&self.remark) + 2.0 * PADDING)
    }

    /// Below what `area` holds, and as wide as it.
    pub fn draw(&self, svg: &mut Svg, area: &mut Area) {
        let header = area.grow(ROW_HEIGHT);
        svg.fill(header, 0.0, palette::SUNKEN);
        self.draw_cells(svg, header, None);
        for (row, &look) in self.rows.iter().enumerate() {
            let strip = area.grow(ROW_HEIGHT);
            if let Some(ground) = palette::row_ground(look) {
                svg.fill(strip, 0.0, ground);
            }
            if let Some(bar) = palette::row_bar(look) {
                svg.fill(Area { left: strip.left + 1.0, width: 3.0, ..strip }, 0.0, bar);
            }
            svg.fill(Area { top: strip.bottom() - 1.0, height: 1.0, ..strip }, 0.0, palette::LINE);
            self.draw_cells(svg, strip, Some(row));
        }
        if !self.remark.is_empty() {
            svg.text((area.left + PADDING, area.grow(22.0).middle()), REMARK, &self.remark);
        }
    }

    /// The cells of one row, or the headings.
    fn draw_cells(&self, svg: &mut Svg, strip: Area, row: Option<usize>) {
        // As in a browser, spare room goes to the columns by their widths.
        let needed: f64 = self.columns.iter().map(|column| column.width).sum();
        let stretch = 1.0 + (strip.width - self.columns_width()) / needed.max(1.0);
        let mut left = strip.left + PADDING;
        for column in &self.columns {
            let place = Area { left, width: column.width * stretch, ..strip };
            let cell = row.map_or(&column.heading, |row| &column.cells[row]);
            cell.draw(svg, place, column.is_number);
            left = place.right() + PADDING;
        }
    }
}
