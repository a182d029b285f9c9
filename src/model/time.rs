//! Time characteristics: what kind of time a field holds, and under which fiscal year variant.

use std::rc::Rc;

use crate::data::calendar::Period;
use crate::data::fiscal::{FiscalVariant, FiscalVariants};
use crate::data::{Field, Kind};

/// What a time characteristic holds.
#[derive(Clone, Copy, PartialEq)]
pub enum TimePart {
    Whole(Period),
    MonthOfYear,
    QuarterOfYear,
    HalfOfYear,
    Weekday,
    /// `YYYYPPP`
    FiscalPeriod,
    FiscalYear,
    /// The `PPP` of a fiscal period.
    PostingPeriod,
}

/// A source column that holds a day or a whole period.
#[derive(Clone)]
pub struct TimeColumn {
    pub column: usize,
    pub part: TimePart,
    /// For a fiscal period or year.
    pub variant: VariantSource,
}

#[derive(Clone)]
pub struct TimeConversion {
    pub from: TimeColumn,
    pub to: TimePart,
    /// For a fiscal `to`.
    pub variant: VariantSource,
}

/// Where a row's fiscal year variant comes from.
#[derive(Clone)]
pub enum VariantSource {
    Fixed(Rc<FiscalVariant>),
    /// A column of the source names one of these.
    Source(usize, FiscalVariants),
    /// The rule for a column of the target names one of these.
    Target(usize, FiscalVariants),
}

impl TimeColumn {
    /// The source columns that say which days it means.
    pub fn columns(&self) -> Vec<usize> {
        std::iter::once(self.column).chain(self.variant.source_column()).collect()
    }
}

impl TimeConversion {
    /// The source columns that it reads.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns = self.from.columns();
        columns.extend(self.variant.source_column().filter(|column| !columns.contains(column)));
        columns
    }

    /// The target column whose rule gives its fiscal year variant.
    pub fn variant_column(&self) -> Option<usize> {
        self.variant.target_column().or(self.from.variant.target_column())
    }
}

impl VariantSource {
    pub fn source_column(&self) -> Option<usize> {
        if let VariantSource::Source(column, _) = self { Some(*column) } else { None }
    }

    pub fn target_column(&self) -> Option<usize> {
        if let VariantSource::Target(column, _) = self { Some(*column) } else { None }
    }
}

/// Whether a field goes by one of SAP's names for the fiscal year variant.
pub fn is_variant_field(field: &Field) -> bool {
    let name = field.name.to_uppercase();
    field.kind.is_text() && (name.contains("FISCVAR") || name == "PERIV")
}

impl TimePart {
    /// What a field holds: by BW's name for it, or else by its type.
    pub fn of(field: &Field) -> Option<TimePart> {
        let name = field.name.to_uppercase();
        let name_parts = [
            ("WEEKDAY", Self::Weekday),
            ("WEEK", Self::Whole(Period::Week)),
            ("HALF", Self::HalfOfYear),
            ("QUART1", Self::QuarterOfYear),
        ];
        let named =
            name_parts.into_iter().find_map(|(text, part)| name.contains(text).then_some(part));
        let is_fiscal = ["FISC", "GJAHR", "POPER"].iter().any(|part| name.contains(part));
        match field.kind.length() {
            _ if field.kind.is_key_figure() || field.kind == Kind::Tims => None,
            8 => Some(Self::Whole(Period::Day)),
            _ if named.is_some() => named,
            7 => Some(Self::FiscalPeriod),
            6 => Some(Self::Whole(Period::Month)),
            5 => Some(Self::Whole(Period::Quarter)),
            4 if is_fiscal => Some(Self::FiscalYear),
            4 => Some(Self::Whole(Period::Year)),
            2 | 3 if is_fiscal => Some(Self::PostingPeriod),
            2 | 3 => Some(Self::MonthOfYear),
            _ => None,
        }
    }

    /// The same part of a fiscal year, for a field that is compounded with a variant.
    pub fn in_fiscal_year(self) -> TimePart {
        match self {
            Self::Whole(Period::Year) => Self::FiscalYear,
            Self::MonthOfYear => Self::PostingPeriod,
            other => other,
        }
    }

    pub fn is_fiscal(self) -> bool {
        matches!(self, Self::FiscalPeriod | Self::FiscalYear | Self::PostingPeriod)
    }

    /// Whether a value says in which year it lies, and so stands for days.
    pub fn has_days(self) -> bool {
        matches!(self, Self::Whole(_) | Self::FiscalPeriod | Self::FiscalYear)
    }

    /// How many digits a value is written with.
    pub fn length(self) -> usize {
        match self {
            Self::Whole(period) => period.length(),
            Self::FiscalPeriod => 7,
            Self::FiscalYear => 4,
            Self::MonthOfYear | Self::PostingPeriod => 2,
            Self::QuarterOfYear | Self::HalfOfYear | Self::Weekday => 1,
        }
    }

    /// Whether it is no finer than `from`. A period that straddles two coarser ones counts by its
    /// first day.
    pub fn follows_from(self, from: TimePart) -> bool {
        let rank = |part: TimePart| match part {
            Self::Whole(Period::Day) | Self::Weekday => 0,
            Self::Whole(Period::Week) => 1,
            Self::Whole(Period::Month)
            | Self::MonthOfYear
            | Self::FiscalPeriod
            | Self::PostingPeriod => 2,
            Self::Whole(Period::Quarter) | Self::QuarterOfYear => 3,
            Self::HalfOfYear => 4,
            Self::Whole(Period::Year) | Self::FiscalYear => 5,
        };
        rank(from) <= rank(self)
    }
}
