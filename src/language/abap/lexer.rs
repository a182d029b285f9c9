//! Cuts ABAP into tokens and statements.
//!
//! ABAP's words end only at blanks and a few marks, so `<row>-/bic/qty`, `>=` and `-5` are one word
//! each. Whether a token touches the one before it tells `a+1(2)` from `a + 1`.

use std::ops::Range;
use std::rc::Rc;

use crate::language::Class;
use crate::language::problem::{Flaw, flaw};
use crate::message;

/// The tokens before the colon of a chain are copied for each of its statements.
const MAX_CHAIN_PREFIX: usize = 50;

/// The words that an editor colours as keywords.
const KEYWORDS: &str = "\
    ADD ADJACENT ALL AND APPEND APPENDING AS ASCENDING ASSIGN ASSIGNED ASSIGNING AT BEGIN BETWEEN \
    BINARY BREAK-POINT BY CA CALL CASE CATCH CHECK CIRCULAR CLASS-DATA CLEAR CN CO COLLECT \
    COMPARING COMPUTE CONCATENATE COND CONDENSE CONSTANTS CONTINUE CONV CORRESPONDING CP CS DATA \
    DECIMALS DEFAULT DELETE DELETING DESCENDING DESCRIBE DISTINCT DIV DIVIDE DO DUPLICATES ELSE \
    ELSEIF EMPTY END ENDCASE ENDDO ENDIF ENDLOOP ENDMETHOD ENDSELECT ENDTRY ENDWHILE ENTRIES EQ \
    EXCEPTION EXIT EXPORTING FIELD-SYMBOL FIELD-SYMBOLS FIELDS FIRST FOR FREE FROM FUNCTION GE GT \
    HASHED IF IMPORTING IN INCLUDE INDEX INITIAL INSERT INTO IS KEY LE LEADING LEFT LENGTH LIKE \
    LINE LINES LOOP LOWER LT METHOD MOD MODIFY MOVE MOVE-CORRESPONDING MULTIPLY NA NE NO NO-GAPS \
    NON-UNIQUE NOT NP NS OCCURRENCE OCCURRENCES OF OR ORDER OTHERS PLACES RAISE RANGE READ REFRESH \
    REPLACE RETURN RIGHT ROWS SEARCH SELECT SEPARATED SHIFT SINGLE SORT SORTED SPLIT STABLE \
    STANDARD STATICS SUBTRACT SWITCH TABLE THEN TIMES TO TRAILING TRANSLATE TRANSPORTING TRY TYPE \
    TYPES UNASSIGN UNIQUE UP UPPER USING VALUE WHEN WHERE WHILE WITH WRITE";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Also a mark, such as `(` or the `|` and `{` of a template.
    Word,
    /// `'text'`
    Text,
    /// `` `text` ``, or the plain part of a template.
    String,
    Unclosed,
    Comment,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// A word in upper case, or a literal without its quotes and escapes.
    pub text: Rc<str>,
    pub span: Range<usize>,
    pub line: u32,
    /// No blank lies between this token and the one before.
    pub touches: bool,
}

impl Token {
    pub fn word(&self) -> &str {
        if self.kind == TokenKind::Word { &self.text } else { "" }
    }
}

