//! The `[settings]` of the simulated system.

use crate::data::calendar::Date;
use crate::data::fiscal::FiscalVariants;

pub struct Settings {
    /// Characters that may get a SID beyond BW's default set, as in transaction RSKC.
    pub permitted_characters: String,
    /// The language of the texts that queries show.
    pub language: String,
    /// The day and the second of it at which simulated time begins.
    pub start: (Date, u32),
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
