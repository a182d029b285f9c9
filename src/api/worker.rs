//! The page's session. `worker.js` feeds it messages and gives it time. Messages and replies are postcard.

use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::{Function, Map, Uint8Array};
use stagelab::files::Files;
use stagelab::lab::questions::AnyQuestion;
use stagelab::lab::{Call, Command, Reply, Session};
use wasm_bindgen::prelude::*;

use crate::host_files::HostFiles;
use crate::now;

#[wasm_bindgen]
pub struct WorkerSession {
    session: Session,
    files: Rc<HostFiles>,
    /// The questions without an answer by ticket, and whether each has been asked again.
    questions: BTreeMap<u32, (AnyQuestion, bool)>,
    /// How often the page has sent Cancel.
    #[wasm_bindgen(readonly)]
    pub cancellations: u32,
}

#[wasm_bindgen]
impl WorkerSession {
    #[wasm_bindgen(constructor)]
    pub fn new() -> WorkerSession {
        let files = Rc::new(HostFiles::default());
        WorkerSession {
            session: Session::new(files.clone()),
            files,
            questions: BTreeMap::new(),
            cancellations: 0,
        }
    }

    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&self, files: &Map) {
        self.files.set(files);
    }

    pub fn revision(&self) -> f64 {
        self.session.revision() as f64
    }

    pub fn part(
        &self,
        name: &str,
        offset: usize,
        limit: usize,
        format: &str,
    ) -> Result<JsValue, JsError> {
        Ok(crate::tables::part(self.session.rows(name, offset, limit)?, offset, format))
    }

    pub fn receive(&mut self, message: &[u8]) -> Result<(), JsError> {
        let stale = |_| {
            JsError::new(
                "The page and its engine are of different versions. Download your scenario, then reload.",
            )
        };
        let call: Call = postcard::from_bytes(message).map_err(stale)?;
        match &call {
            Call::Question(ticket, question) => {
                self.questions.insert(*ticket, (question.clone(), false));
            }
            Call::Command(_, command) => {
                self.cancellations += u32::from(matches!(command, Command::Cancel));
            }
        }
        self.files.lacks_sheets.set(false);
        self.session.receive(call);
        Ok(())
    }

    /// Goes on after the wait for `sheets`. A step starts over by itself, and questions are asked again.
    pub fn resume(&mut self, has_sheets: bool) {
        self.files.lacks_sheets.set(!has_sheets);
        for (&ticket, (question, is_repeated)) in &mut self.questions {
            *is_repeated = true;
            self.session.receive(Call::Question(ticket, question.clone()));
        }
    }

    /// Works for about so long and posts the replies. True if work is left.
    pub fn work(&mut self, milliseconds: f64, post: &Function) -> Result<bool, JsValue> {
        let deadline = now() + milliseconds;
        let (replies, busy) = self.session.work(|| now() < deadline && !self.files.is_waiting());
        for reply in replies {
            if self.passes(&reply) {
                post.call1(
                    &JsValue::NULL,
                    &Uint8Array::from(&postcard::to_allocvec(&reply).unwrap_throw()[..]),
                )?;
            }
        }
        Ok(busy)
    }

    /// False for an answer that was made without `sheets`, or that only says a question gave way to its repetition.
    fn passes(&mut self, reply: &Reply) -> bool {
        let (Reply::Answer(ticket, _) | Reply::Superseded(ticket)) = reply else { return true };
        let Some(&(_, is_repeated)) = self.questions.get(ticket) else { return true };
        let is_void =
            self.files.is_waiting() || (is_repeated && matches!(reply, Reply::Superseded(_)));
        !is_void && self.questions.remove(ticket).is_some()
    }
}
