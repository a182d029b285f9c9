//! BW's own words, with a plain gloss on hover or focus.

use yew::prelude::*;

const GLOSSARY: &str = include_str!("../../../www/lessons/glossary.txt");
/// These are terms as the monitor's headings, and plain words in a sentence.
const HEADINGS_ONLY: [&str; 2] = ["Added", "Transferred"];

/// Each term with its meaning.
pub fn terms() -> impl Iterator<Item = (&'static str, &'static str)> {
    GLOSSARY.lines().filter_map(|line| line.split_once(" | "))
}

fn glossed(words: &str, meaning: &'static str) -> Html {
    html! {
        <span class="term" tabindex="0" data-gloss={meaning} aria-description={meaning}>
            { words }
        </span>
    }
}

pub fn gloss(term: &str) -> Html {
    terms()
        .find(|known| known.0 == term)
        .map_or_else(|| html! { { term } }, |known| glossed(term, known.1))
}

/// The length of `term` or its plural at the start of `text`. A word in capitals names an object, unless the term has them.
fn spelled(term: &str, text: &str) -> Option<usize> {
    let word = text.get(..term.len()).filter(|word| word.eq_ignore_ascii_case(term))?;
    let length = term.len() + usize::from(text[term.len()..].starts_with('s'));
    let is_name = word != term && !word.contains(char::is_lowercase);
    (!is_name && !text[length..].starts_with(is_in_word)).then_some(length)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A text with a gloss on each term that is not among those `seen`.
pub fn gloss_terms(text: &str, seen: &mut Vec<&'static str>) -> Html {
    let known: Vec<_> = terms().filter(|known| !HEADINGS_ONLY.contains(&known.0)).collect();
    let (mut parts, mut done, mut passed) = (Vec::new(), 0, 0);
    for (at, _) in text.char_indices().filter(|&(at, _)| !text[..at].ends_with(is_in_word)) {
        let found = known.iter().filter_map(|known| Some((spelled(known.0, &text[at..])?, known)));
        let Some((length, &(term, meaning))) =
            found.max_by_key(|found| found.0).filter(|_| at >= passed)
        else {
            continue;
        };
        passed = at + length;
        if !seen.contains(&term) {
            seen.push(term);
            parts.extend([html! { { &text[done..at] } }, glossed(&text[at..passed], meaning)]);
            done = passed;
        }
    }
    html! { <>{ for parts }{ &text[done..] }</> }
}

/// What a record mode does.
pub fn record_mode(letter: &str) -> &'static str {
    match letter {
        "" => "After image (blank): the row as it is now.",
        "N" => "New image: a key that was not there before.",
        "X" => "Before image: the old row with its key figures negated.",
        "A" => "Additive image: only the differences of the key figures.",
        "D" => "Deletion: only the key.",
        "R" => "Reverse image: a deletion that carries the old row, negated.",
        _ => "This is not a record mode.",
    }
}
