//! What each object, DTP, provider and chain shows, as the page's cards do without their buttons.

use stagelab::data::words::grouped;
use stagelab::lab::view::layout::Place;
use stagelab::lab::view::{
    ChainView, DtpView, ObjectView, ProviderView, RequestLine, Sign, Summary, TableView, View,
    result_look,
};

use super::font::Font;
use super::part::{Badge, CAPTION_HEIGHT, PADDING, Part};
use super::svg::{Area, Svg};
use super::table::Grid;

const SHOWN_REQUESTS: usize = 4;
const NAME: Font = Font::BODY.sized(15.0).bold();
const PILL: Font = Font::BODY.sized(12.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Plain,
    Virtual,
    Stack {
        is_filled: bool,
    },
    /// A closed DTP, with so many records on its error stack.
    Pill {
        stacked: usize,
    },
}

pub struct Card<'a> {
    /// What edges call it.
    pub node: String,
    pub shape: Shape,
    kind: &'a str,
    name: &'a str,
    parts: Vec<Part<'a>>,
}

/// Where a card has come to lie, and the height of each of its tables' titles.
pub struct Drawn {
    pub area: Area,
    pub tables: Vec<(String, f64)>,
}

fn table(title: String, table: &TableView, is_open: bool) -> Part<'_> {
    Part::Table(title, table, is_open.then(|| Grid::of(table, true)))
}

fn summary(summary: &Summary) -> impl Iterator<Item = Part<'_>> {
    let totals = summary.totals.iter().map(|total| Part::Total(total, summary.totals.len() == 1));
    totals.chain(summary.notes.iter().map(|note| Part::Warning(note.to_string())))
}

fn requests<'a>(requests: &[RequestLine]) -> Part<'a> {
    let newest = &requests[requests.len().saturating_sub(SHOWN_REQUESTS)..];
    Part::Badges(
        newest.iter().map(|request| Badge(request.look(), request.id.to_string())).collect(),
    )
}

