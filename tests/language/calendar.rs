//! The calendar against a naive model, which tears off one day after the other.

use stagelab::data::calendar::{
    ClockTime, Date, Period, date_in_words, is_valid_date, is_valid_time, month_name, month_named,
    seconds_of_time, time_of_day,
};
use stagelab::data::mix;

/// A leaf of a tear-off calendar.
#[derive(Clone, Copy)]
struct Leaf {
    year: u32,
    month: u32,
    day: u32,
    weekday: u32,
}

fn month_length(year: u32, month: u32, is_julian: bool) -> u32 {
    let drops_leap_day = !is_julian && year.is_multiple_of(100) && !year.is_multiple_of(400);
    let february = if year.is_multiple_of(4) && !drops_leap_day { 29 } else { 28 };
    [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1]
}

impl Leaf {
    fn digits(self) -> u32 {
        self.year * 10_000 + self.month * 100 + self.day
    }

    fn next(self) -> Leaf {
        let Leaf { year, month, day, .. } = self;
        let weekday = self.weekday % 7 + 1;
        if self.digits() == 15_821_004 {
            Leaf { year, month, day: 15, weekday }
        } else if day < month_length(year, month, year < 1582) {
            Leaf { year, month, day: day + 1, weekday }
        } else if month < 12 {
            Leaf { year, month: month + 1, day: 1, weekday }
        } else {
            Leaf { year: year + 1, month: 1, day: 1, weekday }
        }
    }
}

/// Every day of the years 1 to 9999. The first was a Saturday.
fn leaves() -> Vec<Leaf> {
    let first = Leaf { year: 1, month: 1, day: 1, weekday: 6 };
    let all = std::iter::successors(Some(first), |leaf| Some(leaf.next()));
    all.take_while(|leaf| leaf.year < 10_000).collect()
}

/// Seeded numbers below a bound.
fn seeded(count: u64, bound: usize) -> impl Iterator<Item = usize> {
    (1..=count).map(move |seed| (mix(mix(seed) + 1) >> 16) as usize % bound)
}

fn naive_period(leaves: &[Leaf], at: usize, period: Period) -> u32 {
    let leaf = leaves[at];
    match period {
        Period::Day => leaf.digits(),
        Period::Week => {
            // The week's number says which Thursday of its year this week has.
            let thursday = at + 4 - leaf.weekday as usize;
            let year = leaves[thursday].year;
            let so_far = leaves[..=thursday].iter().rev().take_while(|leaf| leaf.year == year);
            year * 100 + so_far.filter(|leaf| leaf.weekday == 4).count() as u32
        }
        Period::Month => leaf.year * 100 + leaf.month,
        Period::Quarter => {
            leaf.year * 10 + [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4][leaf.month as usize - 1]
        }
        Period::Year => leaf.year,
    }
}

#[test]
fn every_day_has_its_count_and_weekday() {
    let leaves = leaves();
    for (count, leaf) in (0..).zip(&leaves) {
        let date = Date::new(leaf.digits()).unwrap();
        assert_eq!(date.count(), count);
        assert_eq!(date.digits(), leaf.digits());
        assert_eq!(date.weekday(), leaf.weekday);
    }
    assert_eq!(Date::from_count(-1), None);
    assert_eq!(Date::from_count(leaves.len() as i64), None);
}

#[test]
fn no_other_number_is_a_day() {
    let leaves = leaves();
    let years = [0, 1, 1500, 1582, 1600, 1900, 2000, 9999].into_iter().chain(seeded(30, 10_000));
    for year in years.map(|year| year as u32) {
        for (month, day) in (0..100).flat_map(|month| (0..100).map(move |day| (month, day))) {
            let digits = year * 10_000 + month * 100 + day;
            let is_leaf = leaves.binary_search_by_key(&digits, |leaf| leaf.digits()).is_ok();
            assert_eq!(Date::new(digits).is_some(), is_leaf, "{digits}");

            let is_gregorian = year > 0
                && (1..=12).contains(&month)
                && (1..=month_length(year, month, false)).contains(&day);
            assert_eq!(is_valid_date(digits), is_gregorian || digits == 0, "{digits}");
        }
    }
}

