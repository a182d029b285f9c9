//! The line to the worker, where the engine and all tables live.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Map, Reflect, Uint8Array};
use stagelab::engine::Progress;
use stagelab::files::base_name;
use stagelab::lab::questions::{AnyAnswer, AnyQuestion, Question};
use stagelab::lab::{Call, Command, Notice, Reply, Rewrite};
use stagelab::scenario::WantedFile;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Worker};
use yew::UseReducerDispatcher;

use crate::dialogs::Dialog;
use crate::host::Host;
use crate::keeping::{copy_or_original, download, entries, when_released};
use crate::snapshot::DataFile;
use crate::state::{Action, State};

/// A worker that has said nothing for so long has ended before it could take its lock.
const FIRST_WORD_MILLISECONDS: u32 = 15_000;

type OnDone = Box<dyn FnOnce(Result<(), Notice>)>;
type OnAnswer = Box<dyn FnOnce(Result<AnyAnswer, Notice>)>;

/// What the page knows of one worker.
struct Line {
    dispatcher: UseReducerDispatcher<State>,
    is_open: Cell<bool>,
    has_spoken: Cell<bool>,
    /// What to do with each answer, by its ticket.
    waiting: RefCell<HashMap<u32, OnDone>>,
    asked: RefCell<HashMap<u32, OnAnswer>>,
}

impl Line {
    /// False if it was closed already.
    fn close(&self) -> bool {
        drop(self.waiting.take());
        drop(self.asked.take());
        self.is_open.replace(false)
    }

    fn crash(&self, cause: &str) {
        if self.close() {
            self.dispatcher.dispatch(Action::Crash(Some(cause.into())));
        }
    }

    fn receive(self: &Rc<Line>, data: &JsValue) {
        self.has_spoken.set(true);
        let Some(bytes) = data.dyn_ref::<Uint8Array>() else { return take_notice(data, self) };
        self.dispatcher.dispatch(match postcard::from_bytes(&bytes.to_vec()) {
            Ok(Reply::Text(text)) => Action::Text(text.into()),
            Ok(Reply::View(view)) => Action::View(view),
            Ok(Reply::Progress(progress)) => Action::Progress(Some(progress)),
            Ok(Reply::Idle) => Action::Progress(None),
            Ok(Reply::Variants(variants)) => Action::Variants(variants),
            Ok(Reply::Superseded(ticket)) => return drop(self.asked.borrow_mut().remove(&ticket)),
            Ok(Reply::Answer(ticket, answer)) => {
                let then = self.asked.borrow_mut().remove(&ticket);
                return then.map_or((), |then| then(answer));
            }
            Ok(Reply::Done(ticket, answer)) => {
                let then = self.waiting.borrow_mut().remove(&ticket);
                return then.map_or((), |then| then(answer));
            }
            Err(_) => return self.crash("The page cannot read what its engine says."),
        });
    }
}

pub struct Engine {
    pub host: Host,
    dispatcher: UseReducerDispatcher<State>,
    worker: RefCell<Option<(Worker, [EventListener; 2])>>,
    line: RefCell<Option<Rc<Line>>>,
    tickets: Cell<u32>,
    /// The ticket of the last command that opened a scenario.
    opening: Cell<Option<u32>>,
    /// The data files by name. The worker reads them where they lie.
    files: Map,
    wanted: RefCell<Vec<WantedFile>>,
}

impl Engine {
    pub fn new(host: Host, dispatcher: UseReducerDispatcher<State>) -> Engine {
        let engine = Engine {
            host,
            dispatcher,
            worker: RefCell::default(),
            line: RefCell::default(),
            tickets: Cell::new(0),
            opening: Cell::new(None),
            files: Map::new(),
            wanted: RefCell::default(),
        };
        engine.connect();
        engine
    }

    fn open_line(&self) -> Option<Rc<Line>> {
        self.line.borrow().clone().filter(|line| line.is_open.get())
    }

