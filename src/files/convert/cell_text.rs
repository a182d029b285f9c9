//! Spells one cell of a sheet as the text that [`Sheet`](crate::files::Sheet) describes.

use std::fmt::Write;

use calamine::{DataRef, ExcelDateTime};

use crate::data::calendar::{ClockTime, SECONDS_A_DAY};
use crate::files::notation::{NUMBER_MARK, REPEATED_MARK};

/// Nobody types a number with this many significant digits, so it was calculated.
const CALCULATED_DIGITS: usize = 13;
/// Noise lies at least this many places behind a number's last true decimal.
const NOISE_PLACES: i32 = 6;
/// A calculated number below this is the noise of a difference that should be zero.
const NOISE_OF_ZERO: f64 = 1e-9;

pub fn write_value(value: &DataRef, out: &mut String) -> std::fmt::Result {
    match value {
        DataRef::Int(number) => write!(out, "{number}"),
        DataRef::Float(number) => write_number(*number, out),
        DataRef::SharedString(text) => write_text(text, out),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            write_text(text, out)
        }
        DataRef::Bool(flag) => out.write_str(if *flag { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(moment) => write_moment(moment, out),
        DataRef::Error(error) => write!(out, "{error}"),
        DataRef::Empty => Ok(()),
    }
}

/// In double quotes, and without anything in front that would pass for one of the sheet's marks.
fn write_text(text: &str, out: &mut String) -> std::fmt::Result {
    let text = text.trim_start_matches([NUMBER_MARK, REPEATED_MARK].map(char::from));
    out.push('"');
    for (index, part) in text.split('"').enumerate() {
        if index > 0 {
            out.push_str("\"\"");
        }
        out.push_str(part);
    }
    out.write_char('"')
}

fn write_number(number: f64, out: &mut String) -> std::fmt::Result {
    if number.fract() == 0.0 && number.abs() < 9e15 {
        return write!(out, "{}", number as i64);
    }
    let start = out.len();
    write!(out, "{}{number}", char::from(NUMBER_MARK))?;
    let significant = out[start + 1..].trim_start_matches(['-', '0', '.']);
    let digits = significant.bytes().filter(u8::is_ascii_digit).count();
    if digits >= CALCULATED_DIGITS {
        out.truncate(start + 1);
        write!(out, "{}", without_noise(number))?;
    }
    Ok(())
}

/// Binary fractions make 62.61 come out as 62.6099999999999. A spreadsheet has 15 significant
/// digits, but a difference of larger numbers has their noise within those. It shows as a long run
/// of nines or zeros.
fn without_noise(number: f64) -> f64 {
    if number.abs() < NOISE_OF_ZERO {
        return 0.0;
    }
    let true_value = (0..=NOISE_PLACES).find_map(|decimals| {
        let scale = 10f64.powi(decimals);
        let rounded = (number * scale).round() / scale;
        let noise = 0.5 * 10f64.powi(-decimals - NOISE_PLACES);
        (rounded != 0.0 && (number - rounded).abs() < noise).then_some(rounded)
    });
    let number = true_value.unwrap_or(number);
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A date, a time or both. A number that is no day of the calendar stays a number.
fn write_moment(moment: &ExcelDateTime, out: &mut String) -> std::fmt::Result {
    let days = moment.as_f64();
    if !(0.0..2_958_466.0).contains(&days) {
        return write_number(days, out);
    }
    let seconds = (days * SECONDS_A_DAY as f64).round() as u64;
    if moment.is_duration() || days < 1.0 {
        // Zero is a blank date as well as midnight.
        return if seconds == 0 {
            out.write_str("000000")
        } else {
            write!(out, "{}", ClockTime(seconds))
        };
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    write!(out, "{year:04}-{month:02}-{day:02}")?;
    if (hour, minute, second) != (0, 0, 0) {
        write!(out, " {hour:02}:{minute:02}:{second:02}")?;
    }
    Ok(())
}
