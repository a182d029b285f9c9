//! The notes on code that chains have run although SAP would not compile it.
//!
//! A chain does not tell how its DTPs transform, so these come once, after the runs.

use indexmap::IndexSet;

use crate::engine::state::ChainRun;
use crate::engine::transfer;
use crate::message;
use crate::message::Message;
use crate::model::{ChainStep, Model, Process};

pub fn notes(model: &Model, runs: &[ChainRun]) -> Vec<Message> {
    let mut seen = IndexSet::new();
    let mut notes = IndexSet::new();
    for run in runs {
        for entry in run.entries.iter().filter(|entry| seen.insert((&run.chain.name, entry.step))) {
            notes.extend(notes_on_step(model, &run.chain.name, &run.chain.steps[entry.step]));
        }
    }
    notes.into_iter().collect()
}

fn notes_on_step(model: &Model, chain: &str, step: &ChainStep) -> Vec<Message> {
    let mut notes = Vec::new();
    for (number, condition) in (1usize..).zip(&step.conditions) {
        for remark in condition.remarks() {
            let sentence = message!(RemarkInDecision { chain, number, cause: &remark.message });
            notes.push(sentence.followed_by(remark.hint.clone()));
        }
    }
    if matches!(step.process, Process::Run | Process::RunErrors | Process::Realtime)
        && let Some(dtp) = model.dtps.get(&step.subject)
    {
        for note in transfer::remarks::notes(dtp) {
            notes.push(message!(RemarkOfDtp { dtp: &dtp.name, note }));
        }
    }
    notes
}
