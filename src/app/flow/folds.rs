//! The cards that the user has folded or unfolded. They are a setting of the view, so that saves
//! and links keep them: a table of card names, each with `true` for unfolded.

use stagelab::drawing::{Card, Folds};
use stagelab::model::Node;

pub fn folds_of(setting: Option<&Node>) -> Folds {
    let entries = setting.map(Node::entries).unwrap_or_default();
    Folds(entries.iter().map(|(name, value)| (name.clone(), *value == true.into())).collect())
}

/// The setting after a click on this card's fold button.
pub fn toggled(setting: Option<&Node>, card: &Card) -> Node {
    let mut setting = setting.cloned().unwrap_or(Node::table::<String>([]));
    setting.set(&[&card.name], (!card.is_unfolded).into());
    setting
}
