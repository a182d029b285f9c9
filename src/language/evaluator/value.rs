//! One elementary value. A text of fixed length is kept without its trailing blanks.

use std::cell::Ref;
use std::cmp::Ordering;
use std::ops::Deref;
use std::rc::Rc;

use super::{Cause, Number, Run, stop};
use crate::data::Field;
use crate::data::words::quoted;

#[derive(Clone, Debug)]
pub enum Value {
    /// Digits and scale.
    Number(i64, u8),
    Wide(Rc<Number>),
    Text(Rc<str>),
    /// A text that stays in its field's dictionary, so that a package needs no string for a cell.
    Code(Rc<Field>, u32),
    /// What arrived in a field that cannot hold it.
    Reject(Rc<Field>, u32),
}

pub enum Text<'a> {
    Plain(&'a str),
    Coded(Ref<'a, str>),
    Written(String),
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Text::Plain(text) => text,
            Text::Coded(text) => text,
            Text::Written(text) => text,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text.into())
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Value {
        if number.digits.unsigned_abs() <= i64::MAX as u128 {
            Value::Number(number.digits as i64, number.scale as u8)
        } else {
            Value::Wide(Rc::new(number))
        }
    }
}

impl Value {
    pub const ZERO: Value = Value::Number(0, 0);

    pub fn integer(value: i64) -> Value {
        Value::Number(value, 0)
    }

    /// `X` or blank.
    pub fn truth(holds: bool) -> Value {
        if holds { "X" } else { "" }.into()
    }

    /// A number is written with its sign in front.
    #[inline]
    pub fn text(&self) -> Text<'_> {
        match self {
            Value::Text(text) => Text::Plain(text),
            Value::Code(field, code) => Text::Coded(field.text(i64::from(*code))),
            Value::Reject(field, code) => Text::Coded(field.text(i64::MIN + i64::from(*code))),
            Value::Number(digits, scale) => Text::Written(
                Number { digits: (*digits).into(), scale: (*scale).into() }.to_string(),
            ),
            Value::Wide(number) => Text::Written(number.to_string()),
        }
    }

    #[inline]
    pub fn as_number(&self) -> Option<Number> {
        match self {
            Value::Number(digits, scale) => {
                Some(Number { digits: (*digits).into(), scale: (*scale).into() })
            }
            Value::Wide(number) => Some(**number),
            _ => None,
        }
    }

    /// A text is read as a number.
    #[inline]
    pub fn number(&self) -> Run<Number> {
        self.as_number().map_or_else(|| self.parsed(), Ok)
    }

    fn parsed(&self) -> Run<Number> {
        let text = self.text();
        if let Value::Reject(field, _) = self {
            return Err(stop(
                Cause::NoNumber,
                &format!("{} is no value of {}", quoted(&text), field.name),
            ));
        }
        Number::parse(&text)
            .ok_or_else(|| stop(Cause::NoNumber, &format!("{} is not a number", quoted(&text))))
    }

    /// Rounded to a number of type `i`.
    pub fn whole(&self) -> Run<i64> {
        let whole = self.number()?.rescale(0).and_then(|number| i32::try_from(number.digits).ok());
        let too_large =
            || stop(Cause::TooLarge, &format!("{} is too large for type i", &*self.text()));
        whole.map(i64::from).ok_or_else(too_large)
    }

    /// A length or offset.
    pub fn count(&self) -> Run<usize> {
        let whole = self.whole()?;
        whole
            .try_into()
            .map_err(|_| stop(Cause::Bounds, &format!("a length or offset is negative: {whole}")))
    }

    /// Orders two values of one type. Among numbers, rejects come first.
    #[inline]
    pub fn compare(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::Number(left, scale), Value::Number(right, same)) if scale == same => {
                left.cmp(right)
            }
            (Value::Code(field, left), Value::Code(same, right)) if field.shares_values(same) => {
                if left == right {
                    Ordering::Equal
                } else {
                    field.compare(i64::from(*left), i64::from(*right))
                }
            }
            _ => self.compare_mixed(other),
        }
    }

    fn compare_mixed(&self, other: &Value) -> Ordering {
        match (self.as_number(), other.as_number()) {
            (Some(left), Some(right)) => left.compare(right),
            (None, None) => self.text().cmp(&other.text()),
            (left, right) => left.is_some().cmp(&right.is_some()),
        }
    }

    #[inline]
    pub fn equals(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Code(field, left), Value::Code(same, right)) if field.shares_values(same) => {
                left == right
            }
            _ => self.compare(other).is_eq(),
        }
    }

    /// Mixes this value into a hash. Equal values of one type do so alike.
    pub fn hash(&self, seed: u64) -> u64 {
        match self.as_number() {
            Some(number) => mix(seed, number.digits as u64),
            None => self.text().as_bytes().chunks(8).fold(mix(seed, 1), |hash, chunk| {
                mix(hash, chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
            }),
        }
    }

    /// The bytes of a text that this value keeps alive.
    #[inline]
    pub fn weight(&self) -> usize {
        if let Value::Text(text) = self { text.len() } else { 0 }
    }
}

#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let mixed = hash ^ word;
    let product = (mixed ^ (mixed >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}
