//! The handle through which every component acts, and the hooks through which it reads.

use std::rc::Rc;

use stagelab::lab::insight::Inquiry;
use stagelab::lab::questions::{AnyAnswer, AnyQuestion, Question};
use stagelab::lab::view::View;
use stagelab::lab::{Command, Notice};
use stagelab::scenario::Verb;
use yew::prelude::*;

use crate::dialogs::Dialog;
use crate::engine::Engine;
use crate::state::{Action, State};
use crate::workbench::Inspection;

#[derive(Clone)]
pub struct Page {
    pub engine: Rc<Engine>,
    pub dispatcher: UseReducerDispatcher<State>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Page) -> bool {
        Rc::ptr_eq(&self.engine, &other.engine)
    }
}

impl Page {
    pub fn dispatch(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// Sends a command. If it cannot be done, a dialog says why.
    pub fn command(&self, command: Command) {
        let page = self.clone();
        self.engine.send(command.clone(), move |answer| {
            if let Err(notice) = answer {
                page.dispatch(Action::Open(Dialog::Notice(notice.with_fixes_for(&command))));
            }
        });
    }

    /// The one-file copy has no address that another page could use.
    pub fn is_on_the_web(&self) -> bool {
        self.engine.host.site().starts_with("http")
    }

    /// An event handler.
    pub fn on<Event>(&self, handle: impl Fn(&Page, Event) + 'static) -> Callback<Event> {
        let page = self.clone();
        Callback::from(move |event| handle(&page, event))
    }

    pub fn commanding<Event>(&self, command: Command) -> Callback<Event> {
        self.on(move |page, _| page.command(command.clone()))
    }

    pub fn acting<Event>(&self, verb: Verb, subject: impl ToString) -> Callback<Event> {
        self.commanding(Command::Act(verb.step(subject)))
    }

    pub fn inspecting<Event>(&self, inquiry: Inquiry) -> Callback<Event> {
        self.on(move |page, _| {
            page.dispatch(Action::Inspect(Some(Inspection::of(inquiry.clone()))))
        })
    }

    pub fn opening<Event>(&self, dialog: Dialog) -> Callback<Event> {
        self.on(move |page, _| page.dispatch(Action::Open(dialog.clone())))
    }
}

#[hook]
pub fn use_page() -> Page {
    use_context().expect("the app provides the page")
}

#[hook]
pub fn use_view() -> Rc<View> {
    use_context().expect("the app provides the view")
}

/// The latest answer to a question, which is asked again whenever the scenario moves on. `None`
/// until the first answer has come.
#[hook]
pub fn use_answer<Q: Question>(question: Option<Q>) -> Option<Result<Q::Answer, Notice>> {
    use_any_answer(question.map(Into::into)).map(|answer| answer.map(Q::unpack))
}

/// The part of [`use_answer`] that is compiled only once.
#[hook]
fn use_any_answer(question: Option<AnyQuestion>) -> Option<Result<AnyAnswer, Notice>> {
    let page = use_page();
    let serial = use_view().serial;
    let answer = use_state_eq(|| None);
    let setter = answer.setter();
    use_effect_with((question, serial), move |(question, _)| match question.clone() {
        Some(question) => {
            page.engine.ask_any(question, Box::new(move |answer| setter.set(Some(answer))));
        }
        None => setter.set(None),
    });
    (*answer).clone()
}

/// A value as it was once it had stopped changing for a moment, so that not every key press makes work.
#[hook]
pub fn use_settled<T: Clone + PartialEq + 'static>(value: T) -> T {
    let settled = use_state(|| value.clone());
    let setter = settled.setter();
    use_effect_with(value, move |value| {
        let value = value.clone();
        let timer = gloo::timers::callback::Timeout::new(150, move || setter.set(value));
        move || drop(timer)
    });
    (*settled).clone()
}
