//! Reads the steps that stand in for the world outside the warehouse: postings in the source
//! system, generated rows, and technical failures.

use super::action::Action;
use super::parsed::ParsedStep;
use super::reader::StepReader;
use super::rows::StepRows;
use crate::data::duration::MINUTE;
use crate::engine::chain::{ClockStep, Rate};
use crate::engine::source::Mix;
use crate::message;
use crate::message::Message;
use crate::model::Diagnostic;
use crate::scenario::format::Verb;
use crate::scenario::format::step::{
    BAD, CHANGES, DELAY, DELETIONS, GENERATED_COUNT, PER_MINUTE, REQUIRED_ROWS, SEED, TIMES,
    is_activated,
};

impl<'a> StepReader<'a> {
    /// A `post` or a `remove`.
    pub(super) fn post(&self, step: &ParsedStep<'a>) -> Option<Action> {
        let rows = REQUIRED_ROWS.node(&step.keys);
        let delay = DELAY.read(&step.keys);
        let table = self.object(step)?;
        let rows = StepRows::read(self, step, rows?, table.own_fields())?;
        let rows = rows.into_source(&table.fields);
        Some(Action::Post { table, rows, removes: step.verb == Verb::Remove, delay })
    }

    pub(super) fn generate(&self, step: &ParsedStep<'a>) -> Option<Action> {
        let keys = &step.keys;
        let mix = Mix {
            changes: CHANGES.read(keys) as u64,
            deletions: DELETIONS.read(keys) as u64,
            bad: BAD.read(keys) as u64,
            seed: SEED.read(keys) as u64,
        };
        let in_form = match (GENERATED_COUNT.given(keys), PER_MINUTE.given(keys)) {
            _ if mix.changes + mix.deletions > 100 => message!(GeneratorSharesTooLargeInForm),
            (Some(count), None) => return Some(Action::Generate(self.object(step)?, mix, count)),
            (None, Some(per_minute)) => {
                // No postings a minute is no rate, which stops the generator.
                let interval = MINUTE.checked_div(per_minute as u64);
                let rate = interval.map(|interval| Rate { interval, mix });
                return Some(Action::Control(ClockStep::Generate(self.object(step)?, rate)));
            }
            _ => message!(GeneratorNeedsAmountInForm),
        };
        let hint = message!(GeneratorNeedsAmountHint);
        let problem = Diagnostic::at(step.place, message!(GeneratorNeedsAmount), hint);
        self.problems.push(problem.form_message(in_form).form_hint(Message::default()));
        None
    }

    /// The subject is a store that is activated, or else must be a DTP.
    pub(super) fn fail(&self, step: &ParsedStep<'a>) -> Option<Action> {
        let times = TIMES.read(&step.keys);
        let store = self.model().objects.get(step.subject);
        if !store.is_some_and(|store| is_activated(store.role())) {
            self.dtp(step)?;
        }
        Some(Action::Control(ClockStep::Fail(step.subject.into(), times)))
    }
}
