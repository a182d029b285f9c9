//! A field (InfoObject), and the way between its values and text.
//!
//! Zero is the initial value of every field. A text that the field cannot hold becomes a
//! *reject*: a cell below every real value that remembers the text, so that the PSA and the
//! error stack can show what arrived.

use std::cell::{Ref, RefCell, RefMut};
use std::cmp::Ordering;
use std::rc::Rc;

use super::calendar::{is_valid_date, is_valid_time};
use super::decimal::{self, NumberError, Scaled};
use super::dictionary::{Dictionary, Key};
use super::{Aggregation, Column, Distinct, Kind, RecordMode, Unfit, positions_where};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldOptions {
    pub alpha: bool,
    pub lowercase: bool,
    /// The field that holds this key figure's currency or unit.
    pub unit: Option<String>,
    pub caption: Option<String>,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub options: FieldOptions,
    /// In a cube or data mart, a key figure can keep its minimum or maximum in place of its sum.
    pub extreme: Option<Aggregation>,
    domain: Rc<Domain>,
}

#[derive(Debug, Default)]
struct Domain {
    values: RefCell<Dictionary>,
    rejects: RefCell<Dictionary>,
}

const FIRST_REJECT: i64 = i64::MIN;

pub fn is_reject(value: i64) -> bool {
    value <= FIRST_REJECT + i64::from(u32::MAX)
}

impl Field {
    /// What a value may hold, besides capitals and digits, and still get a SID.
    pub const PERMITTED_CHARACTERS: &str = " !\"%&'()*+,-./:;<=>?_";

    pub fn new(name: &str, kind: Kind, options: FieldOptions) -> Field {
        let domain = Domain::default();
        let initial = if kind.is_text() { String::new() } else { "0".repeat(kind.length()) };
        domain.values.borrow_mut().intern(&initial);
        Field { name: name.into(), kind, options, extreme: None, domain: Rc::new(domain) }
    }

    pub fn plain(name: &str, kind: Kind) -> Rc<Field> {
        Rc::new(Field::new(name, kind, FieldOptions::default()))
    }

    pub fn record_mode() -> Rc<Field> {
        let field = Field::plain(RecordMode::FIELD, Kind::Char(1));
        for mode in RecordMode::ALL {
            field.intern(mode.letter());
        }
        field
    }

    /// A new definition of this field. It keeps the stored values where they all stay valid.
    pub fn redefine(&self, kind: Kind, options: FieldOptions) -> Field {
        let widens = match (self.kind, kind) {
            _ if self.options.alpha != options.alpha => false,
            (old, new) if old == new => true,
            (Kind::Char(old), Kind::Char(new)) => new > old && !options.alpha,
            (old, new) if old.is_key_figure() && new.is_key_figure() => {
                old.decimals() == new.decimals() && new.limit() >= old.limit()
            }
            _ => false,
        };
        let mut field = Field::new(&self.name, kind, options);
        if widens {
            field.domain = self.domain.clone();
        }
        field
    }

    /// The same values under another name.
    pub fn alias(&self, name: String, unit: Option<String>) -> Field {
        let options = FieldOptions { unit, ..self.options.clone() };
        Field { name, kind: self.kind, options, extreme: self.extreme, domain: self.domain.clone() }
    }

    /// The same key figure, keeping its minimum or maximum.
    pub fn with_extreme(&self, extreme: Aggregation) -> Field {
        Field { extreme: Some(extreme), ..self.alias(self.name.clone(), self.options.unit.clone()) }
    }

    /// How compression and queries make one value of this key figure from many.
    pub fn aggregation(&self) -> Aggregation {
        self.extreme.unwrap_or(Aggregation::Sum)
    }

    /// For an amount, the field with its currency.
    pub fn currency(&self) -> Option<&str> {
        self.options.unit.as_deref().filter(|_| matches!(self.kind, Kind::Curr { .. }))
    }

    /// The field as SAP stores it, where an amount has two decimals even if its currency has none.
    pub fn as_stored(self: &Rc<Field>) -> Rc<Field> {
        match self.kind {
            Kind::Curr { digits, decimals } if decimals < 2 && self.currency().is_some() => {
                let kind = Kind::Curr { digits: (digits + 2 - decimals).min(31), decimals: 2 };
                Rc::new(Field { kind, ..self.alias(self.name.clone(), self.options.unit.clone()) })
            }
            _ => self.clone(),
        }
    }

    /// Whether a cell means the same in both fields.
    pub fn shares_values(&self, other: &Field) -> bool {
        Rc::ptr_eq(&self.domain, &other.domain)
    }

    pub fn is_record_mode(&self) -> bool {
        self.name == RecordMode::FIELD
    }

