//! Cuts a formula into tokens. It never fails: the parser refuses what makes no sense.

use std::ops::Range;

use crate::language::Class;

/// The bytes of a token, and its class.
pub type FormulaToken = (Range<usize>, Class);

const KEYWORDS: [&str; 5] = ["AND", "OR", "NOT", "DIV", "MOD"];
/// Names that have a character which is an operator anywhere else.
const PREFIXES: [&str; 5] = ["/BIC/", "/BI0/", "SYST-", "SY-", "SOURCE_FIELDS-"];

/// The bytes of the leading characters that are accepted.
fn run_length(text: &str, accept: fn(char) -> bool) -> usize {
    text.find(|letter| !accept(letter)).unwrap_or(text.len())
}

fn is_name_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn prefix_length(text: &str) -> usize {
    let starts = |prefix: &&str| {
        text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    PREFIXES.into_iter().find(starts).map_or(0, str::len)
}

/// Up to the closing quote, which is doubled within the text.
fn quoted_length(text: &str) -> usize {
    let mut end = 0;
    while text[end..].starts_with('\'') {
        end = text[end + 1..].find('\'').map_or(text.len(), |close| end + close + 2);
    }
    end
}

/// The length and class of the token that the text begins with.
fn next(text: &str, first: char) -> (usize, Class) {
    let digits = run_length(text, |letter| letter.is_ascii_digit() || letter == '.');

    // A name may have two prefixes, as SOURCE_FIELDS-/BIC/ZFOO has. It may also begin with a digit,
    // as 0MATERIAL does, so the longer reading wins.
    let prefix = prefix_length(text);
    let prefix = prefix + prefix_length(&text[prefix..]);
    let name = prefix + run_length(&text[prefix..], is_name_part);
    match first {
        '\'' => (quoted_length(text), Class::Text),
        '"' => (run_length(text, |letter| letter != '\n'), Class::Comment),
        _ if digits > 0 && digits >= name => (digits, Class::Number),
        _ if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(&text[..name])) => {
            (name, Class::Keyword)
        }
        _ if name > 0 && text[name..].trim_start().starts_with('(') => (name, Class::Function),
        _ if name > 0 => (name, Class::Name),
        _ if ["<=", ">=", "<>", "**"].iter().any(|pair| text.starts_with(pair)) => {
            (2, Class::Operator)
        }
        _ => (first.len_utf8(), Class::Operator),
    }
}

pub fn classes(text: &str) -> Vec<FormulaToken> {
    let mut tokens = Vec::new();
    let mut at = 0;
    loop {
        at += run_length(&text[at..], char::is_whitespace);
        let Some(first) = text[at..].chars().next() else { return tokens };
        let (length, class) = next(&text[at..], first);
        tokens.push((at..at + length, class));
        at += length;
    }
}
