//! Seeks a small key that is unique in the data, and widens it so that it holds for later files
//! too.
//!
//! Files lead with their key. So the search takes candidates from the left until they tell all rows
//! apart, and then drops each that is not needed. Each such set of candidates is one *trial*.

use hashbrown::HashSet;

use super::column::StudiedColumn;
use super::fields::FieldChoice;
use crate::data::{Kind, Rows, SharedSort};
use crate::files::heading::{CLIENT, DESCRIPTION, DOCUMENT, ITEM};

const MAX_KEY_FIELDS: usize = 16;
const MAX_CANDIDATES: usize = 32;
const MAX_KEY_LENGTH: usize = 250;

#[derive(Default)]
pub struct KeySearch {
    /// The positions of the fields that may be part of the key, the likeliest first.
    candidates: Vec<usize>,
    /// For each candidate, whether it numbers the items of a document.
    is_item: Vec<bool>,
    is_table_dump: bool,
    /// The values of the candidates.
    packages: Vec<Rows>,
    /// The candidates under test.
    trial: Vec<usize>,
    /// How many packages have passed the trial.
    tested: usize,
    /// A hash of each row of those packages.
    seen: HashSet<u64>,
    /// The smallest unique set so far.
    best: Option<Vec<usize>>,
    /// So many of its first candidates have yet to be tried for dropping.
    droppable: usize,
}

impl KeySearch {
    pub fn new(columns: &[StudiedColumn], choices: &[FieldChoice], row_count: usize) -> KeySearch {
        let is_candidate = |&at: &usize| {
            let profile = &columns[at].profile;
            let varies = profile.varies || profile.filled < row_count || row_count == 1;
            varies && can_be_in_key(&columns[at], &choices[at])
        };
        let mut candidates: Vec<usize> = (0..choices.len()).filter(is_candidate).collect();
        candidates.shared_sort_by_key(|&at| is_descriptive(&columns[at], choices[at].kind));
        candidates.truncate(MAX_CANDIDATES);
        KeySearch {
            is_item: candidates.iter().map(|&at| columns[at].heading.has(ITEM)).collect(),
            is_table_dump: is_table_dump(columns),
            candidates,
            trial: vec![0],
            ..KeySearch::default()
        }
    }

    pub fn add(&mut self, package: &Rows) {
        self.packages.push(package.project(self.candidates.iter().copied()));
    }

    pub fn progress(&self) -> f64 {
        if self.best.is_some() {
            return 1.0;
        }
        self.tested as f64 / self.packages.len().max(1) as f64
    }

    /// Tests one package. At the end it returns the positions of the key's fields, which are none
    /// if there is no key.
    pub fn advance(&mut self) -> Option<Vec<usize>> {
        if self.candidates.is_empty() {
            return Some(Vec::new());
        }
        let mut is_unique = true;
        if let Some(package) = self.packages.get(self.tested) {
            // Two different rows with one hash only cost a key its turn. Equal rows never pass.
            let hashes = row_hashes(package, &self.trial);
            self.tested += 1;
            is_unique = hashes.into_iter().all(|hash| self.seen.insert(hash));
            if is_unique {
                return None;
            }
        }
        self.tested = 0;
        self.seen.clear();
        self.end_trial(is_unique)
    }

    /// Sets up the next trial, or else returns the key.
    fn end_trial(&mut self, is_unique: bool) -> Option<Vec<usize>> {
        if is_unique {
            if self.best.is_none() {
                // The last candidate made the set unique, so it stays. The leading columns of an
                // SAP table are its key even where fewer would do.
                let keeps_all = self.is_table_dump && self.trial.len() <= 4;
                self.droppable = if keeps_all { 0 } else { self.trial.len() - 1 };
            }
            self.best = Some(self.trial.clone());
        }
        let Some(best) = &self.best else {
            if self.trial.len() == self.candidates.len() {
                return Some(Vec::new());
            }
            self.trial.push(self.trial.len());
            return None;
        };
        if self.droppable > 0 {
            self.droppable -= 1;
            let dropped = self.droppable;
            // A document stays before its items, which are unique across documents only by chance.
            let is_document = dropped == 0 && best[1] == best[0] + 1 && self.is_item[best[1]];
            if !is_document {
                self.trial = [&best[..dropped], &best[dropped + 1..]].concat();
                return None;
            }
        }
        if best.len() > MAX_KEY_FIELDS {
            return Some(Vec::new());
        }
        Some(best.iter().map(|&candidate| self.candidates[candidate]).collect())
    }
}

