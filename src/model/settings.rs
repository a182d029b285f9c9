//! The `[settings]` of the simulated system.

use super::Section;
use super::fiscal_reader::read_fiscal_variants;
use crate::data::calendar::Date;
use crate::data::fiscal::FiscalVariants;
use crate::data::words::quoted;

const START: &str = "2026-01-05 08:00:00";

pub struct Settings {
    /// Characters that may get a SID beyond BW's default set, as in transaction RSKC.
    pub permitted_characters: String,
    /// The language of the texts that queries show.
    pub language: String,
    /// The day and the second of it at which simulated time begins, and both as they are written.
    pub start: (Date, u32),
    pub start_text: String,
    pub costs: Costs,
    pub fiscal_variants: FiscalVariants,
}

/// How long work takes. This is a model to think with, not a measurement of BW.
#[derive(Clone, Copy)]
pub struct Costs {
    /// Milliseconds for each request, and for each of its packages.
    pub request: u64,
    pub package: u64,
    /// Microseconds for each row.
    pub load_row: u64,
    pub transfer_row: u64,
    pub activation_row: u64,
}

impl Costs {
    /// Each key with its default, in the order of the fields.
    pub const KEYS: [(&str, usize); 5] = [
        ("request_ms", 100),
        ("package_ms", 20),
        ("load_row_us", 10),
        ("transfer_row_us", 20),
        ("activation_row_us", 60),
    ];
}

fn moment(text: &str) -> Option<(Date, u32)> {
    let (date, time) = text.split_once([' ', 'T']).unwrap_or((text, "0"));
    let parts = time
        .split(':')
        .map(|part| part.parse::<u32>().ok())
        .collect::<Option<Vec<_>>>()
        .filter(|parts| parts.len() <= 3)?;
    let second = parts
        .iter()
        .zip([(24, 3600), (60, 60), (60, 1)])
        .map(|(&part, (limit, length))| (part < limit).then_some(part * length));
    Some((Date::parse_written(date)?, second.sum::<Option<u32>>()?))
}

impl Settings {
    pub(super) fn read(section: Option<Section>) -> Settings {
        let text = |key: &'static str, default: &str| {
            section.as_ref().and_then(|section| section.text(key)).unwrap_or(default).to_owned()
        };
        let (permitted_characters, language, start_text) =
            (text("permitted_characters", ""), text("language", "E"), text("start", START));
        let [request, package, load_row, transfer_row, activation_row] =
            Costs::KEYS.map(|(key, default)| {
                section
                    .as_ref()
                    .and_then(|section| section.number(key, 0..=3_600_000))
                    .unwrap_or(default) as u64
            });
        let fiscal_variants = section.as_ref().map(read_fiscal_variants).unwrap_or_default();
        if let Some(section) = section {
            if moment(&start_text).is_none() {
                let message = format!("{} is no date and time", quoted(&start_text));
                let problem = section.fault("start", message, format!("Write it as \"{START}\"."));
                section.problems.push(problem.form_hint(format!("Type it as in {START}.")));
            }
            section.finish();
        }
        let start = moment(&start_text).or(moment(START)).expect("the default is a moment");
        Settings {
            permitted_characters,
            language,
            start,
            start_text,
            costs: Costs { request, package, load_row, transfer_row, activation_row },
            fiscal_variants,
        }
    }
}
