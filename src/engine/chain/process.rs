//! What a chain's step locks, and the job that does it.

use crate::engine::source::{InfoPackage, collect};
use crate::engine::store::{Activation, ActivationOptions, change_run};
use crate::engine::transfer::{RunMode, Transfer};
use crate::engine::{Job, Refusal, RequestId, RequestState, Status, Warehouse, admin, once};
use crate::model::{ChainStep, Dtp, Model, Process};

/// Loads into a store go side by side, and beside its activation. Other work on it goes alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Lock {
    /// A DTP, an InfoPackage or a streaming chain's step, each of which runs once at a time.
    Own(String),
    Load(String),
    Read(String),
    Change(String),
    Whole(String),
    /// A change of the model.
    Everything,
}

impl Lock {
    pub fn of_dtp(dtp: &Dtp) -> Vec<Lock> {
        vec![
            Lock::Own(dtp.name.clone()),
            Lock::Read(dtp.source.name.clone()),
            Lock::Load(dtp.target.name.clone()),
        ]
    }

    pub(super) fn goes_with(&self, others: &[Lock]) -> bool {
        others.iter().all(|other| !self.excludes(other))
    }

    fn excludes(&self, other: &Lock) -> bool {
        use Lock::*;
        let one_way = |pair: (&Lock, &Lock)| match pair {
            (Everything, _) => true,
            (Own(one), Own(other))
            | (Change(one), Change(other) | Read(other))
            | (Whole(one), Whole(other) | Change(other) | Read(other) | Load(other)) => {
                one == other
            }
            _ => false,
        };
        one_way((self, other)) || one_way((other, self))
    }
}

pub(super) fn locks(model: &Model, step: &ChainStep) -> Vec<Lock> {
    let name = step.subject.clone();
    match (step.process, model.dtps.get(&name)) {
        (Process::Realtime, Some(dtp)) => {
            vec![Lock::Own(name), Lock::Change(dtp.target.name.clone())]
        }
        (_, Some(dtp)) => Lock::of_dtp(dtp),
        (Process::Load | Process::Collect, _) => vec![Lock::Own(name.clone()), Lock::Load(name)],
        (Process::Empty, _) => vec![Lock::Whole(name)],
        (Process::Chain | Process::Decide, _) => Vec::new(),
        _ => vec![Lock::Change(name)],
    }
}

/// A DTP first takes back the red request that it `replaces`, and in a repair keeps its number.
pub(super) fn job(
    warehouse: &mut Warehouse,
    step: &ChainStep,
    replaces: Option<(RequestId, bool)>,
) -> Result<Box<dyn Job>, Refusal> {
    let (model, keep) = (warehouse.model.clone(), step.keep);
    if let Some(dtp) = model.dtps.get(&step.subject).cloned() {
        let is_red = |&(id, _): &(RequestId, bool)| {
            (warehouse.request(id).status, warehouse.request(id).state)
                == (Status::Red, RequestState::Loaded)
        };
        let replaces = replaces.filter(is_red);
        if let Some((id, _)) = replaces {
            admin::delete_request(warehouse, id)?;
            warehouse.release(id);
        }
        if step.process == Process::Realtime {
            let (close_after, takes) = (step.close_after, step.takes);
            return Ok(once(move |warehouse| warehouse.run_daemon(&dtp, close_after, takes)));
        }
        let transfer = Transfer::start(
            warehouse,
            dtp,
            if step.process == Process::Run { &RunMode::Normal } else { &RunMode::Errors },
        )?;
        return Ok(Box::new(transfer.reusing(replaces.filter(|own| own.1).map(|own| own.0))));
    }
    // A run keeps its chain's old definition, while a change may have taken a field's attributes away.
    let gone = || {
        Refusal::new(
            format!("{} has no master data any more.", step.subject),
            "Start the chain anew.",
        )
    };
    let object = model.objects.get(&step.subject).ok_or_else(gone)?.clone();
    Ok(match step.process {
        Process::Load => Box::new(InfoPackage::new(object, step.full.then_some(false))),
        Process::Collect => once(move |warehouse| collect(warehouse, &object)),
        Process::ChangeRun => once(move |warehouse| change_run(warehouse, &object)),
        Process::CleanUp => once(move |warehouse| admin::clean_up(warehouse, &object, keep)),
        Process::Empty => once(move |warehouse| admin::empty(warehouse, &object)),
        _ => Box::new(Activation::start(
            warehouse,
            object,
            ActivationOptions {
                condense: true,
                until: None,
                zero_elimination: step.zero_elimination && step.process == Process::Compress,
            },
        )?),
    })
}
