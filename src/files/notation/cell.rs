//! What may stand around a cell's text: blanks, and the marks of a cell that comes from a sheet.

/// Starts a sheet's number cell. Its decimal mark is a point, whatever numbers in text cells have.
pub const NUMBER_MARK: u8 = 1;
/// Starts a sheet's cell that is merged with the cell above it, and repeats that cell's value.
pub const REPEATED_MARK: u8 = 2;

/// A cell without the blanks around it, the padding of fixed-width exports or a sheet's marks.
#[inline(always)]
pub fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [] => cell,
        [first, .., last] | [first @ last]
            if first.is_ascii_graphic() && last.is_ascii_graphic() =>
        {
            cell
        }
        _ => trim_any(cell),
    }
}

#[inline(never)]
fn trim_any(cell: &str) -> &str {
    cell.trim_ascii().trim_matches(|character: char| {
        character.is_whitespace() || character <= REPEATED_MARK.into() || character == '\u{feff}'
    })
}

#[inline]
pub fn has_digit(text: impl AsRef<[u8]>) -> bool {
    text.as_ref().iter().any(u8::is_ascii_digit)
}

pub fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it starts as `007` does, which is a code and no quantity.
pub fn has_leading_zero(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

pub fn is_year(text: &str) -> bool {
    text.len() == 4 && all_digits(text) && ("1900".."2100").contains(&text)
}
