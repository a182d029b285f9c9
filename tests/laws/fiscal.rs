//! A fiscal year variant agrees with a walk through the calendar, day by day.

use proptest::prelude::*;
use stagelab::data::calendar::Date;
use stagelab::data::fiscal::{FiscalVariant, NamedAfter};

fn days(from: u32, count: i64) -> impl Iterator<Item = Date> + Clone {
    (0..count).map(move |day| Date::new(from).unwrap().add_days(day).unwrap())
}

/// The days on which periods end, as `MMDD`, in the order of the calendar.
fn period_ends() -> impl Strategy<Value = Vec<u32>> {
    let year: Vec<u32> = days(20250101, 365).map(|day| day.digits() % 10_000).collect();
    prop::sample::subsequence(year, 1..14)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn each_day_lies_between_the_ends_of_its_period(
        ends in period_ends(),
        first in any::<prop::sample::Index>(),
        is_named_after_start in any::<bool>(),
    ) {
        let mut ends = ends;
        let first = first.index(ends.len());
        ends.rotate_left(first);
        let named_after = if is_named_after_start { NamedAfter::Start } else { NamedAfter::End };
        let variant = FiscalVariant::new(ends.clone(), named_after, 4).unwrap();

        // One fiscal year, which has the leap day of 2024 or lies beside it.
        let is_end = |day: &Date, end: u32| day.digits() % 10_000 == end;
        let year_end = ends[ends.len() - 1];
        let mut walk = days(20230101, 1200).skip_while(|day| !is_end(day, year_end)).skip(1);
        let mut periods: Vec<Vec<Date>> = Vec::new();
        for &end in &ends {
            let length = walk.clone().position(|day| is_end(&day, end)).unwrap() + 1;
            periods.push(walk.by_ref().take(length).collect());
        }
        let year = periods.concat();
        let naming_day = if is_named_after_start { year[0] } else { year[year.len() - 1] };
        for (days, number) in periods.iter().zip(1..) {
            let period = naming_day.year() * 1000 + number;
            prop_assert!(days.iter().all(|&day| variant.period_of(day) == period), "{period}");
            prop_assert_eq!(variant.first_day(period), days.first().copied());
            prop_assert_eq!(variant.last_day(period), days.last().copied());
        }
        let last = naming_day.year() * 1000 + ends.len() as u32;
        prop_assert_eq!(variant.last_day(last + 4), variant.last_day(last));
        prop_assert_eq!(variant.last_day(last + 5), None);
    }
}
