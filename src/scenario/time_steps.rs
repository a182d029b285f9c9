//! Reads the steps of the source system, of process chains and of the clock.

use super::rows::Inline;
use super::{Action, StepReader, Verb};
use crate::data::duration::MINUTE;
use crate::engine::chain::{Control, Rate};
use crate::engine::source::Mix;
use crate::model::{Diagnostic, Node, Role, Section};

impl<'a> StepReader<'a> {
    pub(super) fn time_action(
        &self,
        verb: Verb,
        node: &'a Node,
        name: &str,
        section: &Section<'a>,
    ) -> Option<Action> {
        let model = self.model();
        let object = || {
            model
                .find(&model.objects, "source table or DataSource", name, node, self.problems)
                .cloned()
        };
        let chain = || model.find(&model.chains, "chain", name, node, self.problems).cloned();
        Some(match verb {
            Verb::Post | Verb::Remove => {
                let (rows, delay, table) = (
                    section.required("rows", "\"\"\" a header line and rows \"\"\""),
                    section.duration("delay"),
                    object()?,
                );
                let rows = Inline::read(section, rows?, model, name, table.own_fields())?
                    .into_source(&table.fields);
                Action::Post {
                    table,
                    rows,
                    removes: verb == Verb::Remove,
                    delay: delay.unwrap_or(0),
                }
            }
            Verb::Generate => {
                let [changes, deletions, bad] = ["changes", "deletions", "bad"]
                    .map(|key| section.number(key, 0..=100).unwrap_or(0) as u64);
                let mix = Mix {
                    changes,
                    deletions,
                    bad,
                    seed: section.number("seed", 0..=u32::MAX as usize).unwrap_or(1) as u64,
                };
                match (
                    section.number("count", 1..=20_000_000),
                    section.number("per_minute", 0..=60_000),
                ) {
                    (Some(count), None) if changes + deletions <= 100 => {
                        Action::Generate(object()?, mix, count)
                    }
                    (None, Some(rate)) if changes + deletions <= 100 => {
                        Action::Control(Control::Generate(
                            object()?,
                            MINUTE.checked_div(rate as u64).map(|interval| Rate { interval, mix }),
                        ))
                    }
                    _ => {
                        let problem = Diagnostic::at(
                            node,
                            "a generator needs either `count` or `per_minute`",
                            "Give one of them. `changes` and `deletions` are percent, at most 100 together.",
                        );
                        let in_form = match changes + deletions > 100 {
                            true => "changes and deletions can be at most 100% together",
                            false => "the generator needs a number of rows or postings",
                        };
                        self.problems.push(problem.form_message(in_form).form_hint(""));
                        return None;
                    }
                }
            }
            Verb::Collect => Action::Collect(object()?),
            Verb::FillSetup | Verb::DeleteSetup => {
                Action::Setup(object()?, verb == Verb::DeleteSetup)
            }
            Verb::CleanQueue => {
                let retention = section.duration("retention");
                Action::CleanQueue(object()?, retention)
            }
            Verb::Start => Action::Control(Control::Start(chain()?)),
            Verb::Schedule => Action::Control(Control::Schedule(chain()?)),
            Verb::Unschedule => Action::Control(Control::Unschedule(chain()?)),
            Verb::RepairChain | Verb::RepeatChain => Action::Control(Control::Resume {
                chain: chain()?,
                repairs: verb == Verb::RepairChain,
            }),
            Verb::Fail => {
                let times = section.number("times", 0..=1000).unwrap_or(1);
                if model
                    .objects
                    .get(name)
                    .is_none_or(|store| !matches!(store.role(), Role::Keyed | Role::Additive))
                {
                    model.find(
                        &model.dtps,
                        "DTP, or a store that is activated,",
                        name,
                        node,
                        self.problems,
                    )?;
                }
                Action::Control(Control::Fail(name.into(), times))
            }
            _ => Action::Control(Control::Wait(section.duration("wait")?)),
        })
    }
}
