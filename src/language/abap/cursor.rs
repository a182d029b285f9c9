//! Moves through the tokens of the current statement.
//!
//! `sees` looks at the next words, `eat` also moves past them if they are there, and `expect` fails
//! if they are not. Each takes a phrase, as in `self.eat("IS NOT INITIAL")`.

use std::ops::Range;
use std::rc::Rc;

use super::compiler::Compiler;
use super::lexer::Token;
use crate::language::expected::Expected;
use crate::language::problem::{Flaw, Parsed, flaw};
use crate::message;
use crate::message::Message;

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
        if self.eat(words) { Ok(()) } else { Err(self.expected(Expected::Word(words))) }
    }

    /// Reads a name or keyword, which is any word but a mark.
    pub fn take_word(&mut self, what: Expected) -> Parsed<Rc<str>> {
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

    /// The bytes of the token at this position, or else of the last token.
    pub fn span_at(&self, at: usize) -> Range<usize> {
        self.tokens.get(at).or(self.tokens.last()).map_or(0..0, |token| token.span.clone())
    }

    /// The flaw that something else comes next.
    pub fn expected(&self, what: Expected) -> Box<Flaw> {
        let span = self.span_at(self.at);
        let expected = what.term();
        let message = if self.at_end() {
            message!(AbapStatementEndsEarly { expected })
        } else {
            message!(CodeExpectedButFound { expected, found: &self.text[span.clone()] })
        };
        flaw(span, message, message!(AbapExpectedHint))
    }

    /// A flaw in the token that was read last.
    pub fn wrong(&self, message: Message, hint: Message) -> Box<Flaw> {
        flaw(self.span_at(self.at.saturating_sub(1)), message, hint)
    }

    /// Refuses the token that comes next, as ABAP that Stagelab does not have.
    pub fn unsupported(&self, message: Message) -> Box<Flaw> {
        flaw(self.span_at(self.at), message, message!(AbapSeeManual))
    }

    pub fn unsupported_keyword(&self, keyword: &str) -> Box<Flaw> {
        self.unsupported(message!(AbapUnsupportedKeyword { keyword }))
    }

    /// Fails unless the statement has been read to its end.
    pub fn finish(&self) -> Parsed<()> {
        let Some(token) = self.token(0) else { return Ok(()) };
        let message = message!(AbapSurplusWord { found: &self.text[token.span.clone()] });
        let hint = message!(AbapSurplusWordHint).followed_by(message!(AbapSeeManual));
        Err(flaw(token.span.clone(), message, hint))
    }
}
