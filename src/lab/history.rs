//! The texts that a scenario has had: for undo and redo, and as variants to compare with.

use crate::scenario::{Scenario, Variant};

const MAX_UNDO: usize = 200;
const MAX_UNDO_BYTES: usize = 200_000_000;
const MAX_VARIANTS: usize = 20;

/// The variant that Start over goes back to.
const ORIGIN: &str = "The lesson as it was set";

/// A text, and the step at which the user stood in it.
type Snapshot = (String, usize);

#[derive(Default)]
pub struct History {
    past: Vec<Snapshot>,
    future: Vec<Snapshot>,
    present: Snapshot,
    pub variants: Vec<Variant>,
    /// Whether the page has yet to hear of a change in the variants.
    pub has_news: bool,
    /// The step after the user's last act. A further act there is part of the same detour.
    detour: Option<usize>,
}

impl History {
    pub fn new(text: &str, variants: Vec<Variant>) -> History {
        History { present: (text.into(), 0), variants, has_news: true, ..History::default() }
    }

    pub fn can_go(&self) -> (bool, bool) {
        (!self.past.is_empty(), !self.future.is_empty())
    }

    /// Notes how things stand. With `continues`, a change is part of the one before.
    pub fn observe(&mut self, text: &str, step: usize, continues: bool) {
        if text != self.present.0 {
            let old = std::mem::replace(&mut self.present.0, text.into());
            self.past.extend((!continues).then_some((old, self.present.1)));
            self.future.clear();
            while self.past.len() > MAX_UNDO || self.past.iter().map(|old| old.0.len()).sum::<usize>() > MAX_UNDO_BYTES
            {
                self.past.remove(0);
            }
        }
        self.present.1 = step;
    }

    /// Undoes, or redoes, one change.
    pub fn go(&mut self, back: bool) -> Option<Snapshot> {
        let (from, to) = if back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        to.push(std::mem::replace(&mut self.present, from.pop()?));
        self.detour = None;
        Some(self.present.clone())
    }

    pub fn keep(&mut self, name: String, text: &str) {
        if self.variants.iter().all(|variant| variant.text != text) {
            self.variants.insert(0, Variant { name, text: text.into() });
            self.variants.truncate(MAX_VARIANTS);
            self.has_news = true;
        }
    }

    /// Keeps a scenario that is about to change from its start.
    pub fn keep_scenario(&mut self, name: String, scenario: &Scenario) {
        self.keep(
            if scenario.lesson.is_some() && self.origin().is_none() { ORIGIN.into() } else { name },
            &scenario.text,
        );
    }

    /// A lesson's text before its first what-if.
    pub fn origin(&self) -> Option<&str> {
        self.variants.iter().find(|variant| variant.name == ORIGIN).map(|variant| variant.text.as_str())
    }

    /// The lesson itself is edited, so what it was before is only a variant.
    pub fn leave_origin(&mut self) {
        for variant in self.variants.iter_mut().filter(|variant| variant.name == ORIGIN) {
            (variant.name, self.has_news) = ("Before the lesson was edited".into(), true);
        }
    }

    /// The user has put a step in at `index`, before the end of `text`.
    pub fn branch(&mut self, index: usize, text: &str, has_future: bool) {
        if has_future && self.detour != Some(index) {
            self.keep(format!("Before you acted at step {}", index + 1), text);
        }
        self.detour = Some(index + 1);
    }

    pub fn take_variant(&mut self, at: usize) -> Option<Variant> {
        self.has_news = true;
        (at < self.variants.len()).then(|| self.variants.remove(at))
    }
}