    pub fn is_running(&self) -> bool {
        self.open_line().is_some()
    }

    pub fn stop(&self) {
        if let Some(line) = self.line.take() {
            line.close();
        }
        if let Some((old, _)) = self.worker.take() {
            old.terminate();
        }
    }

    /// Starts a fresh worker, which knows the files but no scenario.
    pub fn restart(&self) {
        self.stop();
        self.dispatcher.dispatch(Action::Crash(None));
        self.connect();
    }

    fn connect(&self) {
        const UNAVAILABLE: &str =
            "The engine could not start. Open the page from a web server, in a current browser.";
        let line = Rc::new(Line {
            dispatcher: self.dispatcher.clone(),
            is_open: Cell::new(true),
            has_spoken: Cell::new(false),
            waiting: RefCell::default(),
            asked: RefCell::default(),
        });
        self.line.replace(Some(line.clone()));
        let Ok(worker) = self.host.start_worker() else { return line.crash(UNAVAILABLE) };
        let [failing, speaking] = [line.clone(), line.clone()];
        let on_error = EventListener::new(&worker, "error", move |_| failing.crash(UNAVAILABLE));
        let on_message = EventListener::new(&worker, "message", move |event| {
            speaking.receive(&event.unchecked_ref::<MessageEvent>().data())
        });
        let check_life = move || {
            if !line.has_spoken.get() {
                line.crash("It does not answer.");
            }
        };
        Timeout::new(FIRST_WORD_MILLISECONDS, check_life).forget();
        self.worker.replace(Some((worker, [on_error, on_message])));
        self.post_files();
    }

    fn post(&self, message: &JsValue) {
        if let Some((worker, _)) = &*self.worker.borrow() {
            worker.post_message(message).unwrap_throw();
        }
    }

    pub fn send(&self, command: Command, then: impl FnOnce(Result<(), Notice>) + 'static) {
        let Some(line) = self.open_line() else {
            // The page's timers send these unasked.
            if !matches!(command, Command::Continue | Command::Tick(_)) {
                then(Err(stopped()));
            }
            return;
        };
        let ticket = self.tickets.replace(self.tickets.get().wrapping_add(1));
        let renamed = match &command {
            Command::Rewrite(Rewrite::Rename { old, new }) => {
                Some(Action::Renamed(old.clone(), new.clone()))
            }
            _ => None,
        };
        let dispatcher = self.dispatcher.clone();
        let on_answer = move |answer: Result<(), Notice>| {
            if let Some(renamed) = renamed.filter(|_| answer.is_ok()) {
                dispatcher.dispatch(renamed);
            }
            then(answer)
        };
        line.waiting.borrow_mut().insert(ticket, Box::new(on_answer));
        self.post(&Uint8Array::from(
            &postcard::to_allocvec(&Call::Command(ticket, command)).unwrap_throw()[..],
        ));
    }

    /// Sends a command that opens a scenario. The answer to an earlier one that is still at work is dropped.
    pub fn open(&self, command: Command, then: impl FnOnce(Result<(), Notice>) + 'static) {
        let Some(line) = self.open_line() else { return };
        if let Some(earlier) = self.opening.replace(Some(self.tickets.get())) {
            line.waiting.borrow_mut().remove(&earlier);
        }
        self.send(command, then);
    }

    /// Asks a question. `then` is never called if a newer question supersedes it.
    pub fn ask<Q: Question>(
        &self,
        question: Q,
        then: impl FnOnce(Result<Q::Answer, Notice>) + 'static,
    ) {
        self.ask_any(question.into(), Box::new(|answer| then(answer.map(Q::unpack))));
    }

    /// The answer to a question, unless there is none for whatever reason.
    pub async fn answer_to<Q: Question>(&self, question: Q) -> Option<Q::Answer> {
        let (sender, receiver) = yew::platform::pinned::oneshot::channel();
        self.ask_any(question.into(), Box::new(|answer| drop(sender.send(answer))));
        receiver.await.ok()?.ok().map(Q::unpack)
    }

