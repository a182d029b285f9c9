//! The notes on code that chains have run although SAP would not compile it.
//!
//! A chain does not tell how its DTPs transform, so these come once, after the runs.

use indexmap::IndexSet;

use super::ChainRun;
use crate::engine::transfer;
use crate::model::{ChainStep, Model, Process};

pub fn notes(model: &Model, runs: &[ChainRun]) -> Vec<String> {
    let mut seen = IndexSet::new();
    let mut notes = IndexSet::new();
    for run in runs {
        for entry in run.entries.iter().filter(|entry| seen.insert((&run.chain.name, entry.step))) {
            notes.extend(notes_on_step(model, &run.chain.name, &run.chain.steps[entry.step]));
        }
    }
    notes.into_iter().collect()
}

fn notes_on_step(model: &Model, chain: &str, step: &ChainStep) -> Vec<String> {
    let mut notes = Vec::new();
    for (condition, number) in step.conditions.iter().zip(1..) {
        for remark in condition.remarks() {
            let (message, hint) = (&remark.message, &remark.hint);
            notes.push(format!(
                "{chain}: SAP would not compile condition {number} of a decision: {message}. {hint}"
            ));
        }
    }
    if matches!(step.process, Process::Run | Process::RunErrors | Process::Realtime)
        && let Some(dtp) = model.dtps.get(&step.subject)
    {
        notes.extend(
            transfer::remarks::notes(dtp).into_iter().map(|note| format!("{}: {note}", dtp.name)),
        );
    }
    notes
}
