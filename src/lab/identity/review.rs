//! Looks an edit over before it is made: its text with every step kept on its aim, and the steps that lose theirs.

use std::rc::Rc;

use super::loss::Cause;
use super::steering::names_something;
use super::{AffectedStep, Alignment, Edit, Guide};
use crate::data::words::quoted;
use crate::engine::Progress;
use crate::files::Files;
use crate::lab::{Lab, Notice, recording};
use crate::model::Node;
use crate::scenario::editing::sequences::{
    Sequence, SequenceName, StepPlace, problems_by_step, without_steps,
};
use crate::scenario::{Scenario, Verb, subject_of, verb};

pub struct Reviewed {
    /// The edited scenario with all its steps. `None` if one of the affected steps cannot stay.
    pub scenario: Option<Scenario>,
    pub affected: Vec<AffectedStep>,
    /// The edit that takes the affected steps out as well, and their positions in this one.
    pub without_affected: Option<(Edit, Vec<usize>)>,
}

/// A sequence of steps that is being run.
struct Run {
    sequence: Sequence,
    alignment: Alignment,
    guide: Guide,
    lab: Lab,
}

pub struct Review {
    edit: Edit,
    original: Scenario,
    files: Rc<dyn Files>,
    /// The edited scenario with the names that have been settled so far. Its steps are not checked.
    edited: Scenario,
    /// The edit as it came, if it is sound.
    sound: Option<Scenario>,
    run: Option<Run>,
    /// The lesson's sequences that are still to run, as the original has them.
    lesson_sequences: Vec<Sequence>,
    affected: Vec<(StepPlace, AffectedStep)>,
    can_all_stay: bool,
}

fn title(step: &Node, request: Option<impl ToString>) -> String {
    let (verb, subject) = verb(step);
    format!(
        "{} {}",
        verb.map(Verb::caption).unwrap_or_default(),
        request.map_or(subject.into(), |id| id.to_string())
    )
}

impl Review {
    pub fn start(lab: &Lab, edit: Edit) -> Result<Review, Notice> {
        let original = lab.scenario();
        let sound = Scenario::parse(&edit.text, &[]).ok();
        let mut edited = match &sound {
            Some(scenario) => scenario.with_steps(scenario.steps.clone()),
            None => {
                // Only what the edit does to the other steps is a matter for a decision.
                let mut problems = problems_by_step(&edit.text);
                problems.retain(|(step, _)| step.is_some_and(|step| edit.users_step == Some(step)));
                if !problems.is_empty() {
                    return Err(Notice::unplaced(problems.into_iter().map(|(_, problem)| problem)));
                }
                original.with_steps(Sequence::steps_of(&edit.text))
            }
        };
        edited.text.clone_from(&edit.text);

        let touches_situation = original.lesson.as_ref().is_some_and(|lesson| {
            edited.model.document != original.model.document
                || edit.alignment.untouched(&original.steps, &edited.steps) < lesson.start
        });
        let mut lesson_sequences =
            if touches_situation { Sequence::all(&original.text) } else { Vec::new() };
        lesson_sequences.retain(|sequence| {
            sequence.name != SequenceName::Steps
                && sequence.steps[sequence.situation..].iter().any(names_something)
        });

        let run =
            Guide::new(original, &edited, edit.alignment.clone(), &lab.files).map(|guide| Run {
                sequence: Sequence::all(&edit.text).swap_remove(0),
                alignment: edit.alignment.clone(),
                guide: guide.with_users_step(edit.users_step),
                lab: Lab::new(edited.with_steps(edited.steps.clone()), lab.files.clone()),
            });
        Ok(Review {
            original: original.with_steps(original.steps.clone()),
            files: lab.files.clone(),
            edit,
            edited,
            sound,
            run,
            lesson_sequences,
            affected: Vec::new(),
            can_all_stay: true,
        })
    }

    /// How far it has come. `None` when all is run, and it can be [finished](Review::finish).
    pub fn progress(&self) -> Option<Progress> {
        let fraction = self.run.as_ref().map(|run| run.guide.progress(&run.lab));
        let fraction = fraction.or((!self.lesson_sequences.is_empty()).then_some(1.0))?;
        Some(Progress { label: "Checking later steps".into(), fraction })
    }

    /// Does about one package of work.
    pub fn advance(&mut self) {
        let Some(mut run) = self.run.take() else {
            self.run = self.lesson_sequences.pop().and_then(|sequence| self.lesson_run(sequence));
            return;
        };
        match run.guide.tick(&mut run.lab) {
            // The session will say why the file of the user's own step cannot be read.
            Err(_)
                if !self.files.is_waiting() && self.edit.users_step == Some(run.lab.position()) => {
            }
            Err(_) if !self.files.is_waiting() => run.guide.give_up(&run.lab),
            _ if run.lab.position() == run.guide.end() => {}
            _ => {
                self.run = Some(run);
                return;
            }
        }
        self.end_run(run);
    }

