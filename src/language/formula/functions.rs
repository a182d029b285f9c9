//! The functions of formulas, with BW's names and order of arguments.

use super::dates::{self, derive, period};
use super::fiscal;
use super::trimming::{trim_end, trim_start};
use crate::data::calendar::Date;
use crate::data::calendar::Period::{Day, Month, Quarter, Week, Year};
use crate::data::words::quoted;
use crate::language::evaluator::library::{self, after, first, length, replaced, spaces};
use crate::language::evaluator::tree::{FiscalNative, Native, Operator, Unary};
use crate::language::evaluator::{Cause, Number, Run, Scalar, Value, stop};

#[derive(Debug)]
pub struct Function {
    /// Such as `LEFT(count, text)`. A part in square brackets may be left out, and `…` repeats.
    pub signature: &'static str,
    pub help: &'static str,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    If,
    IsInitial,
    Join,
    Round,
    Raise(Cause, &'static str),
    Unary(Unary),
    Arithmetic(Operator),
    Call(Scalar, Native),
    FiscalCall(Scalar, FiscalNative),
}

impl Function {
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// The last parameter, if so many arguments lack only that and the call is clear without it.
    pub(super) fn forgivable_omission(&self, arguments: usize) -> Option<&'static str> {
        match (self.name(), arguments) {
            ("DATECONV", 2) => Some("separator"),
            ("LTRIM" | "RTRIM", 1) => Some("pattern"),
            _ => None,
        }
    }

    pub(super) fn takes(&self, arguments: usize) -> bool {
        let most =
            if self.signature.ends_with("()") { 0 } else { self.signature.split(',').count() };
        let repeats = self.signature.contains('…');
        arguments + usize::from(repeats || self.signature.contains('[')) >= most
            && (repeats || arguments <= most)
    }
}

const fn special(signature: &'static str, help: &'static str, meaning: Meaning) -> Function {
    Function { signature, help, meaning }
}

const fn text(signature: &'static str, help: &'static str, native: Native) -> Function {
    special(signature, help, Meaning::Call(Scalar::String, native))
}

const fn number(signature: &'static str, help: &'static str, native: Native) -> Function {
    special(signature, help, Meaning::Call(Scalar::Decimal, native))
}

const fn date(signature: &'static str, help: &'static str, native: Native) -> Function {
    special(signature, help, Meaning::Call(Scalar::Date, native))
}

const fn digits(
    count: usize,
    signature: &'static str,
    help: &'static str,
    native: Native,
) -> Function {
    special(signature, help, Meaning::Call(Scalar::Numc(count), native))
}

const fn by_variant(
    count: usize,
    signature: &'static str,
    help: &'static str,
    native: FiscalNative,
) -> Function {
    special(signature, help, Meaning::FiscalCall(Scalar::Numc(count), native))
}

