//! Seeks a small key that is unique in the data, and widens it so that it holds for later files too.
//!
//! Files lead with their key, so it takes candidates from the left until they tell all rows apart,
//! and then drops each that is not needed.

use hashbrown::HashSet;

use super::fields::{Choice, Study};
use super::names::{CLIENT, DESCRIPTION, DOCUMENT, ITEM};
use crate::data::{Kind, Rows};

const MAX_KEY_FIELDS: usize = 16;
const MAX_CANDIDATES: usize = 32;
const MAX_KEY_LENGTH: usize = 250;

#[derive(Default)]
pub struct KeySearch {
    /// The positions of the fields that may be part of the key, the likeliest first.
    candidates: Vec<usize>,
    /// For each candidate, whether it numbers the items of the one before it.
    is_item: Vec<bool>,
    /// The file is a dump of an SAP table, whose leading columns are its key even where fewer would do.
    is_table_dump: bool,
    /// The values of the candidates.
    packages: Vec<Rows>,
    /// The candidates under test, how many packages have passed, and a hash of each of their rows.
    trial: Vec<usize>,
    tested: usize,
    seen: HashSet<u64>,
    /// The smallest unique set so far, and the place in it before which fields may still be dropped.
    best: Option<(Vec<usize>, usize)>,
}

impl KeySearch {
    pub fn new(studies: &[Study], choices: &[Choice], row_count: usize) -> KeySearch {
        let is_candidate = |&at: &usize| {
            let (profile, choice) = (&studies[at].profile, &choices[at]);
            let varies = profile.varies || profile.filled < row_count || row_count == 1;
            varies && can_be_in_key(&studies[at], choice)
        };
        let is_descriptive = |&at: &usize| {
            let profile = &studies[at].profile;
            matches!(choices[at].kind, Kind::Cuky | Kind::Unit)
                || (choices[at].kind.is_text()
                    && (profile.has_lowercase || profile.has_blanks_inside)
                    && !studies[at].heading.names_identifier())
        };
        let (last, mut candidates): (Vec<usize>, Vec<usize>) =
            (0..choices.len()).filter(is_candidate).partition(is_descriptive);
        candidates.extend(last);
        candidates.truncate(MAX_CANDIDATES);
        KeySearch {
            is_item: candidates.iter().map(|&at| studies[at].heading.has(ITEM)).collect(),
            is_table_dump: studies.first().is_some_and(|study| study.heading.ends_in(CLIENT)),
            candidates,
            packages: Vec::new(),
            trial: vec![0],
            tested: 0,
            seen: HashSet::new(),
            best: None,
        }
    }

    pub fn add(&mut self, package: &Rows) {
        self.packages.push(package.project(self.candidates.iter().copied()));
    }

    pub fn progress(&self) -> f64 {
        if self.best.is_some() {
            1.0
        } else {
            self.tested as f64 / self.packages.len().max(1) as f64
        }
    }

    /// Tests one package. At the end it returns the positions of the key's fields, or none if there is no key.
    pub fn advance(&mut self) -> Option<Vec<usize>> {
        if self.candidates.is_empty() {
            return Some(Vec::new());
        }
        let is_unique = match self.packages.get(self.tested) {
            None => true,
            Some(package) => {
                // Two different rows with one hash only cost a key its turn. Equal rows never pass.
                let hashes = row_hashes(package, &self.trial);
                self.tested += 1;
                if hashes.into_iter().all(|hash| self.seen.insert(hash)) {
                    return None;
                }
                false
            }
        };
        self.tested = 0;
        self.seen.clear();
        self.next_trial(is_unique)
    }

    fn next_trial(&mut self, is_unique: bool) -> Option<Vec<usize>> {
        let (key, mut place) = match self.best.take() {
            Some((key, place)) => (if is_unique { self.trial.clone() } else { key }, place),
            // The last candidate made the set unique, so it stays.
            None if is_unique => (
                self.trial.clone(),
                if self.is_table_dump && self.trial.len() <= 4 { 0 } else { self.trial.len() - 1 },
            ),
            None if self.trial.len() == self.candidates.len() => return Some(Vec::new()),
            None => {
                self.trial.push(self.trial.len());
                return None;
            }
        };
        while place > 0 {
            place -= 1;
            // Item numbers are unique across documents only by chance.
            if !(key[place + 1] == key[place] + 1 && self.is_item[key[place + 1]] && place == 0) {
                self.trial = [&key[..place], &key[place + 1..]].concat();
                self.best = Some((key, place));
                return None;
            }
        }
        Some(
            key.iter()
                .map(|&candidate| self.candidates[candidate])
                .filter(|_| key.len() <= MAX_KEY_FIELDS)
                .collect(),
        )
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
/// In January's sales each customer may occur once, but February's must not overwrite them. So figures that
/// belong to no document are keyed by all that they are about. A document, or a row of master data, is the same
/// one when it comes again, unless the whole file is about one period.
pub fn lasting_key(unique: Vec<usize>, studies: &[Study], choices: &[Choice]) -> Vec<usize> {
    let is_document = |&at: &usize| {
        let heading = &studies[at].heading;
        // An ID that counts from 1 may only number the rows, and then does so again in the next file.
        let is_id = heading.text() == "ID" && studies[at].profile.first != "1";
        is_id || (heading.has(DOCUMENT) && !studies[at].is_time_characteristic())
    };
    let is_table_dump = studies[0].heading.ends_in(CLIENT);
    let has_figures = choices.iter().any(|choice| choice.kind.is_key_figure());
    if unique.is_empty() {
        return unique;
    }
    let has_document = unique.iter().any(is_document);
    let is_dimension = |at: usize| {
        let (study, choice) = (&studies[at], &choices[at]);
        let is_period =
            study.is_time_characteristic() && choice.kind != Kind::Dats && !study.profile.varies;
        // A column such as `12 kg` is text, and yet a figure that a later file may correct.
        let is_figure_as_text = choice.note.is_some() && !study.profile.all_digits;
        let describes = study.heading.has(DESCRIPTION) || is_figure_as_text;
        // Each document of this file may have one item, and those of the next file several.
        let is_item = has_document && study.heading.has(ITEM) && study.profile.all_digits;
        let tells_figures_apart =
            has_figures && !is_table_dump && if has_document { is_period } else { !describes };
        can_be_in_key(study, choice) && (is_item || tells_figures_apart)
    };
    let mut added: Vec<usize> =
        (0..choices.len()).filter(|at| !unique.contains(at) && is_dimension(*at)).collect();
    // If not all fit, time matters most, and then what is the same throughout this file.
    added.sort_by_key(|&at| (!studies[at].is_time_characteristic(), studies[at].profile.varies));
    let mut key: Vec<usize> = unique.into_iter().chain(added).take(MAX_KEY_FIELDS).collect();
    key.sort_unstable();
    key
}

fn can_be_in_key(study: &Study, choice: &Choice) -> bool {
    let is_fit = !choice.kind.is_key_figure() && choice.kind.length() <= MAX_KEY_LENGTH;
    is_fit && study.profile.filled > 0 && !choice.field.holds_record_modes
}
