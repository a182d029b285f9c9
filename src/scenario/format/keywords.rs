//! Defines an enum whose variants a scenario spells as keywords.

/// Makes the enum from lines such as `Load = "load", VerbLoad;`: the variant, its keyword, and the
/// id of its words in the catalogue. `$words` names the method that gives those words.
macro_rules! keywords {
    (
        $(#[$comment:meta])*
        pub enum $name:ident, $words:ident;
        $($variant:ident = $keyword:literal, $id:ident;)+
    ) => {
        $(#[$comment])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[serde(rename = $keyword)] $variant),+
        }

        impl $name {
            pub const ALL: [$name; [$($keyword),+].len()] = [$($name::$variant),+];
            pub const CHOICES: $crate::model::format::Choices<$name> =
                $crate::choices![$($keyword => $name::$variant, $id;)+];

            /// As a scenario spells it.
            pub const fn keyword(self) -> &'static str {
                Self::CHOICES.keywords[self as usize].name
            }

            pub fn named(keyword: &str) -> Option<$name> {
                Self::CHOICES.parse(keyword)
            }

            pub fn $words(self) -> $crate::message::Message {
                Self::CHOICES.keywords[self as usize].title()
            }
        }
    };
}

pub(super) use keywords;