fn is_mark(letter: char) -> bool {
    "()[]{},.:'`|\"+@".contains(letter)
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The kind, length and content of the literal that the text begins with. A doubled quote is one.
fn literal(text: &str, quote: char) -> (TokenKind, usize, String) {
    let mut content = String::new();
    let mut letters = text.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next_if(|&(_, letter)| letter != '\n') {
        if letter == quote && letters.next_if(|&(_, next)| next == quote).is_none() {
            return (
                if quote == '`' { TokenKind::String } else { TokenKind::Text },
                at + 1,
                content,
            );
        }
        content.push(letter);
    }
    (TokenKind::Unclosed, line_length(text), content)
}

/// The same for the plain part of a template, up to its next `{` or its closing `|`.
fn template_part(text: &str) -> (TokenKind, usize, String) {
    let mut content = String::new();
    let mut letters = text.char_indices().peekable();
    while let Some((at, letter)) = letters.next_if(|&(_, letter)| letter != '\n') {
        content.push(match letter {
            '|' | '{' => return (TokenKind::String, at, content),
            '\\' => match letters.next_if(|&(_, letter)| letter != '\n') {
                Some((_, 'n')) => '\n',
                Some((_, 'r')) => '\r',
                Some((_, 't')) => '\t',
                Some((_, escaped)) => escaped,
                None => '\\',
            },
            _ => letter,
        });
    }
    (TokenKind::Unclosed, line_length(text), content)
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    let mut line = 1;

    // How deep templates and their embedded code nest: odd in the plain part of a template, and
    // even in code.
    let mut level = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let word = |length: usize| (TokenKind::Word, length, rest[..length].to_ascii_uppercase());
        let word_length = || {
            rest.find(|letter: char| letter.is_whitespace() || is_mark(letter))
                .unwrap_or(rest.len())
        };
        let (kind, length, content) = match first {
            '|' | '{' if level % 2 == 1 => {
                level += if first == '{' { 1 } else { -1 };
                word(1)
            }
            _ if level % 2 == 1 => template_part(rest),
            _ if first.is_whitespace() => {
                line += u32::from(first == '\n');
                at += first.len_utf8();
                continue;
            }
            '|' | '}' if first == '|' || level > 0 => {
                level += if first == '|' { 1 } else { -1 };
                word(1)
            }
            '*' if at == 0 || text[..at].ends_with('\n') => {
                (TokenKind::Comment, line_length(rest), String::new())
            }
            '"' => (TokenKind::Comment, line_length(rest), String::new()),
            '#' if rest.starts_with("##") => {
                // A pragma, such as ##NEEDED.
                let end =
                    rest.find(|letter: char| letter.is_whitespace() || ".,:".contains(letter));
                (TokenKind::Comment, end.unwrap_or(rest.len()), String::new())
            }
            '\'' | '`' => literal(rest, first),
            '+' if rest.starts_with("+=") => word(2),
            _ => word(word_length().max(1)),
        };
        if kind == TokenKind::Unclosed {
            level = 0;
        }
        let touches = tokens.last().is_some_and(|last| last.span.end == at);
        tokens.push(Token { kind, text: content.into(), span: at..at + length, line, touches });
        at += length;
    }
    tokens
}

/// The statements of a text, with chains written out: `CLEAR: a, b.` is `CLEAR a. CLEAR b.`
pub fn statements(text: &str, flaws: &mut Vec<Flaw>) -> Vec<Vec<Token>> {
    let mut statements = Vec::new();
    let mut current = Vec::<Token>::new();

    // In a chain, the number of tokens before the colon.
    let mut prefix = None;

    // A comma within brackets does not end a statement.
    let mut depth = 0;
    for token in tokens(text) {
        match (token.kind, token.word(), prefix) {
            (TokenKind::Comment, ..) => {}
            (TokenKind::Unclosed, ..) => {
                flaws.push(*flaw(
                    token.span,
                    message!(AbapTextUnclosed),
                    message!(AbapTextUnclosedHint),
                ));
                current = Vec::new();
                prefix = None;
                depth = 0;
            }
            (_, ".", _) => {
                statements.push(std::mem::take(&mut current));
                prefix = None;
                depth = 0;
            }
            (_, ":", None) if current.len() <= MAX_CHAIN_PREFIX => prefix = Some(current.len()),
            (_, ":", Some(_)) => {}
            (_, ",", Some(length)) if depth == 0 => {
                statements.push(current.clone());
                current.truncate(length);
            }
            (_, word, _) => {
                depth += i32::from(word == "(") - i32::from(word == ")");
                current.push(token);
            }
        }
    }
    if let Some(last) = current.last() {
        flaws.push(*flaw(
            last.span.clone(),
            message!(AbapPeriodMissing),
            message!(AbapPeriodMissingHint),
        ));
    }
    statements.push(current);
    statements.retain(|statement| !statement.is_empty());
    statements
}

pub fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

pub fn classes(text: &str) -> Vec<(Range<usize>, Class)> {
    let class = |token: &Token| match (token.kind, token.word()) {
        (TokenKind::Comment, _) => Class::Comment,
        (TokenKind::Text | TokenKind::String | TokenKind::Unclosed, _) | (_, "|") => Class::Text,
        (_, word) if is_number(word) => Class::Number,
        (_, word) if is_keyword(word) => Class::Keyword,
        (_, word) if !word.contains(char::is_alphanumeric) => Class::Operator,
        _ if text[token.span.end..].starts_with("( ") => Class::Function,
        _ => Class::Name,
    };
    tokens(text)
        .iter()
        .filter(|token| !token.span.is_empty())
        .map(|token| (token.span.clone(), class(token)))
        .collect()
}
