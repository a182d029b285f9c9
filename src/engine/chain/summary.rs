//! The last beat of a step in which time has passed: how its chain run ended, or what happened
//! while it waited.

use super::clock_step::Until;
use super::remarks;
use crate::data::duration;
use crate::engine::beat::{Beat, Finish};
use crate::engine::state::{ChainEntry, ChainRun, Phase, Status};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;

/// So many failed chain steps are named.
const LISTED_FAILURES: usize = 3;

/// Where the warehouse stood when time began to pass.
#[derive(Clone, Copy)]
pub(super) struct TimeMark {
    pub time: u64,
    ended_runs: usize,
    requests: usize,
}

impl TimeMark {
    pub fn of(warehouse: &Warehouse) -> TimeMark {
        TimeMark {
            time: warehouse.now,
            ended_runs: warehouse.chain_log.len(),
            requests: warehouse.requests().len(),
        }
    }
}

pub(super) fn summarize(
    warehouse: &Warehouse,
    start: TimeMark,
    until: Until,
    postings: usize,
) -> Finish {
    let ended = &warehouse.chain_log[start.ended_runs..];
    let awaited = ended.iter().rfind(|run| until == Until::RunEnds(run.number));
    let mut status = Status::Green;
    let beat = match awaited {
        Some(run) => {
            if run.is_red() {
                status = Status::Red;
            }
            let sentence = message!(ChainRunEnds {
                run: run.number,
                chain: &run.chain.name,
                status: status.name(),
                duration: duration::format(warehouse.now - start.time)
            });
            Beat::new(Phase::Check, &run.chain.name, sentence)
        }
        None => {
            let requests = warehouse.requests().len() - start.requests;
            Beat::new(Phase::Check, "", time_has_passed(warehouse, postings, ended.len(), requests))
        }
    };
    let concerned =
        ended.iter().filter(|run| awaited.is_none_or(|awaited| awaited.number == run.number));
    let failures =
        concerned.flat_map(|run| run.failures().map(move |at| failure_note(run, &run.entries[at])));
    beat.with_notes(failures.take(LISTED_FAILURES))
        .with_notes(remarks::notes(warehouse.model(), ended))
        .finish(status)
}

fn time_has_passed(
    warehouse: &Warehouse,
    postings: usize,
    runs: usize,
    requests: usize,
) -> Message {
    let counts = [
        (postings > 0).then(|| message!(TimePassedPostings { postings })),
        (runs > 0).then(|| message!(TimePassedRuns { runs })),
        (requests > 0).then(|| message!(TimePassedRequests { requests })),
    ];
    let counts: Vec<Message> = counts.into_iter().flatten().collect();
    let time = warehouse.time_text(warehouse.now);
    if counts.is_empty() {
        message!(TimeHasPassed { time })
    } else {
        message!(TimeHasPassedWithEvents { time, counts })
    }
}

fn failure_note(run: &ChainRun, entry: &ChainEntry) -> Message {
    let step = &run.chain.steps[entry.step];
    let sentence = message!(ChainStepHasFailed {
        run: run.number,
        chain: &run.chain.name,
        process: step.process.title(),
        subject: &step.subject
    });
    sentence.followed_by(entry.message.clone().unwrap_or_default())
}
