//! What a parser needs next, for the problem "expected a name but found …".

use crate::message;
use crate::message::Message;

/// It costs nothing to name, so a parser can pass it along before it knows that it will fail.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    /// Exactly this keyword or mark.
    Word(&'a str),
    /// One of these keywords.
    OneOf(&'a [&'a str]),
    /// The argument for the parameter of this name.
    Parameter(&'a str),
    CommaOrBracket,
    Value,
    Operator,
    Comparison,
    Name,
    Variable,
    Component,
    Type,
    Table,
    Column,
    OffsetOrLength,
    ExceptionClass,
    Setting,
}

impl Expected<'_> {
    pub fn term(self) -> Message {
        match self {
            Expected::Word(word) => message!(ExpectedWord { word }),
            Expected::OneOf(words) => message!(ExpectedOneOf { words }),
            Expected::Parameter(name) => message!(ExpectedParameter { name }),
            Expected::CommaOrBracket => message!(ExpectedCommaOrBracket),
            Expected::Value => message!(ExpectedValue),
            Expected::Operator => message!(ExpectedOperator),
            Expected::Comparison => message!(ExpectedComparison),
            Expected::Name => message!(ExpectedName),
            Expected::Variable => message!(ExpectedVariable),
            Expected::Component => message!(ExpectedComponent),
            Expected::Type => message!(ExpectedType),
            Expected::Table => message!(ExpectedTable),
            Expected::Column => message!(ExpectedColumn),
            Expected::OffsetOrLength => message!(ExpectedOffsetOrLength),
            Expected::ExceptionClass => message!(ExpectedExceptionClass),
            Expected::Setting => message!(ExpectedSetting),
        }
    }
}
