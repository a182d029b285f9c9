//! The answer to a trace: what each request contributes, and the headline that says so.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::story::{BRANCHES, Teller};
use super::trace::{Link, Place, Trace, TracedRows};
use crate::data::words::{count, grouped};
use crate::data::{Aggregation, Field, is_reject};
use crate::engine::Warehouse;
use crate::lab::Lab;
use crate::lab::insight::rows::{cell, number};
use crate::lab::insight::{Contribution, Explanation};
use crate::model::{Dtp, ObjectKind, Role};

const CONTRIBUTIONS: usize = 20;
const HEADLINE_TERMS: usize = 4;

/// A request, or 0 for a direct write, and in a merge the package and record that it read.
type Origin = (u32, Option<(usize, usize)>);

impl Trace {
    /// The sums by origin, and whether a row was overwritten on the way.
    fn shares(&self, warehouse: &Warehouse) -> (BTreeMap<Origin, i128>, bool) {
        let (mut shares, mut is_overwritten) = (BTreeMap::new(), false);
        let request = |lot: &TracedRows| lot.request(warehouse).unwrap_or(0);
        for lot in &self.lots[..self.roots] {
            let is_image =
                lot.place == Place::Stored && warehouse.request(request(lot)).is_activation();
            if lot.place != Place::Active
                && !is_image
                && (self.total.is_some() || lot.links.len() < 2)
            {
                for &row in &lot.wanted {
                    *shares.entry((request(lot), None)).or_default() += i128::from(lot.value(row));
                }
                continue;
            }
            for link in &lot.links {
                let parent = &self.lots[link.lot as usize];
                let origin = (
                    request(parent),
                    (parent.place == Place::Read).then(|| parent.rows.locate(link.parent)),
                );
                is_overwritten |= !link.counts;
                if link.counts {
                    *shares.entry(origin).or_default() += i128::from(link.value);
                }
            }
        }
        (shares, is_overwritten)
    }

    fn headline(
        &self,
        warehouse: &Warehouse,
        field: &Field,
        value: i128,
        answer: &mut Explanation,
    ) {
        let ((shares, is_overwritten), mut rest) = (self.shares(warehouse), value);
        for (&(request, record), &share) in shares.iter().take(CONTRIBUTIONS) {
            let origin = match record {
                Some((package, record)) => {
                    format!("record {} of package {}", record + 1, package + 1)
                }
                None if request == 0 => "rows written without a request".into(),
                None => format!("request {request}"),
            };
            answer.contributions.push(Contribution {
                value: number(field, share),
                origin,
                request: Some(request).filter(|&id| id > 0),
            });
            rest -= share;
        }
        let unlisted = shares.len().saturating_sub(CONTRIBUTIONS);
        if rest != 0 || unlisted > 0 {
            let origin = if unlisted > 0 {
                count(unlisted, "other origin")
            } else {
                "a routine or a later change".into()
            };
            answer.contributions.push(Contribution {
                value: number(field, rest),
                origin,
                request: None,
            });
        }
        let mut sum = String::new();
        for (at, term) in answer.contributions.iter().enumerate().take(HEADLINE_TERMS) {
            let (sign, size) = match term.value.strip_prefix('-') {
                _ if at == 0 => ("", term.value.as_str()),
                Some(size) => (" − ", size),
                None => (" + ", term.value.as_str()),
            };
            sum += &format!("{sign}{} from {}", grouped(size), term.origin);
        }
        let (object, terms) = (&self.lots[0].object, answer.contributions.len());
        let update = |dtp: &Rc<Dtp>| dtp.transformation.updates[dtp.target.column(&field.name)?];
        let overwrites = warehouse
            .model()
            .dtps_into(&object.name)
            .all(|dtp| update(dtp) == Some(Aggregation::Overwrite));
        let reason = match object.role() {
            _ if field.extreme == Some(Aggregation::Min) => "; the key figure keeps its minimum",
            _ if field.extreme == Some(Aggregation::Max) => "; the key figure keeps its maximum",
            _ if is_overwritten && !overwrites => "; other rows do not count",
            _ if is_overwritten => "; other values were overwritten",
            _ if terms < 2
                || self.lots[..self.roots].iter().any(|lot| lot.object.name != object.name) =>
            {
                ""
            }
            _ if object.kind == ObjectKind::Cube => "; a cube only adds",
            Role::Additive => "; a data mart only adds",
            Role::Appending => "; this store keeps every row, and a report adds them all",
            _ if self.total.is_none() => "; the field is summed",
            _ => "",
        };
        answer.value = number(field, value);
        let unit = self.total.as_ref().map_or("", |total| &total.1);
        let whole = format!("{} {unit}", grouped(&answer.value));
        answer.headline = match &answer.contributions[..] {
            [] => format!("{}: no row contributes to it", whole.trim_end()),
            [only] => format!("{} comes from {}{reason}", whole.trim_end(), only.origin),
            _ => format!(
                "{} = {sum}{}{reason}",
                whole.trim_end(),
                if terms > HEADLINE_TERMS { " + …" } else { "" }
            ),
        };
    }

    pub(super) fn summary(&self, lab: &Lab) -> Explanation {
        let (warehouse, roots) = (lab.warehouse(), &self.lots[..self.roots]);
        let mut teller = Teller { trace: self, lab, story: Vec::new() };
        let mut links = Vec::new();
        for (lot, index) in roots.iter().zip(0..) {
            // Every request gets its turn before any has a second.
            let link = |(&parent, row)| Link {
                row,
                lot: index,
                parent,
                value: 0,
                counts: true,
                group: None,
            };
            links.extend(lot.wanted.iter().zip(0..BRANCHES as u32).map(link));
        }
        let turns: Vec<Link> = (0..BRANCHES as u32)
            .flat_map(|turn| links.iter().filter(move |link| link.row == turn))
            .take(BRANCHES)
            .copied()
            .collect();
        links.retain(|link| turns.iter().any(|own| (own.lot, own.row) == (link.lot, link.row)));
        teller.tell_all(0, None, &links, roots.iter().map(|lot| lot.wanted.len()).sum());
        self.notes.iter().for_each(|note| teller.say(0, note.clone()));
        let mut answer = Explanation {
            story: teller.story,
            marks: self.marks(warehouse),
            ..Explanation::default()
        };
        let traced = roots.first().and_then(|lot| Some((lot, &lot.object.fields[lot.column?])));
        match (traced, &self.total) {
            (Some((_, field)), Some(total)) => {
                self.headline(warehouse, field, total.0, &mut answer)
            }
            (None, Some(_)) => {
                (answer.headline, answer.value) = ("0: no row contributes to it".into(), "0".into())
            }
            (traced, None) => {
                let (lot, first) = (&roots[0], answer.story[0].sentence.clone());
                let value = lot.value(lot.wanted[0]);
                match traced {
                    Some((_, field)) if field.kind.is_key_figure() && !is_reject(value) => {
                        self.headline(warehouse, field, value.into(), &mut answer)
                    }
                    _ => {
                        (answer.headline, answer.value) =
                            (first.clone(), traced.map_or(String::new(), |own| cell(own.1, value)))
                    }
                }
                if lot.place == Place::Stack {
                    answer.headline = format!("{first} {}", self.notes.join(" "));
                }
            }
        }
        answer
    }
}
