//! Small changes to text that is about to be shown.

/// `1234567` as `1,234,567`, leaving a sign and decimals as they are.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let start = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > start + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// Text that cannot move a terminal's cursor or break a line.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default())
        } else {
            shown.push(character)
        }
    }
    shown
}
