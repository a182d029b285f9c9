//! Matches a file's columns to fields, by name or caption, in any order and letter case.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::data::Field;

/// Titles that differ only in letter case and blanks are the same.
fn folded(title: &str) -> String {
    title.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The field that a heading means, by name or else by caption, in any letter case.
pub fn find_field(fields: &[Rc<Field>], title: &str) -> Option<usize> {
    let by_name = fields.iter().position(|field| field.name.eq_ignore_ascii_case(title.trim()));
    let caption = |field: &Rc<Field>| field.options.caption.as_deref().map(folded);
    by_name.or_else(|| fields.iter().position(|field| caption(field) == Some(folded(title))))
}

/// What a column without a heading is called. Scenarios have it as a field's `caption`, so it is
/// the same in every language.
pub fn untitled(column: usize) -> String {
    format!("Column {}", column + 1)
}

/// The fields that each title may mean: the one of that name, then those with that caption.
pub struct Matcher {
    meanings: HashMap<String, Vec<usize>>,
    field_count: usize,
}

pub struct ColumnMatch {
    /// For each field, its column.
    pub columns: Vec<Option<usize>>,
    /// A field that a second column is headed as.
    pub field_headed_twice: Option<usize>,
}

impl Matcher {
    pub fn new(fields: &[Rc<Field>], listed: &[usize]) -> Matcher {
        let mut meanings: HashMap<String, Vec<usize>> = HashMap::new();
        for &field in listed {
            meanings.entry(folded(&fields[field].name)).or_default().push(field);
        }
        for &field in listed {
            if let Some(caption) = &fields[field].options.caption {
                meanings.entry(folded(caption)).or_default().push(field);
            }
        }
        Matcher { meanings, field_count: fields.len() }
    }

    /// How many of the titles mean a field.
    pub fn count<'a>(&self, titles: impl Iterator<Item = &'a str>) -> usize {
        titles.filter(|title| self.meanings.contains_key(&folded(title))).count()
    }

    /// Columns with the same title go to the fields with that caption in turn.
    pub fn assign(&self, titles: &[String]) -> ColumnMatch {
        let mut found =
            ColumnMatch { columns: vec![None; self.field_count], field_headed_twice: None };
        for (column, title) in titles.iter().enumerate() {
            let title = if title.is_empty() { untitled(column) } else { title.clone() };
            let Some(fields) = self.meanings.get(&folded(&title)) else { continue };
            match fields.iter().find(|&&field| found.columns[field].is_none()) {
                Some(&field) => found.columns[field] = Some(column),
                None => found.field_headed_twice = Some(fields[0]),
            }
        }
        found
    }
}
