//! Keys that work anywhere in the page: undo and redo, and a presenter's clicker.

use stagelab::lab::Command;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::course::Entry;
use crate::page::Page;
use crate::state::{Action, State};

/// A text field and a dialog have keys of their own.
pub fn obey_key(page: &Page, state: &State, event: &KeyboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    let is_within = |selector: &str| {
        target.as_ref().is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
    };
    let (key, is_control) = (event.key().to_lowercase(), event.ctrl_key() || event.meta_key());
    match key.as_str() {
        _ if event.default_prevented() || is_within("input, textarea, dialog") => return,
        "z" if is_control => {
            page.command(if event.shift_key() { Command::Redo } else { Command::Undo })
        }
        "y" if is_control => page.command(Command::Redo),
        _ if !state.is_presenting || is_control || event.alt_key() => return,
        "pagedown" | "arrowright" => forward(page, state),
        "pageup" | "arrowleft" => page.command(Command::Back),
        "escape" if !is_within(".inspector") => page.dispatch(Action::Present(false)),
        _ => return,
    }
    event.prevent_default();
}

/// In a lesson, the clicker goes on through the solution and then to the next lesson.
fn forward(page: &Page, State { view, entry, .. }: &State) {
    match view.lesson.as_ref().filter(|_| view.now.step == view.length) {
        Some(lesson) if lesson.is_solved() => {
            entry.and_then(Entry::next).into_iter().for_each(|next| page.take_lesson(next))
        }
        Some(_) => [Command::StartOver { shows_solution: true }, Command::Pause, Command::Step]
            .into_iter()
            .for_each(|own| page.command(own)),
        None => page.command(Command::Step),
    }
}