/// A hash of each row's values in these columns.
pub fn row_hashes(package: &Rows, columns: &[usize]) -> Vec<u64> {
    let mut hashes = vec![0; package.len()];
    for &column in columns {
        package.columns[column].fold_into(&mut hashes, |hash, value| {
            (hash ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
        });
    }
    hashes
}

/// The key to propose, given the smallest that is unique in this file.
///
/// In January's sales each customer may occur once, but February's must not overwrite them. So
/// figures that belong to no document are keyed by all that they are about. A document, or a row of
/// master data, is the same one when it comes again, unless the whole file is about one period.
pub fn lasting_key(
    unique: Vec<usize>,
    columns: &[StudiedColumn],
    choices: &[FieldChoice],
) -> Vec<usize> {
    if unique.is_empty() {
        return unique;
    }
    let has_document = unique.iter().any(|&at| is_document(&columns[at]));
    let has_figures = choices.iter().any(|choice| choice.kind.is_key_figure());
    let joins_key = |&at: &usize| {
        let column = &columns[at];
        let choice = &choices[at];
        let profile = &column.profile;
        let tells_figures_apart = if has_document {
            column.is_time_characteristic() && choice.kind != Kind::Dats && !profile.varies
        } else {
            // A column such as `12 kg` is text, and yet a figure that a later file may correct.
            let is_figure_as_text = choice.note.is_some() && !profile.all_digits;
            !column.heading.has(DESCRIPTION) && !is_figure_as_text
        };
        // Each document of this file may have one item, and those of the next file several.
        let is_item = has_document && column.heading.has(ITEM) && profile.all_digits;
        let is_needed = is_item || (has_figures && !is_table_dump(columns) && tells_figures_apart);
        is_needed && !unique.contains(&at) && can_be_in_key(column, choice)
    };
    let mut added: Vec<usize> = (0..choices.len()).filter(joins_key).collect();
    // If not all fit, time matters most, and then what is the same throughout this file.
    added.shared_sort_by_key(|&at| {
        (!columns[at].is_time_characteristic(), columns[at].profile.varies)
    });
    let mut key: Vec<usize> = unique.into_iter().chain(added).take(MAX_KEY_FIELDS).collect();
    key.sort_unstable();
    key
}

fn can_be_in_key(column: &StudiedColumn, choice: &FieldChoice) -> bool {
    let has_key_type = !choice.kind.is_key_figure() && choice.kind.length() <= MAX_KEY_LENGTH;
    has_key_type && column.profile.filled > 0 && !choice.field.holds_record_modes
}

/// Whether it is a currency, a unit or prose, which are the last to be tried for the key.
fn is_descriptive(column: &StudiedColumn, kind: Kind) -> bool {
    let is_prose =
        kind.is_text() && (column.profile.has_lowercase || column.profile.has_blanks_inside);
    matches!(kind, Kind::Cuky | Kind::Unit) || (is_prose && !column.heading.names_identifier())
}

fn is_document(column: &StudiedColumn) -> bool {
    // An ID that counts from 1 may only number the rows, and then does so again in the next file.
    let is_id = column.heading.text() == "ID" && column.profile.first != "1";
    is_id || (column.heading.has(DOCUMENT) && !column.is_time_characteristic())
}

/// Whether the file is a dump of an SAP table, which starts with the client (MANDT).
fn is_table_dump(columns: &[StudiedColumn]) -> bool {
    columns.first().is_some_and(|column| column.heading.ends_in(CLIENT))
}
