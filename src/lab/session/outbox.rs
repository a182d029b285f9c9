//! The replies that a session has yet to hand over.
//!
//! The page acts on a command's reply, for example by closing a dialog. By then it must show the
//! command's effect, so such replies are held back until the next view has gone out.

use std::rc::Rc;

use crate::lab::Reply;
use crate::lab::view::View;

#[derive(Default)]
pub struct Outbox {
    /// What goes out at the end of the present slice of work.
    pub replies: Vec<Reply>,
    /// Whether a command has come since the last view.
    pub is_view_due: bool,
    held_back: Vec<Reply>,
}

impl Outbox {
    pub fn send_after_view(&mut self, reply: Reply) {
        self.held_back.push(reply);
    }

    pub fn send_view(&mut self, view: View) {
        self.replies.push(Reply::View(Rc::new(view)));
        self.replies.append(&mut self.held_back);
        self.is_view_due = false;
    }
}
