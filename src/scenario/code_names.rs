//! Renames a field or store in formulas and ABAP, token by token. Literals and comments stay.

use super::renaming::Renaming;
use crate::language::{Class, Language, highlight};
use crate::model::TABLE_NAMES;

/// What a routine is given, and a field may be named too.
const GIVEN: [&str; 6] = ["RESULT", "MONITOR", "ABORT", "RETURNCODE", "DATAPACKID", "SPACE"];

/// Whether a keyword such as ORDER stands for a component here.
fn is_component(before: &str, word: &str, after: &str) -> bool {
    let among = |word: &str, all: &str| all.split(' ').any(|own| own == word);
    match word {
        "ORDER" => after != "BY",
        _ => {
            among(after, "= <> < > <= >= EQ NE TYPE")
                || among(before, "BY SELECT COMPARING TRANSPORTING")
        }
    }
}

impl Renaming<'_> {
    pub fn code(&self, text: &str, language: Language) -> String {
        let mut tokens = highlight(text, language);
        tokens.retain(|token| token.1 != Class::Comment);
        let word = |at: usize| {
            tokens.get(at).map_or(String::new(), |token| text[token.0.clone()].to_ascii_uppercase())
        };
        let (mut renamed, mut done, mut is_select) = (String::new(), 0, false);
        for (at, (span, class)) in tokens.iter().enumerate() {
            let (before, own) = (word(at.wrapping_sub(1)), word(at));
            is_select = own == "SELECT" || (is_select && own != ".");
            let is_name = *class == Class::Name
                || (*class == Class::Keyword && is_component(&before, &own, &word(at + 1)));
            if !is_name
                || ["SY-", "SYST-", "MONITOR_REC-"].iter().any(|system| own.starts_with(system))
            {
                continue;
            }
            let mut start = span.start;
            for part in text[span.clone()].split(['-', '~']) {
                let (is_first, upper) = (start == span.start, part.to_ascii_uppercase());
                let is_type = is_first
                    && (["TYPE", "OF", "LIKE"].contains(&&*before)
                        || (is_select && before == "FROM"));
                let new = match language {
                    Language::Formula if self.is_field && upper.eq_ignore_ascii_case(self.old) => {
                        Some(self.new.into())
                    }
                    Language::Abap if is_first && GIVEN.contains(&&*upper) => None,
                    _ => self.identifier(&upper, is_type),
                };
                if let Some(new) = new {
                    renamed += &text[done..start];
                    renamed += &if part == upper { new } else { new.to_ascii_lowercase() };
                    done = start + part.len();
                }
                start += part.len() + 1;
            }
        }
        renamed + &text[done..]
    }

    /// The new spelling of an identifier in upper case. `is_type` if it stands for a type or a table.
    fn identifier(&self, word: &str, is_type: bool) -> Option<String> {
        let spellings = |name: &str| match name.strip_prefix('0') {
            Some(plain) => ("/BI0/", plain.to_ascii_uppercase()),
            None => ("/BIC/", name.to_ascii_uppercase()),
        };
        let ((old_space, old), (space, new)) = (spellings(self.old), spellings(self.new));
        let Some(rest) =
            word.strip_prefix(old_space).or(word.strip_prefix("/BI0/").filter(|_| is_type))
        else {
            // `material` is 0MATERIAL where there is one.
            let is_other = old_space == "/BIC/" && self.names.find(&format!("0{word}")).is_some();
            return match is_type {
                true => self.name(word),
                false => (self.is_field && word == old && !is_other).then_some(new),
            };
        };
        if self.is_field && rest == old {
            return Some(if space == "/BIC/" { format!("{space}{new}") } else { new });
        }
        // What stands around a name in a generated one: a data element, or a table.
        let (prefix, suffix) = std::iter::once(("OI", ""))
            .chain(TABLE_NAMES.map(|(prefix, suffix, _)| (prefix, suffix)))
            .find(|(prefix, suffix)| {
                (*prefix == "A") != self.is_field && rest == format!("{prefix}{old}{suffix}")
            })?;
        (is_type || self.names.find(rest).is_none())
            .then(|| format!("{space}{prefix}{new}{suffix}"))
    }
}
