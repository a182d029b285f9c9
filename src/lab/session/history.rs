//! The texts that a scenario has had: for Undo and Redo, and as variants to compare with.
//!
//! Commands do not report their changes. The session lets the history *observe* the text whenever
//! the lab comes to rest, and a text that differs from the last one is a change to undo.

use std::rc::Rc;

use crate::lab::Moment;
use crate::message;
use crate::message::Message;
use crate::scenario::{KeptVariant, Scenario};

const MAX_UNDO: usize = 200;
const MAX_UNDO_BYTES: usize = 200_000_000;
const MAX_VARIANTS: usize = 20;

/// The name of the variant that Start over goes back to. Stored experiments mark that variant by
/// nothing else, so this is part of their format and is never translated.
const LESSON_AS_SET: &str = "The lesson as it was set";

/// What Undo goes back to: a text with its variants, and the moment at which the user stood in it.
#[derive(Clone, Default)]
struct UndoPoint {
    text: String,
    variants: Vec<Rc<KeptVariant>>,
    moment: Moment,
}

#[derive(Default)]
pub struct UndoHistory {
    past: Vec<UndoPoint>,
    /// How things stood when they were last observed.
    present: UndoPoint,
    future: Vec<UndoPoint>,
    /// Newest first.
    variants: Vec<Rc<KeptVariant>>,
    /// Whether the page has yet to hear of a change in the variants.
    have_variants_changed: bool,
    /// Whether the user has acted since the last observation, even if the text is as it was.
    has_acted: bool,
    /// The index after the step that the user last put in.
    end_of_insertion: Option<usize>,
}

impl UndoHistory {
    pub fn new(text: &str, variants: Vec<KeptVariant>) -> UndoHistory {
        let variants: Vec<_> = variants.into_iter().map(Rc::new).collect();
        let present =
            UndoPoint { text: text.into(), variants: variants.clone(), moment: Moment::default() };
        UndoHistory { present, variants, have_variants_changed: true, ..UndoHistory::default() }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Makes the next observation a change to undo, even if it finds the same text.
    pub fn note_act(&mut self) {
        self.has_acted = true;
    }

    /// Notes how things stand. With `extends_last`, a change is part of the change before it.
    pub fn observe(&mut self, text: &str, moment: Moment, extends_last: bool) {
        if std::mem::take(&mut self.has_acted) || text != self.present.text {
            let new = UndoPoint { text: text.into(), ..UndoPoint::default() };
            let old = std::mem::replace(&mut self.present, new);
            if !extends_last {
                self.past.push(old);
            }
            self.future.clear();
            self.forget_oldest();
        }
        self.present.variants.clone_from(&self.variants);
        self.present.moment = moment;
    }

    fn forget_oldest(&mut self) {
        let mut bytes: usize = self.past.iter().map(|point| point.text.len()).sum();
        while self.past.len() > MAX_UNDO || bytes > MAX_UNDO_BYTES {
            bytes -= self.past.remove(0).text.len();
        }
    }

    /// Gives the text and the moment to go back to.
    pub fn undo(&mut self) -> Option<(String, Moment)> {
        let earlier = self.past.pop()?;
        self.future.push(std::mem::replace(&mut self.present, earlier));
        Some(self.restore_present())
    }

    pub fn redo(&mut self) -> Option<(String, Moment)> {
        let later = self.future.pop()?;
        self.past.push(std::mem::replace(&mut self.present, later));
        Some(self.restore_present())
    }

    fn restore_present(&mut self) -> (String, Moment) {
        self.have_variants_changed |= self.variants != self.present.variants;
        self.variants.clone_from(&self.present.variants);
        self.end_of_insertion = None;
        (self.present.text.clone(), self.present.moment)
    }

    /// The variants, if they have changed since the last call.
    pub fn take_changed_variants(&mut self) -> Option<Vec<KeptVariant>> {
        let have_changed = std::mem::take(&mut self.have_variants_changed);
        have_changed
            .then(|| self.variants.iter().map(|variant| KeptVariant::clone(variant)).collect())
    }

    /// Keeps a text as a variant, unless a variant has that text already.
    pub fn keep_variant(&mut self, name: Message, text: &str) {
        if self.variants.iter().all(|variant| variant.text != text) {
            let variant = KeptVariant { name: name.in_english(), text: text.into() };
            self.variants.insert(0, Rc::new(variant));
            self.variants.truncate(MAX_VARIANTS);
            self.have_variants_changed = true;
        }
    }

    pub fn take_variant(&mut self, at: usize) -> Option<KeptVariant> {
        let variant = (at < self.variants.len()).then(|| self.variants.remove(at))?;
        self.have_variants_changed = true;
        self.has_acted = true;
        Some(Rc::unwrap_or_clone(variant))
    }

    /// Keeps a scenario that is about to change from its start.
    pub fn keep_before_what_if(&mut self, name: Message, scenario: &Scenario) {
        let is_first_in_lesson = scenario.lesson.is_some() && self.lesson_as_set().is_none();
        let name = if is_first_in_lesson { Message::verbatim(LESSON_AS_SET) } else { name };
        self.keep_variant(name, &scenario.text);
    }

    /// A lesson's text before its first what-if.
    pub fn lesson_as_set(&self) -> Option<&str> {
        let variant = self.variants.iter().find(|variant| variant.name == LESSON_AS_SET)?;
        Some(&variant.text)
    }

    /// The lesson itself has been edited, so Start over must not go back behind that edit.
    pub fn note_lesson_edited(&mut self) {
        for variant in self.variants.iter_mut().filter(|variant| variant.name == LESSON_AS_SET) {
            Rc::make_mut(variant).name = message!(VariantBeforeLessonEdit).in_english();
            self.have_variants_changed = true;
        }
    }

    /// The user has put a step into `text_before` at `index`. That changes what the later steps
    /// do, so the text is kept as a variant: once for any number of steps in a row.
    pub fn note_insertion(&mut self, index: usize, text_before: &str, had_later_steps: bool) {
        if had_later_steps && self.end_of_insertion != Some(index) {
            self.keep_variant(message!(VariantBeforeAct { step: index + 1 }), text_before);
        }
        self.end_of_insertion = Some(index + 1);
    }
}
