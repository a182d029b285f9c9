//! What a step does, with every name resolved, and the job that does it.

use std::rc::Rc;

use super::Expectation;
use crate::data::{Rows, Selection};
use crate::engine::chain::{Control, Lock, Timed};
use crate::engine::report::{Query, run_query};
use crate::engine::source::{
    GeneratedPostings, GeneratedRows, InfoPackage, Mix, clean_queue, collect, fill_setup, post,
};
use crate::engine::store::{
    Activation, ActivationOptions, WriteCall, change_run, read_active, write_direct,
};
use crate::engine::transfer::{RunMode, Transfer, correct};
use crate::engine::{
    Beat, Job, JobFailure, Load, LoadOrigin, Phase, Refusal, RequestId, Status, Warehouse, admin,
    once,
};
use crate::files::{DelimitedSource, FileOptions, Files, InlineSource, RowSource};
use crate::model::{Dtp, Model, Object, ObjectKind, Role};

pub enum Action {
    LoadRows(Rc<Object>, InlineSource),
    LoadFile(Rc<Object>, String, FileOptions),
    Transfer(Rc<Dtp>, RunMode),
    Activate(Rc<Object>, ActivationOptions),
    Compress(Rc<Object>, ActivationOptions),
    Correct(Rc<Dtp>, Selection, Vec<(usize, i64)>),
    Edit(Rc<Object>, Selection, Vec<(usize, i64)>),
    SetStatus(RequestId, Status),
    DeleteRequest(RequestId),
    DeleteRows(Rc<Object>, Selection),
    Empty(Rc<Object>),
    ChangeRun(Rc<Object>),
    CleanUp(Rc<Object>, usize),
    Write(Rc<Object>, WriteCall, InlineSource),
    Read(Rc<Object>, Vec<usize>, Selection, usize),
    Query(Query),
    /// The changed model, the name that changes, and a sentence about it.
    Remodel(Rc<Model>, String, String),
    Expect(Box<Expectation>),
    Post {
        table: Rc<Object>,
        rows: InlineSource,
        removes: bool,
        delay: u64,
    },
    Generate(Rc<Object>, Mix, usize),
    /// An InfoPackage on the source system, and whether it is a delta.
    Extract(Rc<Object>, Option<bool>),
    Collect(Rc<Object>),
    /// Fills the setup tables or, if set, deletes them.
    Setup(Rc<Object>, bool),
    CleanQueue(Rc<Object>, Option<u64>),
    Control(Control),
}

fn wrong_kind(object: &Object, what: &str, hint: &str) -> JobFailure {
    Refusal::new(
        format!("{} is {}, and only {what}.", object.name, object.kind.with_article()),
        hint,
    )
    .into()
}

/// Typed rows for a call that takes all of them or none.
fn all_rows(mut source: InlineSource) -> Result<Rows, JobFailure> {
    let rows = source.read(usize::MAX)?;
    match source.finish()?.bad_cells.first() {
        Some(cell) => {
            Err(Refusal::new(format!("{cell} No row is written."), "Correct the value.").into())
        }
        None => Ok(rows),
    }
}

impl Action {
    /// What it must wait for while chains are at work.
    fn locks(&self, warehouse: &Warehouse) -> Vec<Lock> {
        match self {
            Action::Transfer(dtp, _) | Action::Correct(dtp, ..) => Lock::of_dtp(dtp),
            Action::Extract(object, _) | Action::Collect(object) => {
                vec![Lock::Own(object.name.clone())]
            }
            Action::Activate(object, _)
            | Action::Compress(object, _)
            | Action::DeleteRows(object, _)
            | Action::Empty(object)
            | Action::CleanUp(object, _)
            | Action::ChangeRun(object)
            | Action::Edit(object, ..) => vec![Lock::Whole(object.name.clone())],
            Action::SetStatus(id, _) | Action::DeleteRequest(id) => {
                vec![Lock::Whole(warehouse.request(*id).object.clone())]
            }
            Action::Remodel(..) => vec![Lock::Everything],
            _ => Vec::new(),
        }
    }

    /// The job that does it on the simulated clock.
    pub fn start(self, warehouse: &Warehouse, files: &Rc<dyn Files>) -> Timed {
        if let Action::Control(control) = self {
            return Timed::of_control(control);
        }
        let (locks, files) = (self.locks(warehouse), files.clone());
        let takes_time = !matches!(
            self,
            Action::Expect(_) | Action::Read(..) | Action::Query(_) | Action::Remodel(..)
        );
        Timed::new(Box::new(move |warehouse| self.job(warehouse, &files)), locks, takes_time)
    }

