//! Simulated time, in milliseconds since the scenario's start, and the cost model that makes it pass.

use super::{Request, RequestId, RequestKind, Warehouse};
use crate::data::duration::{DAY, SECOND};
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

    /// The date and time of day at a simulated moment, which may lie before the start.
    pub fn clock_at(&self, moment: i64) -> Clock {
        let (first_day, first_second) = self.model.settings.start;
        let moment = moment + i64::from(first_second) * SECOND as i64;
        let (date, second) = (
            first_day.add_days(moment.div_euclid(DAY as i64)).unwrap_or(first_day),
            (moment.rem_euclid(DAY as i64) / 1000) as u32,
        );
        Clock {
            date: date.digits(),
            time: second / 3600 * 10_000 + second / 60 % 60 * 100 + second % 60,
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock_at(self.now as i64)
    }

    /// `08:15:00`, with the date in front once the first day is over.
    pub fn time_text(&self, moment: u64) -> String {
        let Clock { date, time } = self.clock_at(moment as i64);
        let day = (date != self.clock_at(0).date)
            .then(|| format!("{:04}-{:02}-{:02} ", date / 10_000, date / 100 % 100, date % 100));
        format!(
            "{}{:02}:{:02}:{:02}",
            day.unwrap_or_default(),
            time / 10_000,
            time / 100 % 100,
            time % 100
        )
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
