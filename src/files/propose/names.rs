//! Field names for a file's headings: `Net value (€)` becomes `NET_VALUE`.

use hashbrown::{HashMap, HashSet};

use crate::data::RESERVED;
use crate::files::heading::Heading;

const MAX_LENGTH: usize = 30;

/// A valid name for each title, no two alike. No name is another column's title, since a load would
/// then give the field that other column.
pub fn field_names(titles: &[&str]) -> Vec<String> {
    let first_column_of: HashMap<String, usize> =
        titles.iter().map(|title| title.to_uppercase()).zip(0..titles.len()).rev().collect();
    let mut taken: HashSet<String> = RESERVED.into_iter().map(String::from).collect();
    let mut names = Vec::new();
    for (column, title) in titles.iter().enumerate() {
        let stem = stem_of(title, column);
        let is_free = |name: &String| {
            !taken.contains(name) && first_column_of.get(name).is_none_or(|&first| first == column)
        };
        let name = (1..).map(|attempt| numbered(&stem, attempt)).find(is_free).unwrap_or(stem);
        taken.insert(name.clone());
        names.push(name);
    }
    names
}

fn stem_of(title: &str, column: usize) -> String {
    match Heading::of(title).text() {
        "" => format!("COLUMN_{}", column + 1),
        text if text.bytes().any(|byte| byte.is_ascii_alphabetic()) => text.into(),
        digits => format!("COLUMN_{digits}"),
    }
}

/// `AMOUNT` at the first attempt, and then `AMOUNT_2`. The stem is cut so that the name fits.
fn numbered(stem: &str, attempt: usize) -> String {
    let ending = if attempt == 1 { String::new() } else { format!("_{attempt}") };
    let stem = stem[..stem.len().min(MAX_LENGTH - ending.len())].trim_end_matches('_');
    format!("{stem}{ending}")
}
