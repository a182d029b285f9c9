//! Keys that work anywhere in the page: undo and redo, and those of a presenter's clicker.

use stagelab::lab::Command;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::lessons::LessonEntry;
use crate::page::Page;
use crate::state::{PageAction, PageState};

pub fn obey_key(page: &Page, state: &PageState, event: &KeyboardEvent) {
    // A text field and a dialog have keys of their own.
    if event.default_prevented() || is_within(event, "input, textarea, dialog") {
        return;
    }
    let is_control = event.ctrl_key() || event.meta_key();
    let is_clicker = state.is_presenting && !is_control && !event.alt_key();
    match event.key().to_lowercase().as_str() {
        "z" if is_control && event.shift_key() => page.command(Command::Redo),
        "z" if is_control => page.command(Command::Undo),
        "y" if is_control => page.command(Command::Redo),
        "pagedown" | "arrowright" if is_clicker => go_forward(page, state),
        "pageup" | "arrowleft" if is_clicker => page.command(Command::Back),
        "escape" if is_clicker && !is_within(event, ".inspector") => {
            page.dispatch(PageAction::Present(false));
        }
        _ => return,
    }
    event.prevent_default();
}

fn is_within(event: &KeyboardEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// The clicker goes through the steps. In a lesson it goes on through the solution, and then to
/// the next lesson.
fn go_forward(page: &Page, state: &PageState) {
    let view = &state.view;
    let Some(lesson) = view.lesson.as_ref().filter(|_| view.now.step == view.length) else {
        return page.command(Command::Step);
    };
    if !lesson.is_solved() {
        // The solution would play by itself, but a presenter takes it a step at a time.
        page.command(Command::StartOver { shows_solution: true });
        page.command(Command::Pause);
        page.command(Command::Step);
    } else if let Some(next) = state.course_lesson.and_then(LessonEntry::next) {
        page.take_lesson(next);
    }
}
