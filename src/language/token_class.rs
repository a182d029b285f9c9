//! The classes of tokens that both lexers tell apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    Function,
    Name,
    Text,
    Number,
    Comment,
    Operator,
}

impl Class {
    /// For a style sheet.
    pub fn name(self) -> &'static str {
        match self {
            Class::Keyword => "keyword",
            Class::Function => "function",
            Class::Name => "name",
            Class::Text => "text",
            Class::Number => "number",
            Class::Comment => "comment",
            Class::Operator => "operator",
        }
    }
}
