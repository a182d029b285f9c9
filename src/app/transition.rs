//! Former names, until their last use has gone.
#![allow(dead_code, unused_imports, non_snake_case)]

use stagelab::lab::Command;
use stagelab::lab::insight::Inquiry;
use stagelab::message::Message;
use stagelab::scenario::Verb;
use yew::Callback;

use crate::page::Page;
use crate::state::{Bundle, Dialog, PageAction};

pub mod keeping {
    pub use crate::browser::*;
    pub use crate::state::Bundle as Whole;
}

pub mod snapshot {
    pub use crate::state::*;
}

pub mod view_settings {
    pub use crate::page::use_view_setting;
    pub use crate::state::*;
}

impl PageAction {
    pub fn Notice(announcement: Option<Message>) -> PageAction {
        PageAction::Announce(announcement)
    }
}

impl Page {
    pub fn open(&self, bundle: Bundle, _: bool) {
        self.open_as_users_work(bundle)
    }

    pub fn commanding<Event>(&self, command: Command) -> Callback<Event> {
        self.sends(command)
    }

    pub fn acting<Event>(&self, verb: Verb, subject: impl ToString) -> Callback<Event> {
        self.acts(verb, subject)
    }

    pub fn inspecting<Event>(&self, inquiry: Inquiry) -> Callback<Event> {
        self.inspects(inquiry)
    }

    pub fn opening<Event>(&self, dialog: Dialog) -> Callback<Event> {
        self.opens(dialog)
    }
}