    pub fn ask_any(&self, question: AnyQuestion, then: OnAnswer) {
        let Some(line) = self.open_line() else { return then(Err(stopped())) };
        let ticket = self.tickets.replace(self.tickets.get().wrapping_add(1));
        line.asked.borrow_mut().insert(ticket, then);
        let call = Call::Question(ticket, question);
        self.post(&Uint8Array::from(&postcard::to_allocvec(&call).unwrap_throw()[..]));
    }

    pub fn files(&self) -> &Map {
        &self.files
    }

    pub fn set_files(&self, files: &[DataFile], wanted: &[WantedFile]) {
        self.files.clear();
        files.iter().for_each(|(name, contents)| drop(self.files.set(&name.into(), contents)));
        self.wanted.replace(wanted.to_vec());
        self.post_files();
    }

    pub fn add_file(&self, name: &str, contents: &Blob) {
        let answered = self.wanted_file(name);
        self.wanted.borrow_mut().retain(|wanted| Some(wanted) != answered.as_ref());
        self.files.set(&name.into(), contents);
        self.post_files();
        self.dispatcher.dispatch(Action::Files(entries(&self.files), self.wanted.borrow().clone()));
    }

    /// What the experiment expects of the file at a path that its scenario names.
    pub fn wanted_file(&self, path: &str) -> Option<WantedFile> {
        let wanted = self.wanted.borrow();
        let exact = wanted.iter().find(|file| file.name == path);
        exact
            .or_else(|| {
                wanted
                    .iter()
                    .find(|file| file.name == base_name(path) || base_name(&file.name) == path)
            })
            .cloned()
    }

    /// Whether a file has this name, or is expected to.
    pub fn knows_file(&self, name: &str) -> bool {
        self.files.has(&name.into()) || self.wanted_file(name).is_some()
    }

    /// Hands the worker each file's copy, or the file itself until that is made.
    pub fn post_files(&self) {
        let readable = Map::new();
        for (name, file) in entries(&self.files) {
            readable.set(&name.into(), &copy_or_original(&file));
        }
        self.post(&readable);
    }

    /// Has the worker write a table as a file, which is then downloaded.
    pub fn export(&self, table: &str, format: &str) {
        let order = js_sys::Object::new();
        [("table", table), ("format", format)]
            .into_iter()
            .for_each(|(key, value)| drop(Reflect::set(&order, &key.into(), &value.into())));
        self.post(&order);
    }
}

/// Takes what `worker.js` itself has to say: that it lives, how an export goes, or that the engine has crashed.
fn take_notice(notice: &JsValue, line: &Rc<Line>) {
    let dispatcher = &line.dispatcher;
    let own = |key: &str| Reflect::get(notice, &key.into()).unwrap_or_default();
    let text = |key: &str| own(key).as_string().unwrap_or_default();
    if let Some(life) = own("life").as_string() {
        if !life.is_empty() {
            let line = line.clone();
            when_released(&life, Closure::once_into_js(move || line.crash("")));
        }
    } else if let Some(fraction) = own("writing").as_f64() {
        dispatcher.dispatch(Action::Progress(Some(Progress {
            label: format!("Writing {}", text("table")).into(),
            fraction,
        })));
    } else if let Some(cause) = own("crash").as_string() {
        line.crash(&cause);
    } else {
        dispatcher.dispatch(Action::Progress(None));
        match own("written").dyn_into::<Blob>() {
            Ok(file) => download(&text("table"), &text("format").replace("markdown", "md"), file),
            Err(_) => dispatcher
                .dispatch(Action::Open(Dialog::Notice(Notice::new(text("unwritten"), "")))),
        }
    }
}

fn stopped() -> Notice {
    Notice::new("The engine has stopped.", "Restart it, at the top of the page.")
}
