//! The types that a message's arguments can have. Each says how a value is worded.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use self::Nested as Message;

/// A value that waits to be worded.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Argument {
    Text(String),
    Quoted(String),
    Figure(String),
    Count(i64),
    Number(i64),
    Message(super::Message),
    List(Vec<super::Message>),
    Alternatives(Vec<super::Message>),
}

/// A name, a value or a piece of code, as it is. The catalogue may also choose a variant by it.
pub struct Text(pub(super) Argument);

/// A user's value in quotation marks, shortened, with control characters made visible.
pub struct Quoted(pub(super) Argument);

/// A decimal number such as `-1234.50`, which is shown as `-1,234.50`.
pub struct Figure(pub(super) Argument);

/// How many there are: `1,200`. The catalogue chooses singular or plural by it.
pub struct Count(pub(super) Argument);

/// The number of a line, a record, a request or a year: `1200`.
pub struct Number(pub(super) Argument);

/// Another message: a term, or a whole sentence such as a cause.
pub struct Nested(pub(super) Argument);

/// `A, B and C`. A long list ends in `and 4 more`. The length of `$names` is `$names_count`.
pub struct List(pub(super) Argument);

/// `A, B or C`, always in full. The length of `$names` is `$names_count`.
pub struct Alternatives(pub(super) Argument);

/// Lets each of the given types stand for an argument, and be an item of a list.
macro_rules! texts {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            fn from(text: $source) -> Text {
                Text(Argument::Text(text.to_string()))
            }
        }

        impl From<$source> for Quoted {
            fn from(text: $source) -> Quoted {
                Quoted(Argument::Quoted(text.to_string()))
            }
        }

        impl From<$source> for Figure {
            fn from(text: $source) -> Figure {
                Figure(Argument::Figure(text.to_string()))
            }
        }

        impl Item for $source {
            fn into_message(self) -> super::Message {
                super::Message::verbatim(self.to_string())
            }
        }
    )*};
}
texts!(&str, &&str, String, &String, &Rc<str>, char);

macro_rules! integers {
    ($($source:ty),*) => {$(
        impl From<$source> for Count {
            fn from(number: $source) -> Count {
                Count(Argument::Count(number as i64))
            }
        }

        impl From<$source> for Number {
            fn from(number: $source) -> Number {
                Number(Argument::Number(number as i64))
            }
        }

        impl Item for $source {
            fn into_message(self) -> super::Message {
                super::Message::verbatim(self.to_string())
            }
        }

        impl Item for &$source {
            fn into_message(self) -> super::Message {
                (*self).into_message()
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i32, i64);

impl From<super::Message> for Nested {
    fn from(message: super::Message) -> Nested {
        Nested(Argument::Message(message))
    }
}

impl From<&super::Message> for Nested {
    fn from(message: &super::Message) -> Nested {
        message.clone().into()
    }
}

/// What a list can hold: names, numbers or messages.
pub trait Item {
    fn into_message(self) -> super::Message;
}

impl Item for super::Message {
    fn into_message(self) -> super::Message {
        self
    }
}

impl Item for &super::Message {
    fn into_message(self) -> super::Message {
        self.clone()
    }
}

impl<Items: IntoIterator<Item: Item>> From<Items> for List {
    fn from(items: Items) -> List {
        List(Argument::List(items.into_iter().map(Item::into_message).collect()))
    }
}

impl<Items: IntoIterator<Item: Item>> From<Items> for Alternatives {
    fn from(items: Items) -> Alternatives {
        Alternatives(Argument::Alternatives(items.into_iter().map(Item::into_message).collect()))
    }
}
