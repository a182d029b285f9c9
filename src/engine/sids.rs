//! SIDs: the numbers that BW gives to characteristic values. Drawing one checks the value's
//! characters, which is why a green load can be followed by a red activation.

use super::Remedy;
use super::Warehouse;
use crate::data::words::quoted;
use crate::data::{Column, Field};

/// By byte.
static ALWAYS_PERMITTED: [bool; 256] = {
    let (mut permitted, signs, mut at) = ([false; 256], Field::PERMITTED_CHARACTERS.as_bytes(), 0);
    while at < permitted.len() {
        permitted[at] |= (at as u8).is_ascii_uppercase() || (at as u8).is_ascii_digit();
        permitted[signs[at % signs.len()] as usize] = true;
        at += 1;
    }
    permitted
};

#[derive(Default)]
pub struct Sids {
    /// By dictionary code.
    has_sid: Vec<bool>,
    /// The code of SID 1, 2 and so on. The initial value has SID 0.
    pub(super) codes: Vec<u32>,
    /// How many had been drawn after each drawing, and during what.
    pub(super) occasions: Vec<(usize, &'static str)>,
}

impl Sids {
    #[inline]
    fn lacks(&self, code: i64) -> bool {
        code != 0 && !self.has_sid.get(code as usize).is_some_and(|&has| has)
    }
}

/// A value that cannot get a SID.
pub struct Forbidden {
    pub message: String,
    pub hint: String,
    /// The settings that would permit it.
    pub remedy: Option<Remedy>,
}

fn check(field: &Field, text: &str, extra: &str) -> Option<Forbidden> {
    let is_reserved = text == "#" || text.starts_with('!');
    if !is_reserved && text.bytes().all(|byte| ALWAYS_PERMITTED[usize::from(byte)]) {
        return None;
    }
    let is_permitted = |character: char| {
        ALWAYS_PERMITTED.get(character as usize) == Some(&true)
            || match extra {
                "ALL_CAPITAL" => !character.is_lowercase() && !character.is_control(),
                _ => extra.contains(character) && !character.is_control(),
            }
    };
    let permitted_as_capital = |character: char| {
        character.is_lowercase()
            && (extra == "ALL_CAPITAL"
                || character.to_uppercase().all(is_permitted) && character != 'ß')
    };
    let offends = |&character: &char| {
        !(is_permitted(character) || (field.options.lowercase && permitted_as_capital(character)))
    };
    let (cause, hint, remedy) = match text.chars().find(offends) {
        _ if is_reserved => (
            "a value may not be # or begin with !".to_owned(),
            "Correct the value.".to_owned(),
            None,
        ),
        None => return None,
        Some(letter) if permitted_as_capital(letter) => (
            "it has lower-case letters".into(),
            format!("Correct the value, or allow lower case in the settings of {}.", field.name),
            Some(Remedy::Settings(field.name.clone())),
        ),
        Some(character) => (
            format!("the character {} is not permitted", quoted(&character.to_string())),
            "Correct the value, or add it to the permitted characters in the system's settings."
                .into(),
            Some(Remedy::SystemSettings),
        ),
    };
    Some(Forbidden {
        message: format!("{} gets no SID for {}: {cause}.", quoted(text), field.name),
        hint,
        remedy,
    })
}

impl Warehouse {
    /// The values of a characteristic's column that have no SID, once each, in order of appearance.
    pub(super) fn without_sid(&self, field: &Field, column: &Column) -> Vec<i64> {
        let none = Sids::default();
        let sids = self.sids.get(&field.name).unwrap_or(&none);
        // Mostly all codes so far have one.
        let (low, high) = column.bounds();
        if low >= 0 && high <= sids.codes.len() as i64 && sids.has_sid.len() <= sids.codes.len() + 1
        {
            return Vec::new();
        }
        let mut values = column.to_vec();
        values.retain(|&code| sids.lacks(code));
        values.dedup();
        crate::data::Distinct::of(&Column::from_values(&values)).values
    }

    pub(super) fn has_sid(&self, field: &Field, value: i64) -> bool {
        self.sids.get(&field.name).is_some_and(|sids| !sids.lacks(value))
    }

    pub(super) fn forbidden(&self, field: &Field, value: i64) -> Option<Forbidden> {
        field
            .kind
            .is_text()
            .then(|| check(field, &field.text(value), &self.model.settings.permitted_characters))?
    }

    /// Draws the missing SIDs of a column and counts them, or draws none if a value is forbidden.
    pub(super) fn draw_sids(
        &mut self,
        field: &Field,
        column: &Column,
        occasion: &'static str,
    ) -> Result<usize, Forbidden> {
        let fresh = self.without_sid(field, column);
        if let Some(forbidden) = fresh.iter().find_map(|&value| self.forbidden(field, value)) {
            return Err(forbidden);
        }
        let Some(&highest) = fresh.iter().max() else { return Ok(0) };
        let name = field.name.clone();
        let sids = self.sids.entry(name.clone()).or_default();
        let before = sids.codes.len();
        sids.has_sid.resize(sids.has_sid.len().max(highest as usize + 1), false);
        for &code in &fresh {
            sids.has_sid[code as usize] = true;
            sids.codes.push(code as u32);
        }
        sids.occasions.push((sids.codes.len(), occasion));
        self.journal(move |warehouse| {
            let sids = warehouse.sids.entry(name).or_default();
            sids.codes.drain(before..).for_each(|code| sids.has_sid[code as usize] = false);
            sids.occasions.pop();
        });
        Ok(fresh.len())
    }
}
