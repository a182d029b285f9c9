//! Tables in Markdown, whose cells escape their bars and other markup with a backslash.

use super::block::CellSpan;
use crate::files::inline::is_markdown_dashes;

/// Whether the first line of bars has Markdown's line of dashes below it, and no rule above it as a
/// list has.
pub fn is_markdown(head: &str) -> bool {
    let mut lines = head
        .lines()
        .map(str::trim)
        .skip_while(|line| !line.starts_with('|') && !line.starts_with("---"));
    let Some(header) = lines.next() else { return false };
    let Some(dashes) = lines.next() else { return false };
    header.starts_with('|') && dashes.trim_matches('|').split('|').all(is_markdown_dashes)
}

/// The cells of a line that was split at every bar. Their escapes are undone in place.
pub fn unescaped_cells(text: &mut [u8], parts: &[CellSpan]) -> Vec<CellSpan> {
    let mut cells = Vec::new();
    let mut start = None;
    for (at, part) in parts.iter().enumerate() {
        let bytes = &text[part.start as usize..part.end as usize];
        // A part that ends in an odd number of backslashes goes on after its bar.
        let escapes_bar = bytes.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        let first = *start.get_or_insert(part.start);
        if !escapes_bar || at + 1 == parts.len() {
            let length = unescape(&mut text[first as usize..part.end as usize]);
            cells.push(CellSpan { start: first, end: first + length as u32 });
            start = None;
        }
    }
    cells
}

/// Undoes in place what Stagelab's export does to a cell. Returns the new length.
fn unescape(cell: &mut [u8]) -> usize {
    let mut from = 0;
    let mut to = 0;
    while from < cell.len() {
        let (byte, length) = match &cell[from..] {
            [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => (*escaped, 2),
            [b'<', b'b', b'r', b'>', ..] => (b'\n', 4),
            [b'&', b'#', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b';', ..] => {
                ((tens - b'0') * 10 + (ones - b'0'), 5)
            }
            rest => (rest[0], 1),
        };
        cell[to] = byte;
        from += length;
        to += 1;
    }
    to
}
