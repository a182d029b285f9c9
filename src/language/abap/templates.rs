//! String templates, such as `|{ total DECIMALS = 2 } for { customer ALPHA = OUT }|`.

use super::compiler::Compiler;
use super::lexer::Kind;
use super::references::padded;
use super::strings::alpha_out;
use crate::data::words::quoted;
use crate::language::evaluator::library::{self, after, first, length, repeated};
use crate::language::evaluator::tree::{Expression, Native};
use crate::language::evaluator::{Run, Scalar, Value};
use crate::language::problem::Parsed;

/// Text, width, padding, and how many halves of the padding go in front.
fn aligned(arguments: &[Value]) -> Run<Value> {
    let (text, pad) = (arguments[0].text(), arguments[2].text());
    let pad = if pad.is_empty() { " " } else { first(&pad, 1) };
    let spare = (arguments[1].whole()?.max(0) as usize).saturating_sub(length(&text));
    let before = spare * arguments[3].count()?.min(2) / 2;
    Ok((repeated(pad, before)? + &text + &repeated(pad, spare - before)?).into())
}

fn with_decimals(arguments: &[Value]) -> Run<Value> {
    let number = library::round(arguments)?.number()?;
    Ok(number.rescale(arguments[1].whole()?.clamp(0, 14) as u32).unwrap_or(number).into())
}

fn separated(value: &Value, head: usize, mark: char) -> Run<Value> {
    let text = value.text();
    Ok(format!("{}{mark}{}{mark}{}", first(&text, head), first(after(&text, head), 2), after(&text, head + 2)).into())
}

/// The width for `ALPHA`: the second argument, or else the length of the first.
fn alpha_width(arguments: &[Value]) -> Run<usize> {
    arguments.get(1).map_or(Ok(length(&arguments[0].text())), Value::count)
}

fn alpha_in_padded(arguments: &[Value]) -> Run<Value> {
    let width = alpha_width(arguments)?;
    let internal = library::alpha_in(&[arguments[0].clone(), Value::integer(width as i64)])?;
    Ok(library::padded(internal.text().trim_end_matches(' '), width)?.into())
}

fn alpha_out_padded(arguments: &[Value]) -> Run<Value> {
    Ok(library::padded(alpha_out(arguments)?.text().trim_end_matches(' '), alpha_width(arguments)?)?.into())
}

impl Compiler<'_> {
    pub fn template(&mut self) -> Parsed<Expression> {
        let is_whole_source = self.at > 0 && self.tokens[self.at - 1].word() == "=" && self.word(1) == "{";
        let target = self.wanted.filter(|_| is_whole_source).and_then(Scalar::length);
        self.expect("|")?;
        let mut parts = Vec::new();
        while !self.eat("|") {
            if let Some(token) = self.token(0).filter(|token| token.kind == Kind::String) {
                parts.push(Expression::string(&token.text));
                self.at += 1;
            } else {
                self.expect("{")?;
                let outer = self.wanted.take();
                parts.push(self.embedded(target.filter(|_| parts.is_empty()))?);
                self.wanted = outer;
            }
        }
        Ok(Expression::join(parts))
    }

    /// `target` is the length of the field that the template is assigned to, which `ALPHA` fills.
    fn embedded(&mut self, target: Option<usize>) -> Parsed<Expression> {
        let mut value = self.expression()?;
        let (mut width, mut pad, mut halves, mut alpha) = (None, Expression::string(" "), 0, None::<Native>);
        let text = |native: Native, value| Expression::call(Scalar::String, native, vec![value]);
        let mut seen = Vec::new();
        while !self.eat("}") {
            let option = self.take_word("“}”")?;
            if seen.contains(&option) {
                return Err(self.wrong("the format option is given twice", "Remove one."));
            }
            self.expect("=")?;
            match &*option {
                "WIDTH" => width = Some(self.integer()?),
                "PAD" => pad = self.expression()?,
                "DECIMALS" => value = Expression::call(Scalar::Decimal, with_decimals, vec![value, self.integer()?]),
                _ => match (&*option, &*self.take_word("a setting")?) {
                    ("ALIGN", "LEFT") | ("CASE" | "DATE" | "TIME" | "NUMBER" | "ALPHA", "RAW") => {}
                    ("ALIGN", "CENTER") => halves = 1,
                    ("ALIGN", "RIGHT") => halves = 2,
                    ("CASE", "UPPER") => value = text(library::upper, value),
                    ("CASE", "LOWER") => value = text(library::lower, value),
                    ("DATE", "ISO") => value = text(|all| separated(&all[0], 4, '-'), value),
                    ("TIME", "ISO") => value = text(|all| separated(&all[0], 2, ':'), value),
                    ("ALPHA", "IN") => alpha = Some(alpha_in_padded),
                    ("ALPHA", "OUT") => alpha = Some(alpha_out_padded),
                    (option, setting) => {
                        self.at -= 1;
                        return Err(
                            self.unsupported(&format!("the format {}", quoted(&format!("{option} = {setting}"))))
                        );
                    }
                },
            }
            seen.push(option);
        }
        if let Some(alpha) = alpha {
            let is_alone = self.word(0) == "|" && self.token(1).is_none();
            let width = width.or(target.filter(|_| is_alone).map(Expression::integer));
            return Ok(Expression::call(Scalar::String, alpha, std::iter::once(padded(value)).chain(width).collect()));
        }
        Ok(match width {
            Some(width) => {
                Expression::call(Scalar::String, aligned, vec![value, width, pad, Expression::integer(halves)])
            }
            None => value,
        })
    }
}