#[test]
fn a_period_reaches_as_far_as_its_days() {
    let leaves = leaves();
    let reform = leaves.iter().position(|leaf| leaf.digits() == 15_821_015).unwrap();
    // The first and the last year have weeks that reach beyond the calendar.
    let anywhere = seeded(500, leaves.len() - 800).map(|at| at + 400);
    for at in anywhere.chain(reform - 10..reform + 90) {
        let date = Date::from_count(at as i64).unwrap();
        for period in [Period::Day, Period::Week, Period::Month, Period::Quarter, Period::Year] {
            let expected = naive_period(&leaves, at, period);
            let lies_outside = |&other: &usize| naive_period(&leaves, other, period) != expected;
            let first = (0..at).rev().find(lies_outside).unwrap() + 1;
            let last = (at..).find(lies_outside).unwrap() - 1;
            assert_eq!(period.of(date), expected, "{date}");
            assert_eq!(period.first_day(expected), Date::from_count(first as i64), "{date}");
            assert_eq!(period.last_day(expected), Date::from_count(last as i64), "{date}");
        }
    }
}

#[test]
fn a_spreadsheet_counts_1_march_1900_as_day_61() {
    let leaves = leaves();
    let since_march = &leaves[leaves.partition_point(|leaf| leaf.digits() < 19_000_301)..];
    for later in seeded(2000, since_march.len()).chain([0, since_march.len() - 1]) {
        assert_eq!(Date::from_spreadsheet(61 + later as u32).digits(), since_march[later].digits());
    }
    assert_eq!(Date::from_spreadsheet(u32::MAX).to_string(), "9999-12-31");
}

#[test]
fn every_second_has_its_time_of_day() {
    let mut seconds = 0;
    for digits in 0..240_000 {
        let [hour, minute, second] = [digits / 10_000, digits / 100 % 100, digits % 100];
        assert_eq!(is_valid_time(digits), minute < 60 && second < 60);
        if is_valid_time(digits) {
            assert_eq!(seconds_of_time(digits), seconds);
            assert_eq!(time_of_day(seconds - 86_400), digits);
            let shown = format!("{hour:02}:{minute:02}:{second:02}");
            assert_eq!(ClockTime(seconds as u64).to_string(), shown);
            seconds += 1;
        }
    }
    assert!(is_valid_time(240_000) && !is_valid_time(240_001));
}

#[test]
fn a_month_is_read_in_english_and_german() {
    let german =
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember";
    for (month, german) in (1..).zip(german.split(' ')) {
        for name in [&month_name(month).in_english(), german] {
            let short: String = name.chars().take(3).collect();
            assert_eq!(month_named(name), Some(month));
            assert_eq!(month_named(&short.to_uppercase()), Some(month));
        }
    }
    assert_eq!(["Mrz", "Ma", "Mayo", "123"].map(month_named), [Some(3), None, None, None]);
    assert_eq!(date_in_words(20_260_403).in_english(), "3 April 2026");
}

#[test]
fn every_day_lies_within_its_periods() {
    assert_eq!(
        [10101, 15821004, 15821015, 19700101].map(|day| Date::new(day).unwrap().count()),
        [0, 577736, 577737, 719164]
    );
    assert_eq!([0, 19000229, 15821010, 20261301, u32::MAX].map(Date::new), [None; 5]);
    for date in (700_000..760_000).chain([3_652_060]).map(|count| Date::from_count(count).unwrap())
    {
        assert_eq!(Date::new(date.digits()), Some(date));
        for period in [Period::Day, Period::Week, Period::Month, Period::Quarter, Period::Year] {
            let first = period.first_day(period.of(date)).unwrap();
            let last = period.last_day(period.of(date)).unwrap();
            assert!(first <= date && date <= last && period.of(first) == period.of(last));
            assert!(last.add_days(1).is_none_or(|next| period.of(next) > period.of(date)));
        }
    }
}
