//! What one column holds, going by its heading and its profile: dates, times, periods, figures,
//! codes or text.
//!
//! Digits are the hard case. A customer number must not be added up, and a quantity must be.

use super::profile::{ColumnProfile, NumberProfile};
use crate::data::Kind;
use crate::data::decimal::MAX_DIGITS;
use crate::files::heading::{self, Heading};
use crate::files::notation::SpelledNumber;
use crate::files::widening::{MAX_DECIMALS, MAX_LENGTH, USUAL_DIGITS, roomy_length};
use crate::files::{DecimalMark, FileOptions};
use crate::message;
use crate::message::Message;

/// A column of the file that is to have a field.
pub struct StudiedColumn {
    pub title: String,
    /// What a setting calls the column.
    pub unique_title: String,
    pub column: usize,
    pub heading: Heading,
    pub profile: ColumnProfile,
}

impl StudiedColumn {
    pub fn is_date(&self) -> bool {
        let dates = &self.profile.dates;
        let is_named = self.heading.has(heading::DATE);
        let is_other = self.profile.all_digits
            && (self.heading.names_identifier() || self.heading.names_figure());
        let is_doubtful = dates.is_doubtful || (dates.has_bare_numbers && !dates.has_spelled_days);
        dates.orders != [false; 3]
            && self.profile.filled > 0
            && !is_other
            && (is_named || (dates.has_days && !is_doubtful))
    }

    fn is_time(&self) -> bool {
        self.profile.all_times
            && self.profile.filled > 0
            && (self.profile.has_colon || self.heading.ends_in(heading::TIME))
    }

    fn is_calendar(&self) -> bool {
        (self.heading.ends_in(heading::CALENDAR) || self.profile.all_years)
            && !self.heading.names_figure()
    }

    /// The length of its periods as digits, if it holds periods such as `12.2026`.
    fn period_length(&self) -> Option<usize> {
        // A rate of exchange may be 1.2026, but is hardly ever 01.2026.
        let is_padded = self.profile.shortest >= "01.2026".len();
        let is_named = self.heading.has(heading::CALENDAR);
        self.profile
            .period_length
            .filter(|_| is_named || (is_padded && !self.heading.names_figure()))
    }

    /// Whether it says when, by a day, a period or a year.
    pub fn is_time_characteristic(&self) -> bool {
        self.is_date() || self.is_calendar() || self.period_length().is_some()
    }

    /// Whether adding the column up makes sense, should its cells be numbers.
    fn may_be_figure(&self) -> bool {
        let StudiedColumn { profile, heading, .. } = self;
        if profile.filled == 0 || self.is_date() || self.is_time() || self.period_length().is_some()
        {
            return false;
        }
        heading.names_figure()
            || !(profile.has_leading_zero
                || profile.all_dashes
                || heading.names_identifier()
                || self.is_calendar())
    }

    /// Whether its numbers are codes by their looks alone. Codes stand before the figures, and tend
    /// to repeat.
    pub fn looks_like_codes(&self, position: usize, later: &[StudiedColumn]) -> bool {
        let profile = &self.profile;
        let is_uniform =
            profile.shortest == profile.longest && profile.longest >= 4 && profile.filled >= 10;
        let precedes_figure =
            || later.iter().any(|study| study.may_be_figure() && study.is_numbers());
        let repeats = profile.distinct * 4 <= profile.filled && profile.distinct < 500;
        profile.all_digits
            && !self.heading.names_figure()
            && (position == 0
                || profile.longest > 9
                || (is_uniform && (repeats || precedes_figure())))
    }

    fn is_numbers(&self) -> bool {
        self.profile.numbers.iter().any(|numbers| numbers.failures == 0)
    }

    /// Its cells as numbers, under the decimal mark that is set or that they show.
    pub fn numbers(&self, options: &FileOptions) -> &NumberProfile {
        let [point, comma] = &self.profile.numbers;
        let shown =
            if comma.failures < point.failures { DecimalMark::Comma } else { DecimalMark::Point };
        &self.profile.numbers[options.decimal_of(&self.unique_title).unwrap_or(shown) as usize]
    }

