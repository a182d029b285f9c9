//! A lab for programs. `stagelab.js` wraps it in promises.

use std::rc::Rc;

use js_sys::{Map, Reflect};

use stagelab::engine::Refusal;
use stagelab::lab::insight::{InquiryStatus, Investigation, Overrides};
use stagelab::lab::{Lab, Tick};
use stagelab::message::Message;
use stagelab::model::Diagnostic;
use stagelab::scenario::Scenario;
use wasm_bindgen::prelude::*;

use crate::host_files::HostFiles;
use crate::{now, to_js};

#[wasm_bindgen]
pub struct Script(Lab, Option<Investigation>);

/// A problem as the JS API documents it.
#[derive(serde::Serialize)]
struct ReportedProblem {
    line: Option<usize>,
    message: Message,
    hint: Message,
}

impl From<Diagnostic> for ReportedProblem {
    fn from(problem: Diagnostic) -> ReportedProblem {
        ReportedProblem { line: problem.detail.line, message: problem.message, hint: problem.hint }
    }
}

/// An `Error` that lists the problems, and has them as `problems`.
fn error(problems: Vec<Diagnostic>) -> JsValue {
    let error = js_sys::Error::new(
        &problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
    );
    let problems: Vec<ReportedProblem> = problems.into_iter().map(ReportedProblem::from).collect();
    Reflect::set(&error, &"problems".into(), &to_js(&problems)).unwrap_throw();
    error.into()
}

fn refused(refusal: Refusal) -> JsValue {
    error(vec![Diagnostic::new(refusal.message, refusal.hint)])
}

#[wasm_bindgen]
impl Script {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, files: &Map, overrides: JsValue) -> Result<Script, JsValue> {
        let overrides: Overrides = serde_wasm_bindgen::from_value(overrides)?;
        let host = HostFiles::default();
        host.set(files);
        let lab = Lab::new(Scenario::parse(text, &overrides).map_err(error)?, Rc::new(host));
        let missing = lab.check_files();
        if missing.is_empty() { Ok(Script(lab, None)) } else { Err(error(missing)) }
    }

    /// Works on the next step for about so long. Returns its report, `null` if no step is left, or
    /// `undefined` if it needs more time.
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue, JsValue> {
        let deadline = now() + milliseconds;
        loop {
            match self.0.tick().map_err(|problem| error(vec![problem]))? {
                Tick::StepDone => return Ok(to_js(&self.0.reports().next_back())),
                Tick::End => return Ok(JsValue::NULL),
                _ if now() > deadline => return Ok(JsValue::UNDEFINED),
                _ => {}
            }
        }
    }

    pub fn inquire(&mut self, inquiry: JsValue) -> Result<(), JsValue> {
        let inquiry = serde_wasm_bindgen::from_value(inquiry)?;
        self.1 =
            Some(Investigation::start(&self.0, &inquiry).map_err(|notice| error(notice.problems))?);
        Ok(())
    }

    /// Works on the inquiry for about so long. Returns its answer, or `undefined` if it needs more time.
    pub fn investigate(&mut self, milliseconds: f64) -> Result<JsValue, JsValue> {
        let deadline = now() + milliseconds;
        while let Some(mut investigation) = self.1.take() {
            match investigation.advance(&self.0).map_err(|notice| error(notice.problems))? {
                InquiryStatus::Done(insight) => return Ok(to_js(&insight)),
                InquiryStatus::Working(_) => self.1 = Some(investigation),
            }
            if now() > deadline {
                break;
            }
        }
        Ok(JsValue::UNDEFINED)
    }

    pub fn reports(&self) -> JsValue {
        to_js(&self.0.reports().collect::<Vec<_>>())
    }

    pub fn part(
        &self,
        name: &str,
        offset: usize,
        limit: usize,
        format: &str,
    ) -> Result<JsValue, JsValue> {
        let table = self.0.warehouse().table(name).map_err(refused)?;
        Ok(crate::tables::part((table.text(offset, limit), table.count), offset, format))
    }
}
