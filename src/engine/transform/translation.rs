//! Currency translation: an amount times the latest valid rate, or divided by the inverse rate.

use std::collections::{BTreeMap, HashMap};

use super::faults::{RowErrors, unfit};
use super::time::key_dates;
use crate::data::decimal::power_of_ten;
use crate::data::{Column, Field, Groups, Rows, Unfit, is_reject};
use crate::engine::state::Fault;
use crate::engine::warehouse::Warehouse;
use crate::files::currency_decimals;
use crate::message;
use crate::model::{Object, Translation};

/// The rates of one other currency by their first day, as `YYYYMMDD`.
#[derive(Default)]
struct RateHistory {
    into_target: BTreeMap<i64, i64>,
    from_target: BTreeMap<i64, i64>,
}

/// The rates between the target currency and each other currency.
pub struct Rates(HashMap<String, RateHistory>);

#[derive(Clone, Copy)]
struct RateFraction {
    times: i128,
    over: i128,
}

impl Rates {
    pub fn new(warehouse: &Warehouse, translation: &Translation) -> Rates {
        let store = &translation.rates;
        let rows = warehouse.store(&store.name).active.rows();
        let mut rates: HashMap<String, RateHistory> = HashMap::new();
        for row in 0..rows.len() {
            let text = |column: usize| store.fields[column].format(rows.columns[column].get(row));
            let [from, to, day] = [0, 1, 2].map(text);
            let day = day.parse().unwrap_or(0);
            let rate = rows.columns[translation.rate].get(row);
            if rate > 0 && to == translation.to {
                rates.entry(from).or_default().into_target.insert(day, rate);
            } else if rate > 0 && from == translation.to {
                rates.entry(to).or_default().from_target.insert(day, rate);
            }
        }
        Rates(rates)
    }

    /// A direct rate goes before an inverse one, even if that is newer.
    fn on(&self, translation: &Translation, currency: &str, day: i64) -> Option<RateFraction> {
        if currency == translation.to {
            return Some(RateFraction { times: 1, over: 1 });
        }
        let history = self.0.get(currency)?;
        let one = power_of_ten(translation.rates.fields[translation.rate].kind.decimals()).into();
        let latest = |rates: &BTreeMap<i64, i64>| {
            rates.range(..=day).next_back().map(|(_, &rate)| i128::from(rate))
        };
        let direct = latest(&history.into_target).map(|times| RateFraction { times, over: one });
        direct.or(latest(&history.from_target).map(|over| RateFraction { times: one, over }))
    }
}

/// An amount of the field `from` at this rate, rounded to so many decimals, as a cell of the field
/// `to`. Nothing if it does not fit.
fn at_rate(amount: i64, rate: RateFraction, from: &Field, to: &Field, decimals: u8) -> Option<i64> {
    let scale = |decimals: u8| i128::from(power_of_ten(decimals));
    let above = (i128::from(amount) * rate.times).checked_mul(scale(decimals))?;
    let below = rate.over * scale(from.kind.decimals());
    let rounded = above.checked_add(above.signum() * (below / 2))? / below;
    let cell = i64::try_from(rounded.checked_mul(scale(to.kind.decimals() - decimals))?).ok()?;
    (cell.abs() <= to.kind.limit()).then_some(cell)
}

pub fn translate(
    warehouse: &Warehouse,
    source: &Object,
    rows: &Rows,
    (translation, rates): (&Translation, &Rates),
    to: &Field,
    errors: &mut RowErrors,
) -> Column {
    // Each pair of a currency and a day is looked up once.
    let currency_field = &source.fields[translation.currency];
    let days = key_dates(warehouse, source, rows, &translation.key_date, errors);
    let keys = Rows::new(vec![rows.columns[translation.currency].clone(), days], rows.len());
    let groups = Groups::of(&keys);
    let rate_of = |&row: &u32| {
        let currency = currency_field.format(keys.columns[0].get(row as usize));
        let day = keys.columns[1].get(row as usize);
        rates.on(translation, &currency, day).ok_or_else(|| {
            let message = message!(RateIsMissing {
                store: &translation.rates.name,
                currency: &currency,
                target: &translation.to,
                day: format!("{day:08}")
            });
            Fault::error(Some(currency_field), message!(FaultLabelNoRate), message)
        })
    };
    let rate_of_group: Vec<_> = groups.first_rows.iter().map(rate_of).collect();

    let from = &source.fields[translation.amount];
    let decimals = currency_decimals(&translation.to).min(to.kind.decimals());
    let mut cells = rows.columns[translation.amount].to_vec();
    // Zero needs no rate.
    for (row, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell != 0) {
        let amount = *cell;
        let overflow = || unfit(from, amount, to, Some(Unfit::Overflow(to.kind)));
        let translated = match &rate_of_group[groups.of_row[row] as usize] {
            _ if is_reject(amount) => Err(unfit(from, amount, to, None)),
            Ok(rate) => at_rate(amount, *rate, from, to, decimals).ok_or_else(overflow),
            Err(fault) => Err(fault.clone()),
        };
        *cell = translated.unwrap_or_else(|fault| {
            errors.add(row, &fault);
            0
        });
    }
    Column::from_values(&cells)
}
