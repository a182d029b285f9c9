//! Moves through the tokens of the current statement.

use std::ops::Range;
use std::rc::Rc;

use super::compiler::Compiler;
use super::lexer::Token;
use crate::data::words::quoted;
use crate::language::problem::{Flaw, Parsed, flaw};

pub const SEE_MANUAL: &str = "The manual lists the ABAP that Stagelab runs.";

impl Compiler<'_> {
    pub fn token(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.at + ahead)
    }

    /// The word so many tokens ahead. A literal or the end gives an empty one.
    pub fn word(&self, ahead: usize) -> &str {
        self.token(ahead).map_or("", Token::word)
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.tokens.len()
    }

    /// Whether the token so far ahead is this word and touches the one before.
    pub fn touching(&self, ahead: usize, word: &str) -> bool {
        self.token(ahead).is_some_and(|token| token.touches && token.word() == word)
    }

    /// Whether these words, which blanks separate, come next.
    pub fn sees(&self, words: &str) -> bool {
        words.split(' ').enumerate().all(|(ahead, word)| self.word(ahead) == word)
    }

    /// Whether `name = value` comes next, and not the end of such a list, as in `f( a = 1 ) = 2`.
    pub fn sees_named_value(&self) -> bool {
        self.word(1) == "=" && self.word(0).contains(char::is_alphanumeric)
    }

    pub fn eat(&mut self, words: &str) -> bool {
        let found = self.sees(words);
        if found {
            self.at += words.split(' ').count();
        }
        found
    }

    pub fn expect(&mut self, words: &str) -> Parsed<()> {
        if self.eat(words) { Ok(()) } else { Err(self.expected(&quoted(words))) }
    }

    pub fn take_word(&mut self, what: &str) -> Parsed<Rc<str>> {
        let is_word = |token: &&Token| token.word().contains(char::is_alphanumeric);
        let word = self.token(0).filter(is_word).ok_or_else(|| self.expected(what))?.text.clone();
        self.at += 1;
        Ok(word)
    }

    pub fn skip_statement(&mut self) {
        self.at = self.tokens.len();
    }

    /// How far ahead the bracket closes that opens so many tokens ahead.
    pub fn closing_bracket(&self, ahead: usize) -> Option<usize> {
        let mut depth = 0;
        let inside = self.tokens.get(self.at + ahead..)?.iter().position(|token| {
            depth += i32::from(matches!(token.word(), "(" | "[" | "{"));
            depth -= i32::from(matches!(token.word(), ")" | "]" | "}"));
            depth == 0
        });
        Some(ahead + inside?)
    }

    pub fn span_at(&self, at: usize) -> Range<usize> {
        self.tokens.get(at).or(self.tokens.last()).map_or(0..0, |token| token.span.clone())
    }

    pub fn expected(&self, what: &str) -> Box<Flaw> {
        let span = self.span_at(self.at);
        let found = if self.at_end() {
            "the end of the statement".into()
        } else {
            quoted(&self.text[span.clone()])
        };
        flaw(
            span,
            &format!("expected {what} but found {found}"),
            "Check the period before, and the blanks around operators.",
        )
    }

    /// A flaw in the token that was read last.
    pub fn wrong(&self, message: &str, hint: &str) -> Box<Flaw> {
        flaw(self.span_at(self.at.saturating_sub(1)), message, hint)
    }

    /// Refuses the token that comes next.
    pub fn unsupported(&self, what: &str) -> Box<Flaw> {
        flaw(self.span_at(self.at), &format!("{what} is not supported"), SEE_MANUAL)
    }

    pub fn finish(&self) -> Parsed<()> {
        let Some(token) = self.token(0) else { return Ok(()) };
        let found = quoted(&self.text[token.span.clone()]);
        let hint = format!("Is a period missing before it? {SEE_MANUAL}");
        Err(flaw(
            token.span.clone(),
            &format!("{found} is not supported at this place in the statement"),
            &hint,
        ))
    }
}
