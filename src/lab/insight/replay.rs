//! A scenario run again in a lab of its own, and what such a run comes to.

use super::variant::{Alternative, copy};
use super::{InquiryStatus, RunSummary, StoreSummary};
use crate::data::duration;
use crate::engine::report::Query;
use crate::engine::{Progress, RequestState, Status, Warehouse};
use crate::lab::identity::{Alignment, Guide};
use crate::lab::{Lab, Notice, StepReport, Tick};
use crate::model::{Object, Role};
use crate::scenario::{Outcome, Scenario, Verb};

const LISTED_REFUSALS: usize = 5;

pub struct Replay {
    pub lab: Lab,
    /// The position in its own scenario at which it stops.
    end: usize,
    /// A variant can have steps that the user's scenario lacks. All counting is by the user's steps,
    /// and this has the position that matches each of theirs.
    positions: Vec<usize>,
    notes: Vec<String>,
    /// Keeps the user's steps on their requests and rows, as adopting the variant does.
    guide: Option<Guide>,
}

impl Replay {
    /// The first `steps` steps of a scenario, with the files of a lab.
    pub fn new(lab: &Lab, scenario: Scenario, steps: usize) -> Replay {
        Replay::of_alternative(
            lab,
            Alternative { scenario, positions: None, notes: Vec::new() },
            steps,
        )
    }

    /// As much of a variant as matches the first `steps` steps of the lab's scenario.
    pub fn of_alternative(
        lab: &Lab,
        Alternative { scenario, positions, notes }: Alternative,
        steps: usize,
    ) -> Replay {
        let base = lab.scenario();
        let guide = positions.as_ref().and_then(|_| {
            Guide::new(
                base,
                &scenario,
                Alignment::in_order(&base.steps, &scenario.steps),
                &lab.files,
            )
        });
        let positions = positions.unwrap_or_else(|| (0..=scenario.steps.len()).collect());
        let end = positions[steps.min(positions.len() - 1)];
        let guide = guide.and_then(|guide| guide.within(0..end));
        Replay { lab: Lab::new(scenario, lab.files.clone()), end, positions, notes, guide }
    }

    /// How many of the user's steps it has taken.
    pub fn position(&self) -> usize {
        self.users_steps_within(self.lab.position())
    }

    fn users_steps_within(&self, position: usize) -> usize {
        self.positions.partition_point(|&matching| matching <= position).saturating_sub(1)
    }

    /// The reports of the steps that stand for the last of the user's steps.
    pub fn last_reports(&self) -> impl Iterator<Item = &StepReport> {
        let earlier = self.positions[self.position().saturating_sub(1)];
        self.lab.reports().rev().take_while(move |report| report.step > earlier)
    }

    /// The steps that a lab has taken.
    pub fn of(lab: &Lab) -> Replay {
        Replay::new(lab, copy(lab.scenario()), lab.position())
    }

    pub fn has_ended(&self) -> bool {
        self.lab.position() == self.end
    }

    /// Does about one package of work, and says whether that ended a step.
    pub fn tick(&mut self) -> Result<bool, Notice> {
        let tick = match &mut self.guide {
            Some(guide) => guide.tick(&mut self.lab),
            None => self.lab.tick(),
        };
        Ok(matches!(tick.map_err(|problem| vec![problem])?, Tick::StepDone))
    }

    /// The progress of one of so many replays.
    pub fn progress(&self, done: usize, all: usize) -> Result<InquiryStatus, Notice> {
        let (position, end) = (self.position(), self.users_steps_within(self.end).max(1));
        let fraction = (done as f64 + position as f64 / end as f64) / all as f64;
        Ok(InquiryStatus::Working(Progress {
            label: format!("Replaying step {} of {end}", end.min(position + 1)).into(),
            fraction,
        }))
    }

    pub fn summary(&self) -> RunSummary {
        let warehouse = self.lab.warehouse();
        let requests = warehouse.requests();
        let refused = || {
            self.lab
                .reports()
                .filter(|report| report.outcome == Outcome::Refused && report.verb != Verb::Expect)
        };
        let stores = warehouse.model().objects.values().filter(|object| object.kind.is_provider());
        RunSummary {
            steps: self.users_steps_within(self.end),
            notes: self.notes.clone(),
            requests: requests.len(),
            red_requests: requests.iter().filter(|request| request.status == Status::Red).count(),
            packages: requests.iter().map(|request| request.packages.len()).sum(),
            duration: warehouse.now() as f64,
            work: requests
                .iter()
                .map(|request| request.ended.saturating_sub(request.started) as f64)
                .sum(),
            refused: refused().count(),
            refusals: refused()
                .take(LISTED_REFUSALS)
                .map(|report| {
                    format!(
                        "Step {}: {}",
                        self.users_steps_within(report.step - 1) + 1,
                        report.message
                    )
                })
                .collect(),
            stores: stores.map(|object| store_summary(warehouse, object)).collect(),
        }
    }
}

fn store_summary(warehouse: &Warehouse, object: &Object) -> StoreSummary {
    let name = &object.name;
    let figures = (0..object.mode_column())
        .filter(|&column| object.fields[column].kind.is_key_figure())
        .collect();
    let (ready, readiness) = readiness(warehouse, object);
    StoreSummary {
        name: name.clone(),
        is_end: warehouse.model().dtps.values().all(|dtp| dtp.source.name != *name),
        totals: warehouse
            .report(&Query::of(name, figures))
            .map(|report| report.totals)
            .unwrap_or_default(),
        requests: warehouse.requests_in(name).count(),
        ready: ready.map(|moment| moment as f64),
        readiness,
    }
}

fn readiness(warehouse: &Warehouse, object: &Object) -> (Option<u64>, String) {
    let Some(last) = warehouse.requests_in(&object.name).rfind(|request| request.added > 0) else {
        return (None, "No request has written to it.".into());
    };
    let blocker =
        warehouse.not_green_in(&object.name).next().filter(|blocker| blocker.id <= last.id);
    let (ready, why) = match (object.role(), last.state, blocker) {
        (Role::Keyed, RequestState::Activated(by), _) => {
            let ended = warehouse.request(by).ended;
            (
                Some(ended),
                format!(
                    "but reports saw it only when activation {by} ended, after {}",
                    duration::format(ended)
                ),
            )
        }
        (Role::Keyed, ..) => (None, "and no report sees it before it is activated".into()),
        (Role::Master, ..) if !warehouse.store(&object.name).inbound.is_empty() => {
            (None, "and its changes wait for the change run".into())
        }
        (Role::Additive | Role::Appending, _, Some(blocker)) => {
            (None, format!("and no report sees it while request {} is not green", blocker.id))
        }
        _ => (
            Some(last.ended),
            format!(
                "and reports saw it at once: {} needs no activation for that",
                object.kind.with_article()
            ),
        ),
    };
    (
        ready,
        format!("Request {} was written after {}, {why}.", last.id, duration::format(last.ended)),
    )
}
