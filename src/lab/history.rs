//! The texts that a scenario has had: for undo and redo, and as variants to compare with.

use std::rc::Rc;

use super::Moment;
use crate::scenario::{Scenario, Variant};

const MAX_UNDO: usize = 200;
const MAX_UNDO_BYTES: usize = 200_000_000;
const MAX_VARIANTS: usize = 20;

/// The variant that Start over goes back to.
const ORIGIN: &str = "The lesson as it was set";

/// What Undo goes back to: a text with its variants, and the moment at which the user stood in it.
#[derive(Clone, Default)]
struct Snapshot {
    text: String,
    variants: Vec<Rc<Variant>>,
    moment: Moment,
}

#[derive(Default)]
pub struct History {
    past: Vec<Snapshot>,
    future: Vec<Snapshot>,
    /// How things stood when they were last observed.
    present: Snapshot,
    variants: Vec<Rc<Variant>>,
    /// Whether the page has yet to hear of a change in the variants.
    has_news: bool,
    /// Whether the user has done something since then. It may have left the text as it was.
    has_acted: bool,
    /// The step after the user's last act. A further act there is part of the same detour.
    detour: Option<usize>,
}

impl History {
    pub fn new(text: &str, variants: Vec<Variant>) -> History {
        let variants: Vec<_> = variants.into_iter().map(Rc::new).collect();
        let present =
            Snapshot { text: text.into(), variants: variants.clone(), moment: Moment::default() };
        History { present, variants, has_news: true, ..History::default() }
    }

    pub fn can_go(&self) -> (bool, bool) {
        (!self.past.is_empty(), !self.future.is_empty())
    }

    /// The variants, if they have changed since the last call.
    pub fn take_news(&mut self) -> Option<Vec<Variant>> {
        std::mem::take(&mut self.has_news)
            .then(|| self.variants.iter().map(|variant| (**variant).clone()).collect())
    }

    /// Makes the next observation a change to undo, even if it finds the same text.
    pub fn note_act(&mut self) {
        self.has_acted = true;
    }

    /// Notes how things stand. With `continues`, a change is part of the one before.
    pub fn observe(&mut self, text: &str, moment: Moment, continues: bool) {
        if std::mem::take(&mut self.has_acted) || text != self.present.text {
            let new = Snapshot { text: text.into(), variants: self.variants.clone(), moment };
            let old = std::mem::replace(&mut self.present, new);
            self.past.extend((!continues).then_some(old));
            self.future.clear();
            let bytes = |past: &[Snapshot]| past.iter().map(|old| old.text.len()).sum::<usize>();
            while self.past.len() > MAX_UNDO || bytes(&self.past) > MAX_UNDO_BYTES {
                self.past.remove(0);
            }
        }
        self.present.variants.clone_from(&self.variants);
        self.present.moment = moment;
    }

    /// Undoes, or redoes, one change. Gives the text and the moment to go to.
    pub fn go(&mut self, back: bool) -> Option<(String, Moment)> {
        let (from, to) = if back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        to.push(std::mem::replace(&mut self.present, from.pop()?));
        self.has_news |= self.variants != self.present.variants;
        self.variants.clone_from(&self.present.variants);
        self.detour = None;
        Some((self.present.text.clone(), self.present.moment))
    }

    pub fn keep(&mut self, name: String, text: &str) {
        if self.variants.iter().all(|variant| variant.text != text) {
            self.variants.insert(0, Rc::new(Variant { name, text: text.into() }));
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
        self.variants
            .iter()
            .find(|variant| variant.name == ORIGIN)
            .map(|variant| variant.text.as_str())
    }

    /// The lesson itself is edited, so what it was before is only a variant.
    pub fn leave_origin(&mut self) {
        for variant in self.variants.iter_mut().filter(|variant| variant.name == ORIGIN) {
            Rc::make_mut(variant).name = "Before the lesson was edited".into();
            self.has_news = true;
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
        let variant = (at < self.variants.len()).then(|| self.variants.remove(at))?;
        self.has_news = true;
        self.has_acted = true;
        Some(Rc::unwrap_or_clone(variant))
    }
}
