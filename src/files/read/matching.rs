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

/// What a column without a heading is called, in messages and in a field's caption.
pub fn untitled(column: usize) -> String {
    format!("Column {}", column + 1)
}

/// The fields that each title may mean: the one of that name, then those with that caption.
pub struct Matcher {
    meanings: HashMap<String, Vec<usize>>,
    field_count: usize,
}

pub struct Match {
    /// For each field, its column.
    pub columns: Vec<Option<usize>>,
    /// A field that a second column is headed as.
    pub twin: Option<usize>,
}

impl Matcher {
    pub fn new(fields: &[Rc<Field>], listed: &[usize]) -> Matcher {
        let names = listed.iter().map(|&field| (Some(&fields[field].name), field));
        let captions = listed.iter().map(|&field| (fields[field].options.caption.as_ref(), field));
        let mut meanings: HashMap<String, Vec<usize>> = HashMap::new();
        for (title, field) in
            names.chain(captions).filter_map(|(title, field)| Some((title?, field)))
        {
            meanings.entry(folded(title)).or_default().push(field);
        }
        Matcher { meanings, field_count: fields.len() }
    }

    /// How many of the titles mean a field.
    pub fn count(&self, titles: &[String]) -> usize {
        titles
            .iter()
            .filter(|title| !title.is_empty() && self.meanings.contains_key(&folded(title)))
            .count()
    }

    /// Columns with the same title go to the fields with that caption in turn.
    pub fn assign(&self, titles: &[String]) -> Match {
        let mut found = Match { columns: vec![None; self.field_count], twin: None };
        for (column, title) in titles.iter().enumerate() {
            let title = if title.is_empty() { untitled(column) } else { title.clone() };
            let Some(fields) = self.meanings.get(&folded(&title)) else { continue };
            match fields.iter().find(|&&field| found.columns[field].is_none()) {
                Some(&field) => found.columns[field] = Some(column),
                None => found.twin = Some(fields[0]),
            }
        }
        found
    }
}
