//! Looks for the traps of each DTP and join. Where a routine sees whole packages, replays with other
//! package sizes tell whether that matters, and which semantic group ends it.

use std::rc::Rc;

use super::difference::difference;
use super::fixes::set_dtp;
use super::investigation::Work;
use super::replay::Replay;
use super::variant::{Alternative, toml};
use super::{Finding, InquiryStatus, Insight, Trap, join_trap, traps};
use crate::data::words::{count, grouped};
use crate::engine::Progress;
use crate::lab::{Lab, Notice};
use crate::model::{Dtp, Node, ROUTINES, TableKind, TableName};

const WHOLE: usize = 1_000_000_000;
/// A trial cuts the largest request into about so many packages.
const TRIAL_PACKAGES: usize = 16;
const TRIED_GROUPS: usize = 4;

pub struct Advising {
    /// The DTPs still to look at, the last one first.
    dtps: Vec<Rc<Dtp>>,
    trial: Option<Trial>,
    findings: Vec<Finding>,
}

struct Trial {
    dtp: Rc<Dtp>,
    /// The run with one package a request, which the others are compared with.
    whole: Replay,
    cut: Replay,
    size: usize,
    /// The field that `cut` groups by, and those still to try.
    group: Option<String>,
    groups: Vec<String>,
    /// How many rows the size changes, once that is known.
    changed: usize,
}

fn replay(lab: &Lab, dtp: &Dtp, size: usize, group: Option<&String>) -> Result<Replay, Notice> {
    let mut overrides = vec![(format!("dtp.{}.package_size", dtp.name), size.to_string())];
    overrides.extend(group.map(|field| {
        (format!("dtp.{}.semantic_group", dtp.name), toml(&Node::list([field.clone()])))
    }));
    Ok(Replay::of_alternative(
        lab,
        Alternative::overridden(lab.scenario(), &overrides)?,
        lab.position(),
    ))
}

impl Trial {
    fn new(lab: &Lab, dtp: Rc<Dtp>) -> Option<Trial> {
        let warehouse = lab.warehouse();
        let model = warehouse.model();
        let definition = model
            .document
            .at(&["transformation", model.transformation(&dtp.source.name, &dtp.target.name)?.0])?;
        let code = ROUTINES
            .iter()
            .filter_map(|key| definition.get(key)?.scalar())
            .collect::<String>()
            .to_uppercase();
        let requests = warehouse
            .requests_in(&dtp.target.name)
            .filter(|own| own.dtp().is_some_and(|own| own.name == dtp.name));
        let rows = requests
            .map(|request| request.transferred)
            .max()
            .filter(|&rows| rows > 1 && !code.is_empty())?;
        let size =
            if dtp.package_size < rows { dtp.package_size } else { rows.div_ceil(TRIAL_PACKAGES) };
        let is_named = |field: &&Rc<crate::data::Field>| {
            !field.kind.is_key_figure() && code.contains(&field.name.to_uppercase())
        };
        let mut groups: Vec<String> = dtp
            .source
            .own_fields()
            .iter()
            .filter(is_named)
            .take(TRIED_GROUPS)
            .map(|own| own.name.clone())
            .collect();
        groups.reverse();
        let (whole, cut) =
            (replay(lab, &dtp, WHOLE, None).ok()?, replay(lab, &dtp, size, None).ok()?);
        Some(Trial { dtp, whole, cut, size, group: None, groups, changed: 0 })
    }

    /// How many rows of the target differ between the two runs.
    fn differing(&self) -> usize {
        let table = TableName::new(&self.dtp.target.name, TableKind::Report);
        let found = difference([&self.whole, &self.cut].map(|side| side.lab.warehouse()), &table);
        found.map_or(0, |found| found.base.differing.max(found.variant.differing))
    }

    fn finding(&self, group: Option<&String>) -> Finding {
        let dtp = &*self.dtp;
        let (remedy, fix) = match group {
            Some(field) => (
                format!("Group by {field}, which keeps its rows in one package."),
                set_dtp(dtp, "semantic_group", Node::list([field.clone()])),
            ),
            None => (
                "Send each request as one package, or rewrite the routine.".into(),
                set_dtp(dtp, "package_size", WHOLE.into()),
            ),
        };
        let explanation = format!(
            "A routine of {} sees one package at a time. A package size of {} changes {} of {}, against one package for each request.",
            dtp.name,
            grouped(self.size),
            count(self.changed, "row"),
            dtp.target.name
        );
        let title = "The result changes with the package size".into();
        Finding {
            trap: Trap::DependsOnPackageSize,
            title,
            explanation,
            subject: dtp.name.clone(),
            remedy,
            fix,
        }
    }
}

impl Advising {
    pub fn new(lab: &Lab) -> Advising {
        Advising {
            dtps: lab.warehouse().model().dtps.values().rev().cloned().collect(),
            trial: None,
            findings: Vec::new(),
        }
    }

    /// The trial after one more slice, unless that ends it.
    fn try_on(&mut self, lab: &Lab, mut trial: Trial) -> Result<Option<Trial>, Notice> {
        let side = if trial.whole.has_ended() { &mut trial.cut } else { &mut trial.whole };
        if !side.has_ended() {
            side.tick()?;
            return Ok(Some(trial));
        }
        let differing = trial.differing();
        if differing == 0 {
            self.findings.extend(trial.group.as_ref().map(|group| trial.finding(Some(group))));
            return Ok(None);
        }
        if trial.group.is_none() {
            trial.changed = differing;
        }
        trial.group = trial.groups.pop();
        if trial.group.is_none() {
            self.findings.extend((trial.dtp.package_size < WHOLE).then(|| trial.finding(None)));
            return Ok(None);
        }
        trial.cut = replay(lab, &trial.dtp, trial.size, trial.group.as_ref())?;
        Ok(Some(trial))
    }
}

impl Work for Advising {
    fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice> {
        if let Some(trial) = self.trial.take() {
            self.trial = self.try_on(lab, trial)?;
        }
        while self.trial.is_none() {
            let Some(dtp) = self.dtps.pop() else {
                let providers = lab.warehouse().model().providers.values();
                self.findings.extend(
                    providers
                        .filter_map(|provider| join_trap::of_provider(lab.warehouse(), provider)),
                );
                return Ok(InquiryStatus::Done(Insight::Advice(std::mem::take(
                    &mut self.findings,
                ))));
            };
            self.findings.extend(traps::of_dtp(lab, &dtp));
            self.trial = Trial::new(lab, dtp);
        }
        let fraction =
            1.0 - (self.dtps.len() as f64 + 0.5) / lab.warehouse().model().dtps.len() as f64;
        Ok(InquiryStatus::Working(Progress {
            label: "Trying other package sizes".into(),
            fraction,
        }))
    }
}