    pub fn reader(&self) -> ValueReader<'_> {
        ValueReader {
            field: self,
            values: self.domain.values.borrow_mut(),
            key_figure: self
                .kind
                .is_key_figure()
                .then(|| (self.kind.decimals(), self.kind.limit())),
            length: self.kind.length(),
            is_padded: self.options.alpha || !self.kind.is_text(),
            is_record_mode: self.is_record_mode(),
            padded: String::new(),
        }
    }

    /// Reads a value as a scenario spells it.
    pub fn parse(&self, text: &str) -> Result<i64, Unfit> {
        self.reader().read(text)
    }

    /// The code of a characteristic's text, unchecked. For texts that the engine makes itself.
    pub fn intern(&self, text: &str) -> i64 {
        self.domain.values.borrow_mut().intern(text).into()
    }

    pub fn reject(&self, text: &str) -> i64 {
        FIRST_REJECT + i64::from(self.domain.rejects.borrow_mut().intern(text))
    }

    /// The reject for this text, if it ever arrived.
    pub fn find_reject(&self, text: &str) -> Option<i64> {
        self.domain
            .rejects
            .borrow()
            .find(text.as_bytes())
            .map(|code| FIRST_REJECT + i64::from(code))
    }

    pub fn has_rejects(column: &Column) -> bool {
        column.width() == size_of::<i64>() && !column.is_empty() && is_reject(column.bounds().0)
    }

    /// The text of a characteristic's value or of a reject.
    pub fn text(&self, value: i64) -> Ref<'_, str> {
        if is_reject(value) {
            Ref::map(self.domain.rejects.borrow(), |rejects| {
                rejects.text((value - FIRST_REJECT) as u32)
            })
        } else {
            Ref::map(self.domain.values.borrow(), |values| values.text(value as u32))
        }
    }

    pub fn format(&self, value: i64) -> String {
        if self.kind.is_key_figure() && !is_reject(value) {
            decimal::format(value.into(), self.kind.decimals())
        } else {
            self.text(value).to_string()
        }
    }

    /// Characteristics sort by the bytes of their text, key figures by value, rejects first.
    pub fn compare(&self, left: i64, right: i64) -> Ordering {
        match (is_reject(left), is_reject(right)) {
            (true, true) => self.text(left).cmp(&self.text(right)),
            (false, false) if !self.kind.is_key_figure() => {
                self.domain.values.borrow().compare(left as u32, right as u32)
            }
            _ => left.cmp(&right),
        }
    }

    /// Numbers that are in the order of [`Field::compare`] on the column's values.
    pub(super) fn ranks(&self, column: &Column) -> Column {
        let (is_figure, Domain { values, rejects }) = (self.kind.is_key_figure(), &*self.domain);
        let (low, high) = column.bounds();
        if !is_reject(low) && (is_figure || values.borrow().ascends_to(high as u32)) {
            return column.clone();
        }
        let distinct = Distinct::of(column);
        let mut ranks = distinct.values.clone();
        for (dictionary, first) in
            [(rejects, FIRST_REJECT), (values, 0)].into_iter().take(if is_figure { 1 } else { 2 })
        {
            let own = positions_where(ranks.len(), |at| {
                is_reject(distinct.values[at]) == is_reject(first)
            });
            let codes: Vec<u32> =
                own.iter().map(|&at| (distinct.values[at as usize] - first) as u32).collect();
            dictionary
                .borrow()
                .order(&codes)
                .zip(first..)
                .for_each(|(at, rank)| ranks[own[at as usize] as usize] = rank);
        }
        distinct.spread(&ranks)
    }

    /// Checks the result of number arithmetic against this key figure's size.
    pub fn fit(&self, number: Result<Scaled, NumberError>) -> Result<Scaled, Unfit> {
        match number {
            Ok(number) if number.value.unsigned_abs() <= self.kind.limit() as u64 => Ok(number),
            Err(NumberError::Syntax) => Err(Unfit::Number),
            _ => Err(Unfit::Overflow(self.kind)),
        }
    }
}

/// The ALPHA conversion: digits are right-aligned and padded with zeros; other text is left alone.
pub fn alpha(text: &str, length: usize) -> Option<String> {
    let mut padded = String::new();
    (!text.trim().is_empty() && pad_digits(text.trim(), length, &mut padded)).then_some(padded)
}

/// Pads with zeros, or drops surplus ones. False if the text is not all digits.
fn pad_digits(text: &str, length: usize, padded: &mut String) -> bool {
    let significant = text.trim_start_matches('0');
    padded.clear();
    (significant.len()..length).for_each(|_| padded.push('0'));
    padded.push_str(significant);
    significant.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads many values of one field. Nothing is cut or rounded.
pub struct ValueReader<'a> {
    pub field: &'a Field,
    values: RefMut<'a, Dictionary>,
    key_figure: Option<(u8, i64)>,
    length: usize,
    /// Whether digits are stored at full length.
    is_padded: bool,
    is_record_mode: bool,
    padded: String,
}

