//! Two variants, replayed a step each in turn.

use std::rc::Rc;

use super::difference::{compared_tables, difference};
use super::investigation::Work;
use super::lockstep::Lockstep;
use super::replay::Replay;
use super::variant::{Alternative, copy};
use super::{Comparison, Divergence, InquiryStatus, Insight, Variant};
use crate::data::words::{count, list, verb};
use crate::engine::Warehouse;
use crate::engine::report::Total;
use crate::lab::{Lab, Notice};
use crate::model::{Model, Node, TableName};
use crate::scenario::{self, Outcome, Scenario, Verb};

pub struct Comparing {
    sides: [Replay; 2],
    /// Whether each step of the base is known to have its counterpart in the variant, however that is worded.
    has_same_steps: bool,
    /// The steps that both have taken or lack, and the warehouses' revisions before the last of them.
    steps: usize,
    revisions: [u64; 2],
    /// The tables that are compared while the sides have these models.
    tables: Option<([Rc<Model>; 2], Vec<TableName>)>,
    lockstep: Lockstep,
    /// The tables still to compare: after a step, or in the end.
    pending: Vec<TableName>,
    is_final: bool,
    answer: Comparison,
}

/// Whether the two do the same at each step, if perhaps with other settings or rows.
fn has_same_deeds(one: &Scenario, other: &Scenario) -> bool {
    let is_alike = |(one, other): (&Node, &Node)| match (scenario::verb(one), scenario::verb(other))
    {
        ((Some(Verb::Change), _), (Some(Verb::Change), _)) => true,
        (one, other) => one == other,
    };
    one.steps.len() == other.steps.len() && one.steps.iter().zip(&other.steps).all(is_alike)
}

impl Comparing {
    pub fn new(lab: &Lab, variant: &Variant, steps: Option<usize>) -> Result<Comparing, Notice> {
        let other = Alternative::of(lab.scenario(), variant)?;
        let has_matching_position = !matches!(variant, Variant::Earlier(_))
            || has_same_deeds(lab.scenario(), &other.scenario);
        let steps = steps.filter(|_| has_matching_position).unwrap_or(usize::MAX);
        Ok(Comparing {
            has_same_steps: other.positions.is_some(),
            sides: [
                Replay::new(lab, copy(lab.scenario()), steps),
                Replay::of_alternative(lab, other, steps),
            ],
            steps: 0,
            revisions: [0; 2],
            tables: None,
            lockstep: Lockstep::default(),
            pending: Vec::new(),
            is_final: false,
            answer: Comparison::default(),
        })
    }

    fn warehouses(&self) -> [&Warehouse; 2] {
        self.sides.each_ref().map(|side| side.lab.warehouse())
    }

    fn diverge(&mut self, how: String) {
        self.answer.divergence = Some(Divergence {
            step: self.steps - 1,
            sentence: format!("Step {} {how}.", self.steps),
        });
        self.pending.clear();
    }

    /// Looks at the step that both have just taken.
    fn check_step(&mut self) {
        let deeds = self.sides.each_ref().map(|side| match side.last_reports().next() {
            _ if self.has_same_steps => String::new(),
            Some(report) if side.position() == self.steps => {
                format!("`{} {}`", report.verb.keyword(), report.subject)
            }
            _ => "missing".into(),
        });
        let outcomes = self.sides.each_ref().map(|side| {
            let mut outcomes = side.last_reports().map(|report| report.outcome);
            outcomes.find(|&outcome| outcome != Outcome::Green).unwrap_or(Outcome::Green).name()
        });
        let differing = [deeds.each_ref().map(String::as_str), outcomes]
            .into_iter()
            .find(|pair| pair[0] != pair[1]);
        if let Some([base, variant]) = differing {
            return self.diverge(format!("is {base} in the base and {variant} in the variant"));
        }
        let warehouses = self.sides.each_ref().map(|side| side.lab.warehouse());
        let models = warehouses.map(|warehouse| warehouse.model().clone());
        self.tables.take_if(|(known, _)| {
            !(Rc::ptr_eq(&known[0], &models[0]) && Rc::ptr_eq(&known[1], &models[1]))
        });
        let tables =
            &self.tables.get_or_insert_with(|| (models.clone(), compared_tables(warehouses))).1;
        let has_changed = |owner: &str| {
            let changed =
                |(warehouse, since): (&&Warehouse, u64)| match warehouse.model().objects.get(owner)
                {
                    Some(object) if object.extractor.is_none() => {
                        warehouse.store(owner).revision > since
                    }
                    _ => warehouse.revision() > since,
                };
            warehouses.iter().zip(self.revisions).any(changed)
        };
        let by_owner = tables.chunk_by(|left, right| left.owner == right.owner);
        let changed: Vec<&[TableName]> =
            by_owner.filter(|own| has_changed(own[0].owner.as_str())).collect();
        self.lockstep.follow(warehouses, changed.iter().map(|own| own[0].owner.as_str()));
        let doubtful = changed
            .into_iter()
            .flatten()
            .filter(|name| !self.lockstep.vouches_for(warehouses, name));
        (self.pending, self.revisions) =
            (doubtful.rev().cloned().collect(), warehouses.map(Warehouse::revision));
    }

    fn finish(&mut self) -> Comparison {
        let mut answer = std::mem::take(&mut self.answer);
        [answer.base, answer.variant] = self.sides.each_ref().map(Replay::summary);
        let changed = answer.base.stores.iter().rev().find_map(|base| {
            let variant = answer.variant.stores.iter().find(|other| other.name == base.name)?;
            let only = |own: &[Total], other: &[Total]| {
                list(own.iter().filter(|total| !other.contains(total)).map(Total::describe))
            };
            let (old, new) =
                (only(&base.totals, &variant.totals), only(&variant.totals, &base.totals));
            (!old.is_empty() && !new.is_empty())
                .then(|| format!("{} has {new} in the variant, against {old}.", base.name))
        });
        let tables = answer.tables.len();
        answer.headline = changed.unwrap_or_else(|| match tables {
            0 => "Both variants end with the same rows.".into(),
            _ => format!(
                "{} {}: {}.",
                count(tables, "table"),
                verb(tables, "differs", "differ"),
                list(answer.tables.iter().map(|own| &own.table))
            ),
        });
        answer
    }
}

impl Work for Comparing {
    fn advance(&mut self, _: &Lab) -> Result<InquiryStatus, Notice> {
        let steps = self.steps;
        if let Some(name) = self.pending.pop() {
            match difference(self.warehouses(), &name) {
                Some(found) if self.is_final => self.answer.tables.push(found),
                Some(_) => self.diverge(format!("is the first to leave different rows, in {name}")),
                None => {}
            }
        } else if self.is_final {
            return Ok(InquiryStatus::Done(Insight::Compare(Box::new(self.finish()))));
        } else if let Some(side) =
            self.sides.iter_mut().find(|side| side.position() == steps && !side.has_ended())
        {
            side.tick()?;
        } else if self.sides.iter().any(|side| side.position() > steps) {
            self.steps += 1;
            if self.answer.divergence.is_none() {
                self.check_step();
            }
        } else {
            self.is_final = true;
            if self.answer.divergence.is_some() {
                self.pending = compared_tables(self.warehouses()).into_iter().rev().collect();
            }
        }
        self.sides[0].progress(0, 1)
    }
}
