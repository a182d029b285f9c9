//! BW's own words, with a plain gloss on hover or focus.
//!
//! Terms are found by their spelling, because they stand in text that a scenario's author wrote.

use stagelab::message::Message;
use yew::prelude::*;

use super::terms::{is_term_only_as_heading, terms};

struct GlossaryEntry {
    term: String,
    meaning: AttrValue,
    is_found_in_prose: bool,
}

thread_local! {
    /// Worded once, because every card and paragraph searches it.
    static GLOSSARY: &'static [GlossaryEntry] = terms().map(entry).collect::<Vec<_>>().leak();
}

fn entry((term, meaning): (Message, Message)) -> GlossaryEntry {
    GlossaryEntry {
        term: term.to_string(),
        meaning: meaning.to_string().into(),
        is_found_in_prose: !is_term_only_as_heading(&term),
    }
}

fn entries() -> impl Iterator<Item = &'static GlossaryEntry> {
    GLOSSARY.with(|glossary| glossary.iter())
}

fn glossed(words: &str, GlossaryEntry { meaning, .. }: &GlossaryEntry) -> Html {
    html! {
        <span class="term" tabindex="0" data-gloss={meaning} aria-description={meaning}>
            { words }
        </span>
    }
}

/// A heading, with its gloss if the glossary has it.
pub fn gloss(heading: impl Into<Message>) -> Html {
    let words = heading.into().to_string();
    match entries().find(|entry| entry.term == words) {
        Some(entry) => glossed(&words, entry),
        None => words.into(),
    }
}

/// Prose with a gloss on each term that is not among those `seen`, to which it is then added.
pub fn gloss_terms(text: &str, seen: &mut Vec<&'static str>) -> Html {
    let mut parts = Vec::new();
    // `parts` has the text up to `copied`. The latest term, glossed or not, ends at `term_end`.
    let mut copied = 0;
    let mut term_end = 0;
    for (start, _) in text.char_indices() {
        if start < term_end || text[..start].ends_with(is_in_word) {
            continue;
        }
        let Some((length, entry)) = longest_term(&text[start..]) else { continue };
        term_end = start + length;
        if !seen.contains(&entry.term.as_str()) {
            seen.push(&entry.term);
            parts.push(Html::from(&text[copied..start]));
            parts.push(glossed(&text[start..term_end], entry));
            copied = term_end;
        }
    }
    html! { <>{ for parts }{ &text[copied..] }</> }
}

/// The term that the text begins with, and its length there. "Delta queue" wins over "Delta".
fn longest_term(text: &str) -> Option<(usize, &'static GlossaryEntry)> {
    entries()
        .filter(|entry| entry.is_found_in_prose)
        .filter_map(|entry| Some((spelled_length(&entry.term, text)?, entry)))
        .max_by_key(|&(length, _)| length)
}

/// The length of the term or its plural, if the text begins with that as a whole word.
fn spelled_length(term: &str, text: &str) -> Option<usize> {
    let word = text.get(..term.len()).filter(|word| word.eq_ignore_ascii_case(term))?;
    let length = term.len() + usize::from(text[term.len()..].starts_with('s'));
    // CUBE is the name of an object, while DTP is a term that is written in capitals.
    let is_name = word != term && !word.contains(char::is_lowercase);
    (!is_name && !text[length..].starts_with(is_in_word)).then_some(length)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
