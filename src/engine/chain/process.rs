//! What a chain's step locks, and the job that does it.

use std::rc::Rc;

use super::realtime::run_daemon;
use crate::engine::admin;
use crate::engine::job::{Job, once};
use crate::engine::refusal::Refusal;
use crate::engine::source::{InfoPackage, collect};
use crate::engine::state::{Lock, RedRequest, RequestState, Status};
use crate::engine::store::{Activation, ActivationOptions, change_run};
use crate::engine::transfer::{RunMode, Transfer};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::model::{ChainStep, Dtp, Model, Process};

pub(super) fn locks(model: &Model, step: &ChainStep) -> Vec<Lock> {
    let name = step.subject.clone();
    let dtp = model.dtps.get(&name);
    match step.process {
        Process::Run | Process::RunErrors => dtp.map(|dtp| Lock::of_dtp(dtp)).unwrap_or_default(),
        Process::Realtime => {
            let target = dtp.map(|dtp| Lock::Change(dtp.target.name.clone()));
            [Lock::Single(name)].into_iter().chain(target).collect()
        }
        Process::Load | Process::Collect => vec![Lock::Single(name.clone()), Lock::Load(name)],
        Process::Empty => vec![Lock::Whole(name)],
        Process::Activate | Process::Compress | Process::ChangeRun | Process::CleanUp => {
            vec![Lock::Change(name)]
        }
        Process::Chain | Process::Decide => Vec::new(),
    }
}

pub(super) fn job(
    warehouse: &mut Warehouse,
    step: &ChainStep,
    replaces: Option<RedRequest>,
) -> Result<Box<dyn Job>, Refusal> {
    let model = warehouse.model.clone();
    if let Some(dtp) = model.dtps.get(&step.subject) {
        return dtp_job(warehouse, step, dtp.clone(), replaces);
    }
    // A run keeps its chain's old definition, while a change may have taken a field's attributes
    // away.
    let Some(object) = model.objects.get(&step.subject).cloned() else {
        let cause = message!(ChainSubjectIsGone { name: &step.subject });
        return Err(Refusal::new(cause, message!(ChainSubjectIsGoneHint)));
    };
    let keep = step.keep;
    Ok(match step.process {
        Process::Load => Box::new(InfoPackage::new(object, step.full.then_some(false))),
        Process::Collect => once(move |warehouse| collect(warehouse, &object)),
        Process::ChangeRun => once(move |warehouse| change_run(warehouse, &object)),
        Process::CleanUp => once(move |warehouse| admin::clean_up(warehouse, &object, keep)),
        Process::Empty => once(move |warehouse| admin::empty(warehouse, &object)),
        Process::Activate | Process::Compress => {
            let zero_elimination = step.zero_elimination && step.process == Process::Compress;
            let options = ActivationOptions { condense: true, until: None, zero_elimination };
            Box::new(Activation::start(warehouse, object, options)?)
        }
        Process::Run
        | Process::RunErrors
        | Process::Realtime
        | Process::Chain
        | Process::Decide => unreachable!("these processes do not work on an object"),
    })
}

/// A DTP first takes back the red request that it `replaces`, and in a repair keeps its number.
fn dtp_job(
    warehouse: &mut Warehouse,
    step: &ChainStep,
    dtp: Rc<Dtp>,
    replaces: Option<RedRequest>,
) -> Result<Box<dyn Job>, Refusal> {
    // The user may have deleted the request meanwhile, or set it green.
    let replaces = replaces.filter(|red| {
        let request = warehouse.request(red.id);
        request.status == Status::Red && request.state == RequestState::Loaded
    });
    if let Some(red) = replaces {
        admin::delete_request(warehouse, red.id)?;
        warehouse.release(red.id);
    }
    if step.process == Process::Realtime {
        let ChainStep { close_after, takes, .. } = *step;
        return Ok(once(move |warehouse| run_daemon(warehouse, &dtp, close_after, takes)));
    }
    let run = if step.process == Process::Run { RunMode::Normal } else { RunMode::Errors };
    let repaired = replaces.filter(|red| red.is_repair).map(|red| red.id);
    Ok(Box::new(Transfer::start(warehouse, dtp, &run)?.with_open_request(repaired)))
}
