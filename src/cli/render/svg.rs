//! Shapes and text as SVG elements. All text goes through [`escaped`], and nothing refers to anything outside.

use stagelab::data::words::printable;
use stagelab::lab::view::Sign;
use stagelab::lab::view::routing::Point;

use super::font::{Font, Line, MONO, SANS, wrapped};
use super::palette::Theme;

#[derive(Clone, Copy)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn middle(self) -> f64 {
        self.top + self.height / 2.0
    }

    pub fn inset(self, sides: f64, ends: f64) -> Area {
        Area {
            left: self.left + sides,
            top: self.top + ends,
            width: self.width - 2.0 * sides,
            height: self.height - 2.0 * ends,
        }
    }

    /// Grows downwards by a strip of this height, which it returns.
    pub fn grow(&mut self, height: f64) -> Area {
        let strip = Area { top: self.bottom(), height, ..*self };
        self.height += height;
        strip
    }
}

/// Colours are the names of design tokens. A text's point lies at half its height.
pub struct Svg {
    pub theme: Theme,
    elements: String,
}

fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Svg {
    pub fn new(theme: Theme) -> Svg {
        Svg { theme, elements: String::new() }
    }

    /// An empty drawing, for what must be measured before what lies under it is drawn.
    pub fn layer(&self) -> Svg {
        Svg::new(self.theme)
    }

    pub fn add(&mut self, layer: Svg) {
        self.elements += &layer.elements;
    }

    pub fn add_named(&mut self, name: &str, layer: Svg) {
        self.elements += &format!("<g data-name=\"{}\">\n{}</g>\n", escaped(name), layer.elements);
    }

    pub fn add_shifted(&mut self, right: f64, layer: Svg) {
        self.elements +=
            &format!("<g transform=\"translate({right:.0})\">\n{}</g>\n", layer.elements);
    }

    fn rectangle(&mut self, Area { left, top, width, height }: Area, radius: f64, paint: &str) {
        self.elements += &format!(
            "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius}\" {paint}/>\n"
        );
    }

    fn pen(&self, colour: &'static str, width: f64, is_dashed: bool) -> String {
        let dashes = if is_dashed { " stroke-dasharray=\"5 4\"" } else { "" };
        format!(
            "fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"{dashes}",
            self.theme.colour(colour)
        )
    }

    pub fn fill(&mut self, area: Area, radius: f64, colour: &'static str) {
        if colour != "none" {
            self.rectangle(area, radius, &format!("fill=\"{}\"", self.theme.colour(colour)));
        }
    }

    /// A line of one pixel just inside the area.
    pub fn outline(&mut self, area: Area, radius: f64, colour: &'static str, is_dashed: bool) {
        self.rectangle(area.inset(0.5, 0.5), radius, &self.pen(colour, 1.0, is_dashed));
    }

    pub fn stroke(&mut self, path: &str, colour: &'static str, width: f64, is_dashed: bool) {
        self.elements += &format!("<path d=\"{path}\" {}/>\n", self.pen(colour, width, is_dashed));
    }

    pub fn arrowhead(&mut self, from: Point, (x, y): Point, colour: &'static str) {
        let angle = (y - from.1).atan2(x - from.0).to_degrees();
        self.elements += &format!(
            "<path d=\"M-7-4L1 0L-7 4z\" transform=\"translate({x:.1} {y:.1}) rotate({angle:.0})\" fill=\"{}\"/>\n",
            self.theme.colour(colour)
        );
    }

    /// Eleven pixels wide.
    pub fn sign(&mut self, (left, middle): Point, sign: Sign, colour: &'static str) {
        self.elements += &format!(
            "<path d=\"{}\" transform=\"translate({left:.1} {:.1}) scale(.69)\" {} stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
            sign.path(),
            middle - 5.5,
            self.pen(colour, 2.2, false)
        );
    }

    fn write(&mut self, (x, middle): Point, anchor: &str, line: &[(Font, String)]) {
        let Some((first, _)) = line.iter().find(|piece| !piece.1.is_empty()) else { return };
        let span = |(font, text): &(Font, String)| {
            let family =
                if font.is_mono { format!(" font-family=\"{MONO}\"") } else { String::new() };
            let weight = if font.is_bold { " font-weight=\"600\"" } else { "" };
            let slant = if font.is_italic { " font-style=\"italic\"" } else { "" };
            let underline = if font.is_underlined { " text-decoration=\"underline\"" } else { "" };
            let (size, colour) = (font.size, self.theme.colour(font.colour));
            format!(
                "<tspan font-size=\"{size}\" fill=\"{colour}\"{family}{weight}{slant}{underline}>{}</tspan>",
                escaped(text)
            )
        };
        let (y, spans) = (middle + first.size * 0.36, line.iter().map(span).collect::<String>());
        self.elements += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\"{anchor} xml:space=\"preserve\">{spans}</text>\n"
        );
    }

    pub fn line(&mut self, start: Point, line: &[(Font, String)]) {
        self.write(start, "", line);
    }

    pub fn line_to(&mut self, end: Point, line: &[(Font, String)]) {
        self.write(end, " text-anchor=\"end\"", line);
    }

    pub fn text(&mut self, start: Point, font: Font, text: &str) {
        self.line(start, &[(font, text.into())]);
    }

    pub fn text_to(&mut self, end: Point, font: Font, text: &str) {
        self.line_to(end, &[(font, text.into())]);
    }

    pub fn centred(&mut self, area: Area, line: &[(Font, String)]) {
        self.write((area.left + area.width / 2.0, area.middle()), " text-anchor=\"middle\"", line);
    }

    pub fn chip(&mut self, area: Area, ground: &'static str, font: Font, text: &str) {
        self.fill(area, 5.0, ground);
        self.centred(area, &[(font, text.into())]);
    }

    /// Wraps the line below what `area` holds, between these margins.
    pub fn paragraph(&mut self, area: &mut Area, (left, right): (f64, f64), line: &Line) {
        for line in wrapped(line, area.width - left - right) {
            let strip = area.grow((line[0].0.size * 1.45).round());
            self.line((strip.left + left, strip.middle()), &line);
        }
    }

    pub fn document(self, width: f64, height: f64, title: &str, description: &str) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
             role=\"img\" font-family=\"{SANS}\">\n<title>{}</title>\n<desc>{}</desc>\n{}</svg>\n",
            escaped(title),
            escaped(description),
            self.elements
        )
    }
}
