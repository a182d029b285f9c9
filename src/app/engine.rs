//! The line to the worker, where the engine and all tables live.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Map, Reflect, Uint8Array};
use stagelab::engine::Progress;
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
            let Some(bytes) = data.dyn_ref::<Uint8Array>() else { return take_notice(&data, &dispatcher, &is_current) };
            dispatcher.dispatch(match postcard::from_bytes(&bytes.to_vec()) {
                Ok(Reply::Text(text)) => Action::Text(text.into()),
                Ok(Reply::View(view)) => Action::View(view),
                Ok(Reply::Progress(progress)) => Action::Progress(Some(progress)),
                Ok(Reply::Idle) => Action::Progress(None),
                Ok(Reply::Variants(variants)) => Action::Variants(variants),
                Ok(Reply::Answer(ticket, answer)) => {
                    let then = waiting.borrow_mut().remove(&ticket);
                    return then.map_or((), |then| then(answer));
                }
                Err(_) => Action::Crash(Some("The page cannot read what its engine says.".into())),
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
        self.post(&Uint8Array::from(&postcard::to_allocvec(&Message { ticket, command }).unwrap_throw()[..]));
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

/// Takes what `worker.js` itself has to say: that it lives, how an export goes, or that the engine has crashed.
fn take_notice(notice: &JsValue, dispatcher: &UseReducerDispatcher<State>, is_current: &Rc<Cell<bool>>) {
    let own = |key: &str| Reflect::get(notice, &key.into()).unwrap_or_default();
    let text = |key: &str| own(key).as_string().unwrap_or_default();
    if let Some(life) = own("life").as_string() {
        let (dispatcher, is_current) = (dispatcher.clone(), is_current.clone());
        let died = move || {
            if is_current.get() {
                dispatcher.dispatch(Action::Crash(Some(String::new())))
            }
        };
        when_released(&life, Closure::once_into_js(died));
    } else if let Some(fraction) = own("writing").as_f64() {
        dispatcher.dispatch(Action::Progress(Some(Progress { label: format!("Writing {}", text("table")), fraction })));
    } else if let Some(cause) = own("crash").as_string() {
        is_current.set(false);
        dispatcher.dispatch(Action::Crash(Some(cause)));
    } else {
        dispatcher.dispatch(Action::Progress(None));
        match own("written").dyn_into::<Blob>() {
            Ok(file) => download(&text("table"), &text("format").replace("markdown", "md"), file),
            Err(_) => dispatcher.dispatch(Action::Open(Dialog::Trouble(Trouble::new(text("unwritten"), "")))),
        }
    }
}