    fn lesson_run(&self, before: Sequence) -> Option<Run> {
        let sequence = Sequence::all(&self.edited.text)
            .into_iter()
            .find(|sequence| sequence.name == before.name)?;
        let alignment = Alignment::in_order(&before.steps, &sequence.steps);
        let edited = self.edited.with_steps(sequence.steps.clone());
        let guide = Guide::new(
            &self.original.with_steps(before.steps),
            &edited,
            alignment.clone(),
            &self.files,
        )?;
        let guide = guide.within(sequence.situation..usize::MAX)?;
        Some(Run { sequence, alignment, guide, lab: Lab::new(edited, self.files.clone()) })
    }

    fn end_run(&mut self, run: Run) {
        let Run { sequence, alignment, guide, lab } = run;
        self.edited.text = sequence.written(&self.edited.text, &lab.scenario().steps);
        for loss in &guide.losses {
            let step = &sequence.steps[loss.step];
            let old = alignment.original_of(loss.step);
            let deed =
                title(step, old.and_then(|old| guide.original_request(old, subject_of(step))));
            let title = match &sequence.name {
                SequenceName::Steps => deed,
                // A what-if may well spoil a lesson's solution, and is no reason to show it to the learner.
                _ if loss.can_stay => continue,
                SequenceName::Solution => format!("{deed}, in the lesson's solution"),
                SequenceName::WrongAnswer(text) => {
                    format!("{deed}, in the wrong answer {}", quoted(text))
                }
                SequenceName::Button(text) => format!("The lesson's button {}", quoted(text)),
                SequenceName::Goal(text) => format!("The lesson's goal {}", quoted(text)),
            };
            let index = old.filter(|_| sequence.name == SequenceName::Steps);
            let affected = AffectedStep { index, title, reason: loss.cause.sentence() };
            self.affected.push((sequence.places[loss.step].clone(), affected));
            self.can_all_stay &= loss.can_stay;
        }
    }

    fn affected_places(&self) -> Vec<StepPlace> {
        self.affected.iter().map(|(place, _)| place.clone()).collect()
    }

    /// The positions of the affected ones among the scenario's own steps, in ascending order.
    fn affected_steps(&self) -> Vec<usize> {
        let mut steps: Vec<usize> =
            self.affected.iter().filter_map(|(place, _)| place.step_index()).collect();
        steps.sort_unstable();
        steps
    }

    /// Adds the steps that would be unsound, and in rounds those that would be so without them.
    fn add_unsound_steps(&mut self) -> Result<(), Notice> {
        loop {
            let taken_out = self.affected_steps();
            let left: Vec<usize> = (0..self.edited.steps.len())
                .filter(|step| taken_out.binary_search(step).is_err())
                .collect();
            let mut problems =
                problems_by_step(&without_steps(&self.edited.text, &self.affected_places()));
            if problems.is_empty() {
                return Ok(());
            }
            problems.dedup_by(|later, earlier| later.0.is_some() && later.0 == earlier.0);
            for (step, problem) in problems {
                let new =
                    step.map(|step| left[step]).filter(|&new| self.edit.users_step != Some(new));
                let Some((new, old)) =
                    new.and_then(|new| Some((new, self.edit.alignment.original_of(new)?)))
                else {
                    return Err(Notice::unplaced([problem]));
                };
                let title = title(&self.edited.steps[new], None::<&str>);
                let reason = Cause::Unsound { problem: problem.message.to_string() }.sentence();
                self.affected.push((
                    StepPlace::of_step(new),
                    AffectedStep { index: Some(old), title, reason },
                ));
            }
        }
    }

    pub fn finish(mut self) -> Result<Reviewed, Notice> {
        let untouched = self.sound.take().filter(|sound| sound.text == self.edited.text);
        let scenario = untouched.or_else(|| recording::parse_own(&self.edited.text).ok());
        if scenario.is_some() && self.affected.is_empty() {
            return Ok(Reviewed { scenario, affected: Vec::new(), without_affected: None });
        }
        self.add_unsound_steps()?;

        // The names that were settled may not hold without these steps, so that edit starts from the text as it came.
        let taken_out = self.affected_steps();
        let edit = self.edit.without_steps(&self.affected_places(), &taken_out);
        let mut affected: Vec<AffectedStep> =
            self.affected.into_iter().map(|(_, step)| step).collect();
        affected.sort_by_key(|step| step.index.unwrap_or(usize::MAX));
        Ok(Reviewed {
            scenario: scenario.filter(|_| self.can_all_stay),
            affected,
            without_affected: Some((edit, taken_out)),
        })
    }
}
