//! Reads `settings.fiscal_variants`, the user's own fiscal year variants.

use super::{Choices, Section};
use crate::data::fiscal::{DayOfYear, FiscalVariant, FiscalVariants, NamedAfter, month_ends};
use crate::data::words::quoted;

const NAMED_AFTER: Choices<NamedAfter> = &[("start", NamedAfter::Start), ("end", NamedAfter::End)];
const MAX_PERIODS: usize = 366;

/// SAP's variants, with the user's added or in their place.
pub(super) fn read_fiscal_variants(settings: &Section) -> FiscalVariants {
    let mut variants = FiscalVariants::default();
    for (name, node) in settings.entries("fiscal_variants") {
        let is_code = (1..=2).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        if !is_code {
            let message = format!("{} cannot be the name of a fiscal year variant", quoted(name));
            settings.problems.add(
                &node.key(),
                message,
                "Use one or two capitals or digits, as in Z1.",
            );
        }
        let Some(section) =
            Section::new(format!("the fiscal year variant {name}"), node, settings.problems)
        else {
            continue;
        };
        if let Some(variant) = read_variant(&section) {
            variants.define(name, variant);
        }
        section.finish();
    }
    variants
}

/// `03-31` as 331.
fn day_of_year(text: &str) -> Option<DayOfYear> {
    let (month, day) = text.trim().split_once('-')?;
    Some(
        u32::from(month.parse::<u8>().ok()?) * 100
            + u32::from(day.parse::<u8>().ok().filter(|&day| day < 100)?),
    )
}

fn read_variant(section: &Section) -> Option<FiscalVariant> {
    let first_month = section.number("first_month", 1..=12);
    let listed = section.items("period_ends");
    let named_after = section.choice("named_after", NAMED_AFTER);
    let special_periods = section.number("special_periods", 0..=4).unwrap_or(4) as u32;
    if listed.is_empty() {
        return FiscalVariant::new(
            month_ends(first_month.unwrap_or(1)),
            named_after,
            special_periods,
        );
    }
    if first_month.is_some() {
        let message =
            format!("{} has both a first month and the ends of its periods", section.title);
        section.problems.add(&section.place("first_month"), message, "Keep one of the two.");
    }
    let ends: Option<Vec<_>> =
        listed.iter().take(MAX_PERIODS + 1).map(|end| day_of_year(end.scalar()?)).collect();
    let variant = ends.and_then(|ends| FiscalVariant::new(ends, named_after, special_periods));
    if variant.is_none() {
        section.problems.add(
            &section.place("period_ends"),
            format!("the periods of {} do not go round the year once", section.title),
            "Give the last day of each period as month and day, such as 04-26, from period 1 on.",
        );
    }
    variant
}
