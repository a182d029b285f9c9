//! Markup in the middle of a sentence, such as a name in bold.
//!
//! The sentence stays whole in the catalogue, so that a translation can put the markup elsewhere:
//!
//! ```text
//! fill_slot(message!(RequestHeadline { kind, object: SLOT }), html! { <strong>{ name }</strong> })
//! ```

use stagelab::message::Message;
use yew::prelude::*;

/// Stands for the markup among a message's arguments. It is Unicode's object replacement character.
pub const SLOT: char = '\u{fffc}';

pub fn fill_slot(sentence: Message, markup: Html) -> Html {
    let words = sentence.to_string();
    let (before, after) = words.split_once(SLOT).unwrap_or((&words, ""));
    html! { <>{ before }{ markup }{ after }</> }
}
