//! String templates, such as `|{ total DECIMALS = 2 } for { customer ALPHA = OUT }|`.

use super::compiler::Compiler;
use super::data_object::padded;
use super::lexer::TokenKind;
use crate::language::expected::Expected;
use crate::message;

use crate::language::evaluator::library::{self, after, alpha_out, first, length, repeated};
use crate::language::evaluator::tree::{Base, Expression, Native, TreeNode};
use crate::language::evaluator::{AbapValue, Evaluated, ExceptionCause, Scalar, raise};
use crate::language::problem::Parsed;

/// Text, width, padding, and how many halves of the padding go in front.
fn aligned(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let pad = arguments[2].text();
    let pad = if pad.is_empty() { " " } else { first(&pad, 1) };
    let spare = (arguments[1].whole()?.max(0) as usize).saturating_sub(length(&text));
    let before = spare * arguments[3].count()?.min(2) / 2;
    Ok((repeated(pad, before)? + &text + &repeated(pad, spare - before)?).into())
}

/// A value as a template or `&&` writes it: the result of `round( )` loses the zeros that end its
/// decimals.
pub fn formatted(value: Expression) -> Expression {
    if value.of != Scalar::Decfloat {
        return value;
    }
    Expression::call(
        Scalar::String,
        |all| Ok(all[0].number()?.shortest().to_string().into()),
        vec![value],
    )
}

/// A number and its `DECIMALS`. A negative count divides by that power of ten.
fn with_decimals(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let number = arguments[0].number()?;
    let decimals = arguments[1].whole()?.clamp(-31, 31);
    let shifted = number.times_ten_to(decimals.min(0) as i32).unwrap_or(number);
    Ok(shifted.rescale(decimals.max(0) as u32).unwrap_or(number).into())
}

/// The same for types `i` and `p`.
fn with_packed_decimals(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    if arguments[1].whole()? > 14 {
        return Err(raise(ExceptionCause::Dump, message!(TooManyDecimalsInTemplate)));
    }
    with_decimals(arguments)
}

/// A date or time with a mark after its first `head` digits, and another two digits later.
fn separated(value: &AbapValue, head: usize, mark: char) -> Evaluated<AbapValue> {
    let text = value.text();
    Ok(format!(
        "{}{mark}{}{mark}{}",
        first(&text, head),
        first(after(&text, head), 2),
        after(&text, head + 2)
    )
    .into())
}

/// The width for `ALPHA`: the second argument, or else the length of the first.
fn alpha_width(arguments: &[AbapValue]) -> Evaluated<usize> {
    arguments.get(1).map_or(Ok(length(&arguments[0].text())), AbapValue::count)
}

fn alpha_in_padded(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let width = alpha_width(arguments)?;
    let internal = library::alpha_in(&[arguments[0].clone(), AbapValue::integer(width as i64)])?;
    Ok(library::padded(internal.text().trim_end_matches(' '), width)?.into())
}

fn alpha_out_padded(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(library::padded(
        alpha_out(arguments)?.text().trim_end_matches(' '),
        alpha_width(arguments)?,
    )?
    .into())
}

impl Compiler<'_> {
    /// `target` is the length of the field that a template of one embedded value is assigned to.
    pub fn template(&mut self, target: Option<usize>) -> Parsed<Expression> {
        self.expect("|")?;
        let mut parts = Vec::new();
        while !self.eat("|") {
            if let Some(token) = self.token(0).filter(|token| token.kind == TokenKind::String) {
                parts.push(Expression::string(&token.text));
                self.at += 1;
            } else {
                self.expect("{")?;
                parts.push(self.embedded(target)?);
            }
        }
        Ok(Expression::join(parts))
    }

    /// Marks a format option that was just read, if it is not meant for this type.
    fn check_option_suits(&mut self, option: &str, of: Scalar) {
        let suits = match option {
            "DECIMALS" | "NUMBER" => of.is_numeric(),
            "DATE" => of == Scalar::Date,
            "TIME" => of == Scalar::Time,
            "ALPHA" => matches!(of, Scalar::Char(_) | Scalar::Numc(_) | Scalar::String),
            _ => true,
        };
        if !suits {
            self.remark(
                message!(AbapFormatOptionUnsuitable { option, kind: of.to_string() }),
                message!(AbapFormatOptionUnsuitableHint),
            );
        }
    }

    /// What follows `{`: a value and its format options. `ALPHA` fills the length of `target`, if
    /// the value is a plain variable or literal.
    fn embedded(&mut self, target: Option<usize>) -> Parsed<Expression> {
        let mut value = self.expression()?;
        let of = value.of;
        let target = target.filter(|_| match &value.node {
            TreeNode::Read(place) => !matches!(place.base, Base::Row(_)),
            node => matches!(node, TreeNode::Constant(_) | TreeNode::Slice(_)),
        });
        value = formatted(value);

        // These options apply last, in whatever order they come.
        let mut width = None;
        let mut pad = Expression::string(" ");
        let mut halves = 0;
        let mut alpha: Option<Native> = None;
        let text = |native: Native, value| Expression::call(Scalar::String, native, vec![value]);
        let mut seen = Vec::new();
        while !self.eat("}") {
            let option = self.take_word(Expected::Word("}"))?;
            if seen.contains(&option) {
                return Err(
                    self.wrong(message!(AbapFormatOptionTwice), message!(AbapRemoveOneHint))
                );
            }
            self.check_option_suits(&option, of);
            self.expect("=")?;
            match &*option {
                "WIDTH" => width = Some(self.integer()?),
                "PAD" => pad = self.expression()?,
                "DECIMALS" => {
                    let is_floating = matches!(of, Scalar::Float | Scalar::Decfloat);
                    let native = if is_floating { with_decimals } else { with_packed_decimals };
                    value = Expression::call(Scalar::Decimal, native, vec![value, self.integer()?]);
                }
                _ => match (&*option, &*self.take_word(Expected::Setting)?) {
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
                        return Err(self.unsupported(message!(AbapUnsupportedFormat {
                            format: format!("{option} = {setting}")
                        })));
                    }
                },
            }
            seen.push(option);
        }
        if let Some(alpha) = alpha {
            let width = width.or(target.map(Expression::integer));
            return Ok(Expression::call(
                Scalar::String,
                alpha,
                std::iter::once(padded(value)).chain(width).collect(),
            ));
        }
        Ok(match width {
            Some(width) => Expression::call(
                Scalar::String,
                aligned,
                vec![value, width, pad, Expression::integer(halves)],
            ),
            None => value,
        })
    }
}