pub static FUNCTIONS: &[Function] = &[
    special(
        "IF(condition, then, else)",
        "One of two values. The other is not calculated.",
        Meaning::If,
    ),
    special("IS_INITIAL(value)", "X if the value is blank or zero.", Meaning::IsInitial),
    special(
        "IS_INTEGER(value)",
        "X for a whole number, or a text that has only digits.",
        Meaning::Call(Scalar::Char(1), is_integer),
    ),
    special(
        "SKIP_RECORD()",
        "Drops the record without an error.",
        Meaning::Raise(Cause::SkipRecord, "SKIP_RECORD was called"),
    ),
    special(
        "SKIP_RECORD_AS_ERROR()",
        "Makes the record an error.",
        Meaning::Raise(Cause::SkipAsError, "SKIP_RECORD_AS_ERROR was called"),
    ),
    special(
        "ABORT_PACKAGE()",
        "Ends the package and turns the request red.",
        Meaning::Raise(Cause::Abort, "ABORT_PACKAGE was called"),
    ),
    text(
        "ALPHA(text, length)",
        "Pads digits with leading zeros. Other text stays.",
        library::alpha_in,
    ),
    special("CONCATENATE(text, text, …)", "The texts in a row, as with &.", Meaning::Join),
    text("CONDENSE(text)", "Without outer blanks, and with single inner ones.", library::condense),
    text("CONDENSE_NO_GAPS(text)", "Without any blanks.", library::without_gaps),
    text("LEFT(count, text)", "The first characters.", |all| {
        Ok(first(&all[1].text(), all[0].count()?).into())
    }),
    text("RIGHT(count, text)", "The last characters before any trailing blanks.", right),
    text(
        "SUBSTRING(text, offset, length)",
        "A part of the text. The first offset is 0.",
        substring,
    ),
    text("L_TRIM(text)", "Without leading blanks.", trim_start),
    text("R_TRIM(text)", "Without trailing blanks.", library::trim_end),
    text(
        "LTRIM(text, pattern)",
        r"Without the leading characters that match, such as '0' or '\s'.",
        trim_start,
    ),
    text("RTRIM(text, pattern)", "Without the trailing characters that match.", trim_end),
    text("REPLACE_ALL(old, new, text)", "Replaces every occurrence.", |all| {
        replace(all, usize::MAX)
    }),
    text("REPLACE_FIRST(old, new, text)", "Replaces the first occurrence.", |all| replace(all, 1)),
    text("SHIFT_LEFT(count, text)", "Without the first characters.", |all| {
        Ok(after(&all[1].text(), all[0].count()?).into())
    }),
    text("SHIFT_RIGHT(count, text)", "With blanks in front.", |all| {
        Ok((spaces(all[0].count()?)? + &all[1].text()).into())
    }),
    number(
        "STR_LEN(text)",
        "The number of characters before any trailing blanks.",
        library::trimmed_length,
    ),
    text("TOUPPER(text)", "In upper case.", library::upper),
    text("TOLOWER(text)", "In lower case.", library::lower),
    special("ABS(number)", "Without its sign.", Meaning::Unary(Unary::Absolute)),
    special("SIGN(number)", "-1, 0 or 1.", Meaning::Unary(Unary::Sign)),
    special("NEGATIVE(number)", "With the opposite sign.", Meaning::Unary(Unary::Negate)),
    special("TRUNC(number)", "The whole part.", Meaning::Unary(Unary::Truncate)),
    special("FRAC(number)", "The decimals.", Meaning::Unary(Unary::Fraction)),
    special("CEIL(number)", "The next whole number upwards.", Meaning::Unary(Unary::Ceiling)),
    special("FLOOR(number)", "The next whole number downwards.", Meaning::Unary(Unary::Floor)),
    special("ROUND(number, decimals)", "Rounded half away from zero.", Meaning::Round),
    special("SQRT(number)", "The square root.", Meaning::Unary(Unary::SquareRoot)),
    number("MIN(number, number, …)", "The least.", library::least),
    number("MAX(number, number, …)", "The greatest.", library::greatest),
    special(
        "DIV(number, divisor)",
        "The whole quotient that goes with MOD.",
        Meaning::Arithmetic(Operator::Quotient),
    ),
    special(
        "MOD(number, divisor)",
        "The remainder, which is never negative.",
        Meaning::Arithmetic(Operator::Remainder),
    ),
    number(
        "UNIT_CONVERSION(from, to, quantity)",
        "Converts between units of mass, length, volume or time.",
        convert_unit,
    ),
    date("ADD_TO_DATE(date, days)", "So many days later.", dates::add_days),
    number(
        "DATE_DIFF(date, later)",
        "The second date minus the first, in days.",
        dates::difference,
    ),
    date(
        "DATECONV(text, format, separator)",
        "Reads a date in a format such as 'DD.MM.YYYY', with '.'.",
        dates::from_format,
    ),
    digits(4, "DATE_YEAR(date)", "YYYY.", |all| period(all, Day, Year)),
    digits(1, "DATE_HALFYEAR(date)", "1 or 2.", |all| derive(all, Day, 1, Date::half_year)),
    digits(5, "DATE_QUARTER(date)", "YYYYQ.", |all| period(all, Day, Quarter)),
    digits(1, "DATE_QUARTER1(date)", "1 to 4.", |all| derive(all, Day, 1, Date::quarter)),
    digits(6, "DATE_MONTH(date)", "YYYYMM.", |all| period(all, Day, Month)),
    digits(2, "DATE_MONTH2(date)", "01 to 12.", |all| derive(all, Day, 2, Date::month)),
    digits(6, "DATE_WEEK(date)", "The ISO week, YYYYWW.", |all| period(all, Day, Week)),
    text("DATE_WEEKDAY(date)", "Monday to Sunday.", dates::weekday_name),
    digits(1, "DATE_WEEKDAY1(date)", "1 for Monday to 7 for Sunday.", |all| {
        derive(all, Day, 1, Date::weekday)
    }),
    by_variant(
        7,
        "DATE_FISCPER(date[, variant])",
        "The fiscal period, YYYYPPP.",
        fiscal::period_of_day,
    ),
    by_variant(
        3,
        "DATE_FISCPER3(date[, variant])",
        "The posting period, 001 to 012.",
        fiscal::posting_period_of_day,
    ),
    by_variant(4, "DATE_FISCYEAR(date[, variant])", "The fiscal year.", fiscal::year_of_day),
    date("FIRST_DAY_OF_MONTH(date)", "The first day of its month.", |all| {
        derive(all, Day, 8, |day| day.digits() / 100 * 100 + 1)
    }),
    date("LAST_DAY_OF_MONTH(date)", "The last day of its month.", |all| {
        derive(all, Day, 8, dates::last_of_month)
    }),
    by_variant(
        7,
        "CALMONTH_FISCPER(month[, variant])",
        "The fiscal period of YYYYMM.",
        fiscal::period_of_month,
    ),
    by_variant(
        6,
        "FISCPER_CALMONTH(period[, variant])",
        "The month of YYYYPPP.",
        fiscal::month_of_period,
    ),
    digits(3, "FISCPER_FISCPER3(period)", "The PPP of YYYYPPP.", fiscal::posting_period),
    digits(4, "FISCPER_FISCYEAR(period)", "The YYYY of YYYYPPP.", fiscal::year),
    digits(4, "MONTH_YEAR(month)", "The year of YYYYMM, or of a date.", |all| {
        period(all, if all[0].text().trim().len() == Day.length() { Day } else { Month }, Year)
    }),
    digits(1, "MONTH_HALFYEAR(month)", "1 or 2.", |all| derive(all, Month, 1, Date::half_year)),
    digits(5, "MONTH_QUARTER(month)", "YYYYQ.", |all| period(all, Month, Quarter)),
    digits(1, "MONTH_QUARTER1(month)", "1 to 4.", |all| derive(all, Month, 1, Date::quarter)),
    digits(1, "MONTH2_HALFYEAR(month)", "1 or 2, from MM or YYYYMM.", |all| {
        derive(&[dates::with_year(&all[0], Month)], Month, 1, Date::half_year)
    }),
    digits(1, "MONTH2_QUARTER1(month)", "1 to 4, from MM or YYYYMM.", |all| {
        derive(&[dates::with_year(&all[0], Month)], Month, 1, Date::quarter)
    }),
    digits(1, "QUARTER_HALFYEAR(quarter)", "1 or 2, from YYYYQ.", |all| {
        derive(all, Quarter, 1, Date::half_year)
    }),
    digits(1, "QUARTER_QUARTER1(quarter)", "The Q of YYYYQ.", |all| {
        derive(all, Quarter, 1, Date::quarter)
    }),
    digits(1, "QUARTER1_HALFYEAR(quarter)", "1 or 2, from Q or YYYYQ.", |all| {
        derive(&[dates::with_year(&all[0], Quarter)], Quarter, 1, Date::half_year)
    }),
    digits(4, "QUARTER_YEAR(quarter)", "The year of YYYYQ.", |all| period(all, Quarter, Year)),
    date("WEEK_FIRST_DAY(week)", "The Monday of YYYYWW.", |all| period(all, Week, Day)),
];