impl<'a> Card<'a> {
    fn new(kind: &'a str, name: &'a str, parts: Vec<Part<'a>>) -> Card<'a> {
        Card { node: name.into(), shape: Shape::Plain, kind, name, parts }
    }

    /// One card, or an open DTP and its error stack.
    pub fn at(view: &'a View, place: Place) -> Vec<Card<'a>> {
        match place {
            Place::Object(at) => vec![Card::of_object(&view.objects[at], view.opens_object(at))],
            Place::Dtp(at) => Card::of_dtp(&view.dtps[at], view.opens_dtp(at)),
            Place::Provider(at) => vec![Card::of_provider(&view.providers[at])],
            Place::Chain(at) => vec![Card::of_chain(&view.chains[at])],
        }
    }

    fn of_object(object: &'a ObjectView, is_open: bool) -> Card<'a> {
        let mut parts = vec![Part::Traits(object.traits.iter().map(ToString::to_string).collect())];
        parts.extend(object.tables.iter().map(|own| table(own.heading.to_string(), own, is_open)));
        let subscribers = object.extractor.iter().flat_map(|own| &own.subscribers);
        parts.extend(subscribers.map(|own| Part::Text(Font::MUTED, own.to_string())));
        if is_open {
            parts.extend(object.lanes.iter().map(Part::Lanes).chain(summary(&object.summary)));
        }
        parts.push(requests(&object.requests));
        Card::new(object.kind.title(), &object.name, parts)
    }

    fn of_dtp(dtp: &'a DtpView, is_open: bool) -> Vec<Card<'a>> {
        if !is_open {
            let shape = Shape::Pill { stacked: dtp.stack.as_ref().map_or(0, |stack| stack.count) };
            return vec![Card {
                shape,
                ..Card::new(if dtp.delta { "delta" } else { "full" }, &dtp.name, Vec::new())
            }];
        }
        let mut parts = vec![Part::Traits(dtp.traits.iter().map(ToString::to_string).collect())];
        match &dtp.run {
            Some(run) => {
                let (transferred, added) =
                    (grouped(run.request.transferred), grouped(run.request.added));
                parts.extend(
                    run.packages.iter().map(Part::Package).chain(run.lanes.iter().map(Part::Lanes)),
                );
                parts.push(Part::Text(
                    Font::MUTED,
                    format!("{transferred} transferred · {added} added"),
                ));
                parts.push(requests(std::slice::from_ref(&run.request)));
            }
            None => parts.push(Part::Text(Font::MUTED, "No request yet.".into())),
        }
        let key = if dtp.group.is_empty() {
            "No key".into()
        } else {
            format!("Key: {}", dtp.group.join(", "))
        };
        let stack = dtp.stack.as_ref().map(|stack| Card {
            node: stack.name.to_string(),
            shape: Shape::Stack { is_filled: stack.count > 0 },
            ..Card::new("Error stack", &dtp.name, vec![table(key, stack, true)])
        });
        [Card::new(if dtp.delta { "Delta DTP" } else { "Full DTP" }, &dtp.name, parts)]
            .into_iter()
            .chain(stack)
            .collect()
    }

    fn of_provider(provider: &'a ProviderView) -> Card<'a> {
        let recipe = provider.recipe.iter().map(|line| Part::Text(Font::BODY, line.to_string()));
        let parts = recipe.chain(summary(&provider.summary)).collect();
        Card { shape: Shape::Virtual, ..Card::new(provider.kind.title(), &provider.name, parts) }
    }

    fn of_chain(chain: &'a ChainView) -> Card<'a> {
        let traits = [chain.manner.to_string()]
            .into_iter()
            .chain(chain.is_scheduled.then(|| "scheduled".into()));
        let mut parts = vec![Part::Traits(traits.collect())];
        if let Some(run) = &chain.latest {
            let (class, sign, word) = result_look(run.result);
            parts.push(Part::Text(Font::MUTED, format!("Run {} at {}", run.number, run.started)));
            parts.push(Part::Badges(vec![Badge((class, sign), word.into())]));
        }
        Card::new("Process chain", &chain.name, parts)
    }

    fn stack_badge(&self) -> Option<Badge> {
        let Shape::Pill { stacked: stacked @ 1.. } = self.shape else { return None };
        Some(Badge(("red", Sign::Cross), grouped(stacked)))
    }

    pub fn width(&self) -> f64 {
        let width = match self.shape {
            Shape::Pill { .. } => {
                PILL.bold().width(self.name)
                    + PILL.width(self.kind)
                    + self.stack_badge().map_or(0.0, |own| own.width())
            }
            _ => NAME.width(self.name),
        };
        self.parts.iter().map(Part::width).fold(width + 2.0 * PADDING + 4.0, f64::max).ceil()
    }

    /// Below what `column` holds.
    pub fn draw(&self, svg: &mut Svg, column: &mut Area, is_active: bool) -> Drawn {
        let (mut contents, mut tables, mut area) = (svg.layer(), Vec::new(), column.grow(0.0));
        if let Shape::Pill { .. } = self.shape {
            area = Area {
                height: 26.0,
                ..area.inset(((area.width - self.width()) / 2.0).floor(), 0.0)
            };
            let mut label = area;
            if let Some(badge) = self.stack_badge() {
                label.width -= badge.width();
                badge.draw(&mut contents, label.right() - 3.0, area.middle());
            }
            contents.centred(
                label,
                &[
                    (PILL.bold(), self.name.into()),
                    (PILL.coloured("muted"), format!(" {}", self.kind)),
                ],
            );
        } else {
            let header = area.grow(49.0);
            contents.text(
                (header.left + PADDING, header.top + 18.0),
                Font::EYEBROW,
                &self.kind.to_uppercase(),
            );
            contents.text((header.left + PADDING, header.top + 36.0), NAME, self.name);
            for part in &self.parts {
                if let Part::Table(_, table, _) = part {
                    tables.push((table.name.to_string(), area.bottom() + CAPTION_HEIGHT / 2.0));
                }
                part.draw(&mut contents, &mut area);
            }
            area.grow(11.0);
        }
        let radius = if let Shape::Pill { .. } = self.shape { 13.0 } else { 10.0 };
        let border = match self.shape {
            _ if is_active => "accent",
            Shape::Virtual => "edge",
            Shape::Stack { is_filled: true } => "red",
            _ => "line-strong",
        };
        let mut card = svg.layer();
        card.fill(
            area.inset(-3.0, -3.0),
            radius + 3.0,
            if is_active { "accent-soft" } else { "none" },
        );
        card.fill(area, radius, "surface");
        card.add(contents);
        card.outline(area, radius, border, self.shape == Shape::Virtual);
        svg.add_named(&self.node, card);
        column.grow(area.height);
        Drawn { area, tables }
    }
}