impl ValueReader<'_> {
    /// The value, if it is a plain number or a text that the field has seen before.
    #[inline]
    pub fn recognize(&self, text: &[u8]) -> Option<i64> {
        match self.key_figure {
            Some((decimals, limit)) => match decimal::parse(text, decimals) {
                Ok(Scaled { value, rounded: false }) if value.abs() <= limit => Some(value),
                _ => None,
            },
            None if text.len() <= self.length => self.values.find(text).map(i64::from),
            None => None,
        }
    }

    /// Whether a characteristic's cell is spelled as its value would be stored, going by its length and start.
    #[inline(always)]
    pub fn looks_stored(&self, text: &[u8]) -> bool {
        match text.first() {
            Some(b' ') => false,
            Some(b'0'..=b'9') if self.is_padded => text.len() == self.length,
            _ => text.len() <= self.length,
        }
    }

    #[inline(always)]
    pub fn find(&self, key: &Key) -> Option<i64> {
        self.values.find_key(key).map(i64::from)
    }

    pub fn prefetch(&self, keys: &[Key]) {
        self.values.prefetch(keys);
    }

    pub fn read(&mut self, text: &str) -> Result<i64, Unfit> {
        let kind = self.field.kind;
        let text = if kind.is_text() { text.trim_end() } else { text.trim() };
        if text.is_empty() {
            return Ok(0);
        }
        if kind.is_key_figure() {
            let number = self.field.fit(decimal::parse(text.as_bytes(), kind.decimals()))?;
            return if number.rounded { Err(Unfit::Decimals(kind)) } else { Ok(number.value) };
        }
        if self.is_record_mode {
            return self.recognize(text.as_bytes()).ok_or(Unfit::Mode);
        }
        let padded = &mut self.padded;
        let internal = match kind {
            Kind::Numc(length) => {
                pad_digits(text, length, padded).then_some(&**padded).ok_or(Unfit::Digits)?
            }
            Kind::Dats => without_marks(text, '-', [4, 7], 8, padded)
                .filter(|day| day.parse().is_ok_and(is_valid_date))
                .ok_or(Unfit::Date)?,
            Kind::Tims => without_marks(text, ':', [2, 5], 6, padded)
                .filter(|time| time.parse().is_ok_and(is_valid_time))
                .ok_or(Unfit::Time)?,
            _ if text.len() == self.length && text.as_bytes()[0].is_ascii_graphic() => text,
            _ if self.field.options.alpha && pad_digits(text.trim_start(), self.length, padded) => {
                padded
            }
            _ => text,
        };
        if internal.len() > self.length && internal.chars().count() > self.length {
            return Err(Unfit::Length(kind));
        }
        Ok(self.values.intern(internal).into())
    }
}

/// The digits of `20261231` or `2026-12-31`, given the mark and its two places.
fn without_marks<'a>(
    text: &str,
    mark: char,
    places: [usize; 2],
    length: usize,
    out: &'a mut String,
) -> Option<&'a str> {
    let marked = places.iter().all(|&place| text.as_bytes().get(place) == Some(&(mark as u8)));
    out.clear();
    out.extend(
        text.char_indices()
            .filter(|(at, _)| !(marked && places.contains(at)))
            .map(|(_, digit)| digit),
    );
    (out.len() == length && out.bytes().all(|byte| byte.is_ascii_digit())).then_some(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(kind: &str, alpha: bool, text: &str) -> Result<String, Unfit> {
        let field =
            Field::new("F", kind.parse().unwrap(), FieldOptions { alpha, ..Default::default() });
        field.parse(text).map(|value| field.format(value))
    }

    #[test]
    fn reads_values_into_internal_format() {
        for (kind, alpha, text, internal) in [
            ("CHAR(8)", true, "1234", "00001234"),
            ("CHAR(8)", true, "ABCD", "ABCD"),
            ("CHAR(10)", true, " 1000 ", "0000001000"),
            ("CHAR(4)", true, "0000012", "0012"),
            ("CHAR(4)", true, "", ""),
            ("CHAR(4)", false, "Café", "Café"),
            ("NUMC(6)", false, "7", "000007"),
            ("NUMC(2)", false, "", "00"),
            ("DATS", false, "2024-02-29", "20240229"),
            ("DATS", false, "", "00000000"),
            ("TIMS", false, "23:59:59", "235959"),
            ("DEC(5,2)", false, "999.990", "999.99"),
        ] {
            assert_eq!(read(kind, alpha, text).as_deref(), Ok(internal));
        }
    }

    #[test]
    fn refuses_values_that_do_not_fit() {
        for (kind, text, cause) in [
            ("CHAR(2)", "ABC", "is too long for CHAR(2)"),
            ("NUMC(2)", "123", "is too long for NUMC(2)"),
            ("NUMC(4)", "12x", "is not a string of digits"),
            ("DATS", "20260231", "is not a date"),
            ("DATS", "19000229", "is not a date"),
            ("TIMS", "126000", "is not a time"),
            ("DEC(5,2)", "1000", "is too large for DEC(5,2)"),
            ("DEC(5,2)", "1.234", "has more decimals than DEC(5,2) keeps"),
            ("INT", "2147483648", "is too large for INT"),
        ] {
            let message = read(kind, false, text).unwrap_err().describe(text);
            assert_eq!(message.in_english(), format!("“{text}” {cause}"));
        }
    }
}