/// BW's functions that need a factory calendar or time zones, or whose work is not published.
pub(super) const MISSING: [&str; 11] = [
    "FIRST_WORKINGDAY_MONTH",
    "FIRST_WORKINGDAY_YEAR",
    "LAST_WORKINGDAY_MONTH",
    "LAST_WORKINGDAY_YEAR",
    "WORKINGDAY_MONTH",
    "WORKINGDAY_YEAR",
    "UTC_LONG_TO_LOCAL_DATE",
    "UTC_LONG_TO_LOCAL_TIME",
    "UTC_SHORT_TO_LOCAL_DATE",
    "UTC_SHORT_TO_LOCAL_TIME",
    "MAPPING",
];

fn is_integer(arguments: &[Value]) -> Run<Value> {
    if let Some(number) = arguments[0].as_number() {
        return Ok(Value::truth(number.compare(number.truncated()).is_eq()));
    }
    let text = arguments[0].text();
    let digits = text.trim_matches(' ');
    Ok(Value::truth(!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())))
}

fn right(arguments: &[Value]) -> Run<Value> {
    let text = arguments[1].text();
    let text = text.trim_end_matches(' ');
    Ok(after(text, length(text).saturating_sub(arguments[0].count()?)).into())
}

fn substring(arguments: &[Value]) -> Run<Value> {
    Ok(first(after(&arguments[0].text(), arguments[1].count()?), arguments[2].count()?).into())
}

fn replace(arguments: &[Value], limit: usize) -> Run<Value> {
    Ok(replaced(&arguments[2].text(), &arguments[0].text(), &arguments[1].text(), limit, false)?
        .into())
}

/// For each dimension, its units with their size in one small unit.
const UNITS: [&[(&str, i64)]; 4] = [
    &[
        ("MG", 100),
        ("G", 100_000),
        ("KG", 100_000_000),
        ("TO", 100_000_000_000),
        ("LB", 45_359_237),
    ],
    &[
        ("MM", 10),
        ("CM", 100),
        ("M", 10_000),
        ("KM", 10_000_000),
        ("IN", 254),
        ("FT", 3048),
        ("MI", 16_093_440),
    ],
    &[("ML", 1), ("CL", 10), ("L", 1000), ("HL", 100_000), ("M3", 1_000_000)],
    &[("S", 1), ("MIN", 60), ("H", 3600), ("D", 86_400)],
];

fn convert_unit(arguments: &[Value]) -> Run<Value> {
    let (from, to, quantity) = (arguments[0].text(), arguments[1].text(), arguments[2].number()?);
    if *from == *to {
        return Ok(quantity.into());
    }
    let size = |units: &[(&str, i64)], name: &str| {
        Some(Number::whole(units.iter().find(|unit| unit.0 == name)?.1))
    };
    let unknown = || {
        stop(Cause::Argument, &format!("{} cannot be converted to {}", quoted(&from), quoted(&to)))
    };
    let (from, to) = UNITS
        .iter()
        .find_map(|units| size(units, &from).zip(size(units, &to)))
        .ok_or_else(unknown)?;
    let converted = quantity.times(from).and_then(|small| small.over(to));
    Ok(converted
        .ok_or_else(|| stop(Cause::Overflow, "the converted quantity is too large"))?
        .into())
}