    /// Its type as a characteristic. Lengths leave room for later files, unless leading zeros show
    /// the length that the source has.
    fn characteristic(&self) -> Kind {
        let StudiedColumn { profile, heading, .. } = self;
        let length = profile.longest.min(MAX_LENGTH);
        let is_padded =
            self.is_digits() && profile.shortest == profile.longest && profile.has_leading_zero;
        let is_currency = (heading.has(heading::CURRENCY) && length <= 5)
            || (profile.all_codes && profile.has_common_currency);
        match self.period_length() {
            Some(length) => Kind::Numc(length),
            None if self.is_digits() && self.is_calendar() => Kind::Numc(length.max(2)),
            None if is_padded && length <= 6 => Kind::Numc(length),
            None if is_padded => Kind::Char(length),
            None if self.is_digits() || profile.filled == 0 => Kind::Char(roomy_length(length)),
            None if is_currency => Kind::Cuky,
            None if heading.ends_in(heading::UNIT) && length <= 3 => Kind::Unit,
            None => Kind::Char(roomy_length(length)),
        }
    }

    pub fn is_digits(&self) -> bool {
        self.profile.all_digits && self.profile.filled > 0
    }

    /// Its type, and why that is no key figure if one might expect it to be.
    pub fn kind(
        &self,
        field: &str,
        looks_like_codes: bool,
        options: &FileOptions,
    ) -> (Kind, Option<Message>) {
        let orders = self.profile.dates.orders;
        let fits_format = options.date_format.is_none_or(|format| orders[format.order as usize]);
        if self.is_date() && fits_format {
            return (Kind::Dats, None);
        }
        if self.is_time() {
            return (Kind::Tims, None);
        }
        let numbers = self.numbers(options);
        let note = if !self.may_be_figure() {
            let is_named_year = self.heading.ends_in(heading::CALENDAR);
            let looks_like_years = self.is_calendar() && self.is_digits() && !is_named_year;
            looks_like_years.then(|| message!(ProposalTakesNumbersForYears { field }))
        } else if numbers.failures > 0 {
            let text = &numbers.first_failure;
            let seems_meant_as_figure = numbers.count > numbers.failures
                || self.heading.names_figure()
                || is_number_with_unit(text);
            seems_meant_as_figure.then(|| message!(ProposalHasNonNumber { field, text }))
        } else if let Some(text) = &numbers.other_currency {
            Some(message!(ProposalHasMixedCurrencies { field, text }))
        } else if looks_like_codes {
            Some(message!(ProposalTakesNumbersForCodes { field }))
        } else if let Some(kind) = key_figure_for(numbers, 0, 0) {
            return (kind, None);
        } else {
            Some(message!(ProposalHasTooManyDigits { field }))
        };
        (self.characteristic(), note)
    }
}

/// Whether it is like `12 kg` or `5%`.
fn is_number_with_unit(text: &str) -> bool {
    let number = text.trim_end_matches(|character: char| !character.is_ascii_digit());
    !number.is_empty()
        && SpelledNumber::is_spelled(number)
        && text[number.len()..].starts_with([' ', '%'])
}

/// The type of key figure that holds these numbers and their sum, if there is one.
pub fn key_figure_for(
    numbers: &NumberProfile,
    extra_digits: usize,
    least_decimals: usize,
) -> Option<Kind> {
    // Where one file has `100.5`, the next has cents.
    let decimals = if numbers.decimals == 1 { 2 } else { numbers.decimals }.max(least_decimals);
    let digits = numbers.whole_digits + extra_digits + decimals;
    if decimals > MAX_DECIMALS || digits > MAX_DIGITS.into() {
        return None;
    }
    let digits_of_sum = digits + numbers.count.max(1).ilog10() as usize + 1;
    if decimals == 0 && digits_of_sum <= 9 {
        return Some(Kind::Int);
    }
    let digits = digits_of_sum.clamp(USUAL_DIGITS, MAX_DIGITS.into()) as u8;
    Some(Kind::Dec { digits, decimals: decimals as u8 })
}
