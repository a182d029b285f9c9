//! Process chains: their graphs, their log, and a run as a timeline of steps and packages.

use serde::{Deserialize, Serialize};

use crate::data::duration;
use crate::engine::chain::{ChainEntry, ChainRun, EntryResult};
use crate::engine::{RequestId, Warehouse};
use crate::model::{Chain, ChainStep, Collector, Link, Process, Signal, name_of};

const LISTED_RUNS: usize = 60;
const SHOWN_ENTRIES: usize = 100;
const SHOWN_PACKAGES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainView {
    pub name: String,
    /// "Streaming, pushed".
    pub manner: String,
    pub is_scheduled: bool,
    pub steps: Vec<ChainStepView>,
    pub latest: Option<RunLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainStepView {
    pub title: String,
    pub subject: String,
    /// The name that the user has given it.
    pub name: Option<String>,
    /// `AND`, `OR` or `EXOR`, where several links meet.
    pub collector: Option<String>,
    /// The step that each link comes from, or none for the start, and when it fires.
    pub links: Vec<(Option<usize>, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunLine {
    pub number: usize,
    pub chain: String,
    pub started: String,
    pub took: String,
    pub result: EntryResult,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainLog {
    /// The newest first.
    pub runs: Vec<RunLine>,
    pub chosen: Option<RunLine>,
    pub entries: Vec<EntryView>,
}

/// Times are parts of the whole run's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntryView {
    /// The position of its step in the chain as that is now. A step that has gone since has none.
    pub step: Option<usize>,
    pub title: String,
    pub result: EntryResult,
    pub message: String,
    pub request: Option<RequestId>,
    pub took: String,
    /// When it was ready, started and ended.
    pub times: [f32; 3],
    /// Each package's process, start and end.
    pub packages: Vec<(usize, f32, f32)>,
}

/// The runs under way, then those that have ended, the newest first. A repaired run comes once.
fn runs(warehouse: &Warehouse) -> impl Iterator<Item = &ChainRun> {
    let mut seen = std::collections::BTreeSet::new();
    warehouse
        .agenda()
        .runs
        .values()
        .rev()
        .chain(warehouse.chain_log().iter().rev())
        .filter(move |run| seen.insert(run.number))
}

fn is_under_way(entry: &ChainEntry) -> bool {
    matches!(entry.result, EntryResult::Waiting | EntryResult::Running)
}

fn span(warehouse: &Warehouse, run: &ChainRun) -> (u64, u64) {
    let ends = run.entries.iter().map(|entry| {
        if is_under_way(entry) { warehouse.now().max(entry.ready) } else { entry.end }
    });
    (run.entries.first().map_or(0, |entry| entry.ready), ends.max().unwrap_or(0))
}

impl RunLine {
    fn of(warehouse: &Warehouse, run: &ChainRun) -> RunLine {
        let (start, end) = span(warehouse, run);
        let result = match run.entries.last().map(|entry| entry.result) {
            _ if run.entries.iter().any(is_under_way) => EntryResult::Running,
            _ if run.is_red() => EntryResult::Red,
            Some(EntryResult::Merged) => EntryResult::Merged,
            _ => EntryResult::Green,
        };
        RunLine {
            number: run.number,
            chain: run.chain.name.clone(),
            started: warehouse.time_text(start),
            took: duration::format(end.saturating_sub(start)),
            result,
        }
    }
}

impl ChainView {
    pub(super) fn of(warehouse: &Warehouse, chain: &Chain) -> ChainView {
        let link = |link: &Link| {
            let when = match link.on {
                None => "always".into(),
                Some(Signal::Success) => String::new(),
                Some(Signal::Error) => "on error".into(),
                Some(Signal::Branch(at))
                    if link.from.is_some_and(|from| chain.steps[from].conditions.len() == at) =>
                {
                    "else".into()
                }
                Some(Signal::Branch(at)) => format!("if {}", at + 1),
            };
            (link.from, when)
        };
        let step = |(index, step): (usize, &ChainStep)| ChainStepView {
            name: chain.chosen_name(index).map(String::from),
            title: step.process.title().to_string(),
            subject: if step.process == Process::Decide {
                crate::data::words::count(step.conditions.len(), "condition")
            } else {
                step.subject.clone()
            },
            collector: (step.after.len() > 1)
                .then(|| name_of(Collector::CHOICES, step.collector).to_uppercase()),
            links: step.after.iter().map(link).collect(),
        };
        let kind = if chain.steps.iter().any(|step| step.process == Process::Realtime) {
            "Daemon"
        } else if chain.streaming {
            "Streaming"
        } else {
            "Classic"
        };
        let start = chain
            .period
            .map_or(if chain.streaming { "pushed" } else { "started by hand" }.into(), |period| {
                format!("every {}", duration::format(period))
            });
        ChainView {
            name: chain.name.clone(),
            manner: format!("{kind}, {start}"),
            is_scheduled: warehouse.agenda().scheduled.contains(&chain.name),
            steps: chain.steps.iter().enumerate().map(step).collect(),
            latest: runs(warehouse)
                .take(1000)
                .find(|run| run.chain.name == chain.name)
                .map(|run| RunLine::of(warehouse, run)),
        }
    }
}

impl ChainLog {
    pub(super) fn of(warehouse: &Warehouse, chain: &str, number: Option<usize>) -> ChainLog {
        let listed: Vec<&ChainRun> =
            runs(warehouse).filter(|run| run.chain.name == chain).take(LISTED_RUNS).collect();
        let chosen = listed.iter().find(|run| Some(run.number) == number).or(listed.first());
        let entries = chosen.map(|run| {
            let present = warehouse.model().chains.get(chain);
            let positions =
                present.map(|present| present.positions_of(&run.chain)).unwrap_or_default();
            let view = |entry: &ChainEntry| {
                EntryView::of(warehouse, run, entry, positions.get(entry.step).copied().flatten())
            };
            run.entries.iter().take(SHOWN_ENTRIES).map(view).collect()
        });
        ChainLog {
            runs: listed.iter().map(|run| RunLine::of(warehouse, run)).collect(),
            chosen: chosen.map(|run| RunLine::of(warehouse, run)),
            entries: entries.unwrap_or_default(),
        }
    }
}

impl EntryView {
    fn of(
        warehouse: &Warehouse,
        run: &ChainRun,
        entry: &ChainEntry,
        position: Option<usize>,
    ) -> EntryView {
        let ((first, last), step) = (span(warehouse, run), &run.chain.steps[entry.step]);
        let part = |moment: u64| {
            (moment.saturating_sub(first) as f32 / last.saturating_sub(first).max(1) as f32)
                .min(1.0)
        };
        let (start, end) = (
            if entry.result == EntryResult::Waiting { last } else { entry.start },
            if is_under_way(entry) { last } else { entry.end },
        );
        // A repaired request no longer shows the try that it replaces.
        let request = entry
            .request
            .map(|id| warehouse.request(id))
            .filter(|request| request.started == entry.start);
        let packages = request.map(|request| {
            let times = request.package_times(&warehouse.model().settings.costs);
            let scale = (request.ended - request.started) as f64
                / times.iter().map(|time| time.1).max().unwrap_or(1).max(1) as f64;
            let at = |time: u64| part(request.started + (time as f64 * scale) as u64);
            request
                .packages
                .iter()
                .zip(times)
                .take(SHOWN_PACKAGES)
                .map(|(package, time)| (package.slot.process, at(time.0), at(time.1)))
                .collect()
        });
        EntryView {
            step: position,
            title: format!("{} {}", step.process.title(), step.subject),
            result: entry.result,
            message: entry.message.clone().unwrap_or_default().to_string(),
            request: entry.request,
            took: duration::format(end.saturating_sub(start)),
            times: [entry.ready, start, end].map(part),
            packages: packages.unwrap_or_default(),
        }
    }
}
