//! The line to the worker, where the engine and all tables live.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Map, Reflect};
use stagelab::lab::{Answer, Command, Message, Question, Reply, Trouble};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Worker};
use yew::UseReducerDispatcher;

use crate::dialogs::Dialog;
use crate::host::Host;
use crate::keeping::{download, when_released};
use crate::state::{Action, State};

type Waiting = Rc<RefCell<HashMap<u32, Box<dyn FnOnce(Answer)>>>>;

pub struct Engine {
    pub host: Host,
    dispatcher: UseReducerDispatcher<State>,
    worker: RefCell<Option<(Worker, [EventListener; 2])>>,
    /// Whether the worker's end would be news.
    is_current: RefCell<Rc<Cell<bool>>>,
    tickets: Cell<u32>,
    waiting: Waiting,
    /// The data files by name. The worker reads them where they lie.
    files: Map,
}

impl Engine {
    pub fn new(host: Host, dispatcher: UseReducerDispatcher<State>) -> Engine {
        let engine = Engine {
            host,
            dispatcher,
            worker: RefCell::default(),
            is_current: RefCell::default(),
            tickets: Cell::new(0),
            waiting: Rc::default(),
            files: Map::new(),
        };
        engine.restart();
        engine
    }

    pub fn stop(&self) {
        self.is_current.borrow().set(false);
        if let Some((old, _)) = self.worker.take() {
            old.terminate();
        }
        self.waiting.borrow_mut().clear();
    }

    /// Starts a fresh worker, which knows the files but no scenario.
    pub fn restart(&self) {
        self.stop();

        let (dispatcher, waiting) = (self.dispatcher.clone(), self.waiting.clone());
        let unavailable = move || {
            Action::Crash(Some(
                "The engine could not start. Open the page from a web server, in a current browser.".into(),
            ))
        };
        let Ok(worker) = self.host.start_worker() else {
            return dispatcher.dispatch(unavailable());
        };
        let on_error = EventListener::new(&worker, "error", move |_| dispatcher.dispatch(unavailable()));
        let (dispatcher, is_current) = (self.dispatcher.clone(), Rc::new(Cell::new(true)));
        self.is_current.replace(is_current.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            let own = |key: &str| Reflect::get(&data, &key.into()).unwrap_or_default();
            let (crash, unwritten) = (own("crash").as_string(), own("unwritten").as_string());
            if let Some(life) = own("life").as_string() {
                let (dispatcher, is_current) = (dispatcher.clone(), is_current.clone());
                let died = move || {
                    if is_current.get() {
                        dispatcher.dispatch(Action::Crash(Some(String::new())))
                    }
                };
                return when_released(&life, Closure::once_into_js(died));
            }
            if let Ok(file) = own("written").dyn_into::<Blob>() {
                let [table, format] = ["table", "format"].map(|key| own(key).as_string().unwrap_or_default());
                return download(&table, if format == "markdown" { "md" } else { &format }, file);
            }
            if let Some(cause) = unwritten {
                return dispatcher.dispatch(Action::Open(Dialog::Trouble(Trouble::new(cause, ""))));
            }
            is_current.set(crash.is_none());
            dispatcher.dispatch(match serde_wasm_bindgen::from_value(data) {
                Ok(Reply::Text(text)) => Action::Text(text.into()),
                Ok(Reply::View(view)) => Action::View(view),
                Ok(Reply::Progress(progress)) => Action::Progress(Some(progress)),
                Ok(Reply::Idle) => Action::Progress(None),
                Ok(Reply::Variants(variants)) => Action::Variants(variants),
                Ok(Reply::Answer(ticket, answer)) => {
                    let then = waiting.borrow_mut().remove(&ticket);
                    return then.map_or((), |then| then(answer));
                }
                Err(error) => Action::Crash(Some(crash.unwrap_or_else(|| error.to_string()))),
            });
        });
        self.worker.replace(Some((worker, [on_error, on_message])));
        self.post(&self.files);
    }

    fn post(&self, message: &JsValue) {
        if let Some((worker, _)) = &*self.worker.borrow() {
            worker.post_message(message).unwrap_throw();
        }
    }

    pub fn send(&self, command: Command, then: impl FnOnce(Answer) + 'static) {
        let ticket = self.tickets.replace(self.tickets.get().wrapping_add(1));
        self.waiting.borrow_mut().insert(ticket, Box::new(then));
        self.post(&serde_wasm_bindgen::to_value(&Message { ticket, command }).unwrap_throw());
    }

    pub async fn ask(&self, question: Question) -> Answer {
        let (sender, receiver) = yew::platform::pinned::oneshot::channel();
        self.send(Command::Ask(question), move |answer| drop(sender.send(answer)));
        receiver.await.unwrap_or(Answer::Done)
    }

    pub fn files(&self) -> &Map {
        &self.files
    }

    pub fn set_files(&self, files: &[(String, Blob)]) {
        self.files.clear();
        files.iter().for_each(|(name, contents)| drop(self.files.set(&name.into(), contents)));
        self.post(&self.files);
    }

    /// Has the worker write a table as a file, which is then downloaded.
    pub fn export(&self, table: &str, format: &str) {
        let order = js_sys::Object::new();
        [("table", table), ("format", format)]
            .into_iter()
            .for_each(|(key, value)| drop(Reflect::set(&order, &key.into(), &value.into())));
        self.post(&order);
    }

    pub fn add_file(&self, name: &str, contents: &Blob) {
        self.post(&self.files.set(&name.into(), contents));
    }
}
