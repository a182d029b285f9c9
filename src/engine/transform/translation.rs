//! Currency translation: an amount times the latest valid rate, or divided by the inverse one.

use std::collections::{BTreeMap, HashMap};

use super::assign::{RowErrors, unfit};
use super::time::key_dates;
use crate::data::decimal::power_of_ten;
use crate::data::{Column, Field, Groups, Rows, is_reject};
use crate::engine::{Fault, Warehouse};
use crate::files::currency_decimals;
use crate::model::{Object, Translation};

/// For each other currency, and whether its rates are inverse, the rates by their first day.
pub struct Rates(HashMap<(String, bool), BTreeMap<i64, i64>>);

impl Rates {
    pub fn new(warehouse: &Warehouse, translation: &Translation) -> Rates {
        let (store, mut rates) = (&translation.rates, HashMap::<_, BTreeMap<_, _>>::new());
        let rows = warehouse.store(&store.name).active.rows();
        for row in 0..rows.len() {
            let [from, to, day] =
                [0, 1, 2].map(|column| store.fields[column].format(rows.columns[column].get(row)));
            let rate = rows.columns[translation.rate].get(row);
            if rate > 0 && (from == translation.to || to == translation.to) {
                let key = if to == translation.to { (from, false) } else { (to, true) };
                rates.entry(key).or_default().insert(day.parse().unwrap_or(0), rate);
            }
        }
        Rates(rates)
    }

    /// The rate as a fraction.
    fn on(&self, translation: &Translation, currency: &str, day: i64) -> Option<(i128, i128)> {
        let one = power_of_ten(translation.rates.fields[translation.rate].kind.decimals()).into();
        let latest = |inverse: bool| {
            self.0
                .get(&(currency.to_owned(), inverse))?
                .range(..=day)
                .next_back()
                .map(|rate| i128::from(*rate.1))
        };
        (currency == translation.to)
            .then_some((1, 1))
            .or(latest(false).map(|rate| (rate, one)))
            .or(latest(true).map(|rate| (one, rate)))
    }
}

pub fn translate(
    warehouse: &Warehouse,
    source: &Object,
    rows: &Rows,
    (translation, rates): (&Translation, &Rates),
    to: &Field,
    errors: &mut RowErrors,
) -> Column {
    let (from, currency) =
        (&source.fields[translation.amount], &source.fields[translation.currency]);
    let days = key_dates(warehouse, source, rows, &translation.key_date, errors);
    let keys = Rows::new(vec![rows.columns[translation.currency].clone(), days], rows.len());
    let groups = Groups::of(&keys);
    let rate = |&row: &u32| {
        let (name, day) =
            (currency.format(keys.columns[0].get(row as usize)), keys.columns[1].get(row as usize));
        let absent = || {
            format!(
                "{} has no rate between {} and {} on {day:08}.",
                translation.rates.name,
                crate::data::words::quoted(&name),
                translation.to
            )
        };
        rates
            .on(translation, &name, day)
            .ok_or_else(|| Fault::error(Some(currency), "no rate", absent()))
    };
    let fractions: Vec<_> = groups.first_rows.iter().map(rate).collect();
    let decimals = currency_decimals(&translation.to).min(to.kind.decimals());
    let scale = |decimals: u8| i128::from(power_of_ten(decimals));
    let result = |amount: i64, (times, over): (i128, i128)| {
        let (above, below) = (
            (i128::from(amount) * times).checked_mul(scale(decimals))?,
            over * scale(from.kind.decimals()),
        );
        let rounded = above.checked_add(above.signum() * (below / 2))? / below;
        i64::try_from(rounded.checked_mul(scale(to.kind.decimals() - decimals))?)
            .ok()
            .filter(|value| value.abs() <= to.kind.limit())
    };
    let translated =
        rows.columns[translation.amount].to_vec().into_iter().enumerate().map(|(row, amount)| {
            let value = match &fractions[groups.of_row[row] as usize] {
                _ if amount == 0 => Ok(0),
                _ if is_reject(amount) => Err(unfit(from, amount, to, None)),
                Ok(fraction) => result(amount, *fraction).ok_or_else(|| {
                    unfit(from, amount, to, Some(crate::data::Unfit::Overflow(to.kind)))
                }),
                Err(fault) => Err(fault.clone()),
            };
            value.map_err(|fault| errors.add(row, &fault)).unwrap_or(0)
        });
    Column::from_values(&translated.collect::<Vec<_>>())
}
