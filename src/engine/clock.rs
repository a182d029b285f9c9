//! Simulated time, in milliseconds since the scenario's start, and the cost model that makes it pass.

use super::{Request, RequestId, RequestKind, Warehouse};
use crate::data::calendar::{ClockTime, Date, SECONDS_A_DAY, time_of_day};
use crate::data::duration::SECOND;
use crate::language::Clock;
use crate::model::Costs;

impl Request {
    /// When each package starts and ends, in microseconds from the request's start.
    pub fn package_times(&self, costs: &Costs) -> Vec<(u64, u64)> {
        let row = match self.kind {
            RequestKind::Load => costs.load_row,
            RequestKind::Transfer(..) => costs.transfer_row,
            RequestKind::Activation => costs.activation_row,
        };
        let mut free_at =
            vec![
                costs.request * 1000;
                self.packages.iter().map(|package| package.slot.process + 1).max().unwrap_or(0)
            ];
        let time = |package: &super::PackageLog| {
            let (free_at, length) = (
                &mut free_at[package.slot.process],
                costs.package * 1000 + package.rows as u64 * row,
            );
            (std::mem::replace(free_at, *free_at + length), *free_at)
        };
        self.packages.iter().map(time).collect()
    }
}

impl Warehouse {
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The day at a simulated moment, which may lie before the start, and the second of that day.
    fn day_and_second(&self, moment: i64) -> (Date, i64) {
        let (first_day, first_second) = self.model.settings.start;
        let seconds = moment.div_euclid(SECOND as i64) + i64::from(first_second);
        let day = first_day.add_days(seconds.div_euclid(SECONDS_A_DAY)).unwrap_or(first_day);
        (day, seconds.rem_euclid(SECONDS_A_DAY))
    }

    /// The date and time of day at a simulated moment, which may lie before the start.
    pub fn clock_at(&self, moment: i64) -> Clock {
        let (day, second) = self.day_and_second(moment);
        Clock { date: day.digits(), time: time_of_day(second) }
    }

    pub fn clock(&self) -> Clock {
        self.clock_at(self.now as i64)
    }

    /// `08:15:00`, with the date in front once the first day is over.
    pub fn time_text(&self, moment: u64) -> String {
        let (day, second) = self.day_and_second(moment as i64);
        let time = ClockTime(second as u64);
        if day == self.day_and_second(0).0 { time.to_string() } else { format!("{day} {time}") }
    }

    /// Lays requests that were just made out one after the other, and returns how long they take.
    pub(super) fn take_time(&mut self, requests: &[RequestId], fixed: Option<u64>) -> u64 {
        let (costs, mut at) = (self.model.settings.costs, self.now);
        for &id in requests {
            let request = self.request_mut(id);
            let modelled = request
                .package_times(&costs)
                .iter()
                .map(|time| time.1.div_ceil(1000))
                .max()
                .unwrap_or(costs.request);
            request.ended = at + fixed.map_or(modelled, |fixed| fixed / requests.len() as u64);
            (request.started, at) = (at, request.ended);
        }
        at - self.now
    }
}
