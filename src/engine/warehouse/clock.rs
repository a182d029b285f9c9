//! Simulated time, in milliseconds since the scenario's start. The cost model says how much of it a
//! request takes.

use super::Warehouse;
use crate::data::calendar::{ClockTime, Date, SECONDS_A_DAY, time_of_day};
use crate::data::duration::SECOND;
use crate::engine::state::RequestId;
use crate::language::Clock;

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
    /// If the scenario has `fixed` that time, they share it evenly.
    pub(in crate::engine) fn take_time(
        &mut self,
        requests: &[RequestId],
        fixed: Option<u64>,
    ) -> u64 {
        let costs = self.model.settings.costs;
        let mut at = self.now;
        for &id in requests {
            let request = self.request_mut(id);
            let times = request.package_times(&costs);
            let ends = times.iter().map(|(_, end)| end.div_ceil(1000));
            let modelled = ends.max().unwrap_or(costs.request);
            request.started = at;
            at += fixed.map_or(modelled, |fixed| fixed / requests.len() as u64);
            request.ended = at;
        }
        at - self.now
    }
}
