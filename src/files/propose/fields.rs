//! Chooses each column's field from its heading and its profile.

use super::ProposedField;
use super::names::{self, Heading, field_names};
use super::profile::{Numbers, Profile};
use crate::data::decimal::MAX_DIGITS;
use crate::data::words::quoted;
use crate::data::{Kind, RecordMode};
use crate::files::notation::Number;
use crate::files::read::widening::{MAX_DECIMALS, MAX_LENGTH, USUAL_DIGITS, roomy_length};
use crate::files::{Amounts, DateOrder, DecimalMark, FileOptions};

/// A column of the file that is to have a field.
pub struct Study {
    pub title: String,
    /// What a setting calls the column.
    pub unique_title: String,
    pub column: usize,
    pub heading: Heading,
    pub profile: Profile,
}

pub struct Choice {
    pub kind: Kind,
    pub field: ProposedField,
    pub note: Option<String>,
}

impl Study {
    fn is_date(&self) -> bool {
        let (dates, is_named) = (&self.profile.dates, self.heading.has(names::DATE));
        let is_other = self.profile.all_digits
            && (self.heading.names_identifier() || self.heading.names_figure());
        let is_doubtful = dates.is_doubtful || (dates.has_bare_numbers && !dates.has_spelled_days);
        dates.orders != [false; 3]
            && self.profile.filled > 0
            && (is_named && !is_other || dates.has_days && !is_doubtful && !is_other)
    }

    fn is_time(&self) -> bool {
        self.profile.all_times
            && self.profile.filled > 0
            && (self.profile.has_colon || self.heading.ends_in(names::TIME))
    }

    fn is_calendar(&self) -> bool {
        (self.heading.ends_in(names::CALENDAR) || self.profile.all_years)
            && !self.heading.names_figure()
    }