    fn job(self, warehouse: &Warehouse, files: &Rc<dyn Files>) -> Result<Box<dyn Job>, JobFailure> {
        Ok(match self {
            Action::LoadRows(object, _) | Action::LoadFile(object, ..)
                if object.role() != Role::Source =>
            {
                return Err(wrong_kind(
                    &object,
                    "a DataSource can be loaded",
                    "Load the DataSource, then run a DTP.",
                ));
            }
            Action::LoadRows(object, rows) => {
                Box::new(Load::new(object, Box::new(rows), LoadOrigin::Scenario))
            }
            Action::LoadFile(object, name, options) => {
                let source = DelimitedSource::open(
                    files.clone(),
                    &name,
                    options,
                    object.fields.clone(),
                    &object.listed,
                )?;
                Box::new(Load::new(object, Box::new(source), LoadOrigin::File(name)))
            }
            Action::Transfer(dtp, run) => Box::new(Transfer::start(warehouse, dtp, &run)?),
            Action::Compress(object, _) if object.role() != Role::Additive => {
                return Err(wrong_kind(
                    &object,
                    "a cube or data-mart ADSO is compressed",
                    "A DSO is activated.",
                ));
            }
            Action::Activate(object, _) if object.kind == ObjectKind::Cube => {
                return Err(wrong_kind(
                    &object,
                    "a DSO is activated",
                    "A cube's rows can be read at once. `compress` adds them up.",
                ));
            }
            Action::Activate(object, options) | Action::Compress(object, options) => {
                Box::new(Activation::start(warehouse, object, options)?)
            }
            Action::Correct(dtp, selection, values) => {
                once(move |warehouse| correct(warehouse, &dtp, &selection, &values))
            }
            Action::Edit(object, selection, values) => {
                once(move |warehouse| admin::edit_psa(warehouse, &object, &selection, &values))
            }
            Action::SetStatus(request, status) => {
                once(move |warehouse| admin::set_status(warehouse, request, status))
            }
            Action::DeleteRequest(request) => {
                once(move |warehouse| admin::delete_request(warehouse, request))
            }
            Action::DeleteRows(object, selection) => {
                once(move |warehouse| admin::delete_rows(warehouse, &object, &selection))
            }
            Action::ChangeRun(object) => once(move |warehouse| change_run(warehouse, &object)),
            Action::Empty(object) => once(move |warehouse| admin::empty(warehouse, &object)),
            Action::CleanUp(object, keep) => {
                once(move |warehouse| admin::clean_up(warehouse, &object, keep))
            }
            Action::Write(object, call, source) => {
                let rows = all_rows(source)?;
                once(move |warehouse| write_direct(warehouse, &object, call, &rows))
            }
            Action::Read(object, columns, selection, limit) => {
                once(move |warehouse| read_active(warehouse, &object, &columns, &selection, limit))
            }
            Action::Query(query) => once(move |warehouse| run_query(warehouse, &query)),
            Action::Remodel(model, subject, sentence) => once(move |warehouse| {
                admin::remodel(warehouse, model.clone())?;
                Ok(Beat::new(Phase::Write, &subject, &sentence).finish(Status::Green))
            }),
            Action::Post { table, rows, removes, delay } => {
                let rows = all_rows(rows)?;
                once(move |warehouse| post(warehouse, &table, &rows, removes, delay))
            }
            Action::Generate(object, mix, count) => match object.kind {
                ObjectKind::SourceTable => Box::new(GeneratedPostings::new(object, mix, count)),
                ObjectKind::DataSource => Box::new(Load::new(
                    object.clone(),
                    Box::new(GeneratedRows::new(warehouse, object, mix, count)),
                    LoadOrigin::Generator,
                )),
                _ => {
                    return Err(wrong_kind(
                        &object,
                        "a source table or DataSource gets generated rows",
                        "Fill it with a DTP.",
                    ));
                }
            },
            Action::Extract(source, is_delta) => Box::new(InfoPackage::new(source, is_delta)),
            Action::Collect(source) => once(move |warehouse| collect(warehouse, &source)),
            Action::Setup(source, deletes) => {
                once(move |warehouse| fill_setup(warehouse, &source, deletes))
            }
            Action::CleanQueue(source, retention) => {
                once(move |warehouse| clean_queue(warehouse, &source, retention))
            }
            Action::Control(control) => Box::new(Timed::of_control(control)),
            Action::Expect(expectation) => once(move |warehouse| expectation.check(warehouse)),
        })
    }
}
