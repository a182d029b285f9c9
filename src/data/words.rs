//! Counts, lists and quoted values for the sentences that Stagelab writes.

pub use crate::message::text::{grouped, printable};

/// `1 row`, `2 rows`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// The form of a verb that goes with a count.
pub fn verb<'a>(number: usize, singular: &'a str, plural: &'a str) -> &'a str {
    if number == 1 { singular } else { plural }
}

/// `A, B and C`. A long list ends in `and 4 more`.
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 6;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{} more", grouped(more)),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// A user's value in quotation marks, shortened, with control characters made visible.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let more = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("“{}{more}”", printable(&text.chars().take(SHOWN).collect::<String>()))
}

/// The known name that is closest to a misspelt one, if any is close.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.chars().take(100).collect::<String>().to_lowercase();
    let scored =
        known.into_iter().map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), known));
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|left, right| left.0.total_cmp(&right.0))
        .map(|(_, known)| known)
}

/// `request 1`, or `requests 1 and 2`.
pub fn requests(numbers: &[u32]) -> String {
    format!("{} {}", verb(numbers.len(), "request", "requests"), list(numbers))
}