    /// The length of its periods as digits, if it holds periods such as `12.2026`.
    fn period_length(&self) -> Option<usize> {
        // A rate of exchange may be 1.2026, but is hardly ever 01.2026.
        let is_padded = self.profile.shortest >= "01.2026".len();
        let is_named = self.heading.has(names::CALENDAR);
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
        let (profile, heading) = (&self.profile, &self.heading);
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

    /// Whether its numbers are codes by their looks alone. Codes stand before the figures, and tend to repeat.
    fn looks_like_codes(&self, position: usize, later: &[Study]) -> bool {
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
    fn numbers(&self, options: &FileOptions) -> &Numbers {
        let [point, comma] = &self.profile.numbers;
        let shown =
            if comma.failures < point.failures { DecimalMark::Comma } else { DecimalMark::Point };
        &self.profile.numbers[options.decimal_of(&self.unique_title).unwrap_or(shown) as usize]
    }

    /// Lengths leave room for later files, unless leading zeros show the length that the source has.
    fn characteristic(&self) -> Kind {
        let (profile, heading) = (&self.profile, &self.heading);
        let length = profile.longest.min(MAX_LENGTH);
        let is_padded =
            self.is_digits() && profile.shortest == profile.longest && profile.has_leading_zero;
        let is_currency = (heading.has(names::CURRENCY) && length <= 5)
            || (profile.all_codes && profile.has_common_currency);
        match self.period_length() {
            Some(length) => Kind::Numc(length),
            None if self.is_digits() && self.is_calendar() => Kind::Numc(length.max(2)),
            None if is_padded && length <= 6 => Kind::Numc(length),
            None if is_padded => Kind::Char(length),
            None if self.is_digits() || profile.filled == 0 => Kind::Char(roomy_length(length)),
            None if is_currency => Kind::Cuky,
            None if heading.ends_in(names::UNIT) && length <= 3 => Kind::Unit,
            None => Kind::Char(roomy_length(length)),
        }
    }

    fn is_digits(&self) -> bool {
        self.profile.all_digits && self.profile.filled > 0
    }

    /// Its type, and why that is no key figure if one might expect it to be.
    fn kind(
        &self,
        name: &str,
        looks_like_codes: bool,
        options: &FileOptions,
    ) -> (Kind, Option<String>) {
        let numbers = self.numbers(options);
        if self.is_date()
            && options
                .date_format
                .is_none_or(|format| self.profile.dates.orders[format.order as usize])
        {
            return (Kind::Dats, None);
        }
        if self.is_time() {
            return (Kind::Tims, None);
        }
        let note = if !self.may_be_figure() {
            let are_years =
                self.is_calendar() && self.is_digits() && !self.heading.ends_in(names::CALENDAR);
            are_years.then(|| {
                format!("{name} is no key figure, since its numbers look like years. As `INT` it is added up.")
            })
        } else if numbers.failures > 0 {
            let failure = &numbers.first_failure;
            let amount = failure.trim_end_matches(|sign: char| !sign.is_ascii_digit());
            let has_unit = Number::is_spelled(amount)
                && failure[amount.len()..].starts_with([' ', '%'])
                && !amount.is_empty();
            (numbers.count > numbers.failures || self.heading.names_figure() || has_unit)
                .then(|| format!("{name} is text, since {} is not a number.", quoted(failure)))
        } else if let Some(cell) = &numbers.other_currency {
            Some(format!(
                "{name} is text, since {} is in another currency than the amounts before it.",
                quoted(cell)
            ))
        } else if looks_like_codes {
            Some(format!(
                "{name} is no key figure, since its numbers look like codes. As `INT` it is added up."
            ))
        } else if let Some(kind) = figure(numbers, 0, 0) {
            return (kind, None);
        } else {
            Some(format!(
                "{name} is text, since its numbers have more digits than a key figure holds."
            ))
        };
        (self.characteristic(), note)
    }
}

/// Sets the order of dates, where a whole column shows it.
pub fn settle_date_order(studies: &[Study], options: &mut FileOptions) {
    let shown = studies.iter().filter(|study| study.is_date()).find_map(|study| {
        let mut orders =
            DateOrder::ALL.into_iter().filter(|&order| study.profile.dates.orders[order as usize]);
        orders.next().filter(|_| orders.next().is_none())
    });
    options.date_format = options.date_format.or(shown.map(Into::into));
}

/// The key figure that holds these numbers and their sum, if there is one.
fn figure(numbers: &Numbers, extra_digits: usize, least_decimals: usize) -> Option<Kind> {
    // Where one file has `100.5`, the next has cents.
    let decimals = if numbers.decimals == 1 { 2 } else { numbers.decimals }.max(least_decimals);
    let digits = numbers.whole_digits + extra_digits + decimals;
    let summed = digits + numbers.count.max(1).ilog10() as usize + 1;
    match () {
        () if decimals > MAX_DECIMALS || digits > MAX_DIGITS.into() => None,
        () if decimals == 0 && summed <= 9 => Some(Kind::Int),
        () => Some(Kind::Dec {
            digits: summed.clamp(USUAL_DIGITS, MAX_DIGITS.into()) as u8,
            decimals: decimals as u8,
        }),
    }
}

/// `types` are those that the user has chosen, by field name.
pub fn choose_fields(
    studies: &[Study],
    options: &FileOptions,
    types: &[(String, Kind)],
) -> Vec<Choice> {
    let names = field_names(&studies.iter().map(|study| study.title.clone()).collect::<Vec<_>>());
    let chosen_type =
        |name: &str| types.iter().find(|(field, _)| field == name).map(|(_, kind)| *kind);
    let choose = |(position, (study, name)): (usize, (&Study, String))| {
        let profile = &study.profile;
        let (kind, note) = match chosen_type(&name) {
            Some(kind) => (kind, None),
            None => study.kind(
                &name,
                study.looks_like_codes(position, &studies[position + 1..]),
                options,
            ),
        };
        let field = ProposedField {
            name,
            caption: study.title.clone(),
            is_key_figure: kind.is_key_figure(),
            // A later file may have small letters where this one has none.
            lowercase: kind.is_text(),
            alpha: matches!(kind, Kind::Char(_)) && study.is_digits(),
            value_without_sid: profile.value_without_sid.clone().filter(|_| kind.is_text()),
            holds_record_modes: profile.all_record_modes
                && study.heading.text().trim_start_matches('0') == RecordMode::FIELD,
            ..ProposedField::default()
        };
        Choice { kind, field, note }
    };
    let mut choices: Vec<Choice> = studies.iter().zip(names).enumerate().map(choose).collect();
    for position in 0..choices.len() {
        let is_chosen = chosen_type(&choices[position].field.name).is_some();
        let name_of = |unit: Option<usize>| unit.map(|unit| choices[unit].field.name.clone());
        match choices[position].kind {
            Kind::Curr { .. } => {
                choices[position].field.currency = name_of(nearest(&choices, position, Kind::Cuky))
            }
            Kind::Quan { .. } => {
                choices[position].field.unit = name_of(nearest(&choices, position, Kind::Unit))
            }
            kind if kind.is_key_figure() && !is_chosen => {
                add_unit(&mut choices, studies, position, options)
            }
            _ => {}
        }
        choices[position].field.kind = choices[position].kind.to_string();
    }
    choices
}

/// The currency or unit field of a figure. SAP's lists put it right after the figure. Tables often have one for
/// several figures, before them.
fn nearest(choices: &[Choice], position: usize, kind: Kind) -> Option<usize> {
    let mut units = (0..choices.len()).filter(|&at| choices[at].kind == kind);
    units
        .clone()
        .find(|&at| at == position + 1)
        .or(units.clone().rfind(|&at| at < position))
        .or(units.next())
}

/// Makes a key figure an amount or a quantity, if its heading or its neighbour says that it is one.
fn add_unit(choices: &mut [Choice], studies: &[Study], position: usize, options: &FileOptions) {
    let currency = nearest(choices, position, Kind::Cuky);
    let unit = nearest(choices, position, Kind::Unit);
    let heading = &studies[position].heading;
    let numbers = studies[position].numbers(options);
    let is_quantity =
        heading.has(names::QUANTITY) || (unit == Some(position + 1) && !heading.has(names::AMOUNT));
    let is_amount = !heading.has(names::MEASURE)
        && (heading.has(names::AMOUNT) || currency == Some(position + 1) || numbers.decimals == 2);
    let sized = |kind: Option<Kind>| {
        kind.map(|kind| (kind.length().max(USUAL_DIGITS) as u8, kind.decimals()))
    };
    if let Some(unit) = unit.filter(|_| is_quantity)
        && let Some((digits, decimals)) = sized(figure(numbers, 0, 3))
    {
        choices[position].field.unit = Some(choices[unit].field.name.clone());
        choices[position].kind = Kind::Quan { digits, decimals };
    } else if let Some(currency) = currency.filter(|_| is_amount && !is_quantity) {
        let (extra_digits, least_decimals) = match options.amounts {
            Some(Amounts::Internal) => {
                (2, numbers.decimals.max(2) + studies[currency].profile.gained_decimals)
            }
            _ => (0, 2),
        };
        if let Some((digits, decimals)) = sized(figure(numbers, extra_digits, least_decimals)) {
            choices[position].field.currency = Some(choices[currency].field.name.clone());
            choices[position].kind = Kind::Curr { digits, decimals };
        }
    }
}
