//! Which step of an edited scenario is which step of the original.
//!
//! ```text
//! original    load  run  activate
//! edited      load  load  run  activate      the alignment is [0, 2, 3]
//! ```

use std::collections::{HashMap, VecDeque};

use crate::lab::runner::runs_alike;
use crate::model::Node;
use crate::scenario::format::step::{LABEL, SAY, WHERE};
use crate::scenario::{Verb, verb};

/// For each step of the original, its position after the edit. A step that is gone has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Alignment(Vec<Option<usize>>);

impl Alignment {
    fn of(length: usize, position: impl Fn(usize) -> Option<usize>) -> Alignment {
        Alignment((0..length).map(position).collect())
    }

    pub fn unchanged(length: usize) -> Alignment {
        Alignment::of(length, Some)
    }

    /// Only the steps before `index` stay.
    pub fn cut_off(length: usize, index: usize) -> Alignment {
        Alignment::of(length, |old| (old < index).then_some(old))
    }

    pub fn inserted(length: usize, index: usize) -> Alignment {
        Alignment::of(length, |old| Some(old + usize::from(old >= index)))
    }

    pub fn moved(length: usize, from: usize, to: usize) -> Alignment {
        Alignment::of(length, |old| {
            if old == from {
                return Some(to);
            }
            let after_removal = old - usize::from(old > from);
            Some(after_removal + usize::from(after_removal >= to))
        })
    }

    /// `origins` has the original's position for each step after the edit.
    pub fn of_origins(length: usize, origins: &[Option<usize>]) -> Alignment {
        let mut positions = vec![None; length];
        for (new, &old) in origins.iter().enumerate() {
            if let Some(old) = old {
                positions[old] = Some(new);
            }
        }
        Alignment(positions)
    }

    /// The alignment after a further edit of the edited scenario.
    pub fn then(&self, further: &Alignment) -> Alignment {
        Alignment::of(self.0.len(), |old| further.position_of(self.0[old]?))
    }

    /// Matches the steps after an edit of the model. Such an edit may take steps out, reword them
    /// or add some, but it keeps their order.
    pub fn in_order(original: &[Node], edited: &[Node]) -> Alignment {
        // Steps that change the model stay unmatched: the edit rewrites them, and they name no
        // request.
        let works_on_data =
            |(_, step): &(usize, &Node)| !Verb::of(step).is_some_and(Verb::changes_model);
        let mut unmatched: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (old, step) in original.iter().enumerate().filter(works_on_data) {
            unmatched.entry(verb(step)).or_default().push_back(old);
        }

        // Each edited step is the first original that comes after the last match and looks like it.
        let mut positions = vec![None; original.len()];
        let mut next_old = 0;
        for (new, step) in edited.iter().enumerate().filter(works_on_data) {
            let Some(candidates) = unmatched.get_mut(&verb(step)) else { continue };
            candidates.drain(..candidates.partition_point(|&old| old < next_old));
            if let Some(&old) = candidates.iter().find(|&&old| look_alike(&original[old], step)) {
                positions[old] = Some(new);
                next_old = old + 1;
            }
        }
        Alignment(positions)
    }

    /// The alignment after more steps are taken out. `taken_out` has their positions in the edited
    /// scenario, in ascending order.
    pub fn without(&self, taken_out: &[usize]) -> Alignment {
        Alignment::of(self.0.len(), |old| {
            let new = self.0[old]?;
            taken_out.binary_search(&new).err().map(|earlier| new - earlier)
        })
    }

    pub fn position_of(&self, old: usize) -> Option<usize> {
        self.0.get(old).copied().flatten()
    }

    pub fn original_of(&self, new: usize) -> Option<usize> {
        self.0.iter().position(|&position| position == Some(new))
    }

    /// How many of the first steps the edit has neither moved nor changed. A new label is no
    /// change.
    pub fn untouched(&self, original: &[Node], edited: &[Node]) -> usize {
        let pairs = original.iter().zip(edited).enumerate();
        let has_stayed = |index: usize| self.0[index].is_none_or(|new| new == index);
        pairs.take_while(|(index, (old, new))| has_stayed(*index) && runs_alike(old, new)).count()
    }
}

/// Tells apart steps with the same verb and subject. The edited step may have gained a label.
fn look_alike(original: &Node, edited: &Node) -> bool {
    let has_same = |key: &str| original.get(key) == edited.get(key);
    has_same(WHERE.name)
        && has_same(SAY.name)
        && (has_same(LABEL.name) || LABEL.get(original).is_none())
}
