//! A lab as the page drives it. Commands only set a goal; [`Session::work`] goes there in slices,
//! so that a later command can always get in between.

mod edits;

use std::collections::VecDeque;
use std::rc::Rc;

use super::errands::Errand;
use super::history::History;
use super::identity::Edit;
use super::insight::Adoption;
use super::recording;
use super::remodelling::{self, FormChange};
use super::view::Viewer;
use super::{Answer, Command, Lab, Moment, Notice, Question, Reply, Tick, ToWorker};
use crate::engine::Progress;
use crate::files::{Files, TextTable};
use crate::scenario::{Scenario, Variant, Verb, authoring, editing};
use edits::{Landing, Proposal};

/// A step with more beats than this, such as a long run request by request, hurries through the rest.
const PACED_BEATS: usize = 12;

pub struct Session {
    lab: Lab,
    viewer: Viewer,
    history: History,
    /// Long questions, each with its ticket.
    errands: Vec<(u32, Errand)>,
    /// Work goes on without a pause until here.
    goal: Moment,
    /// Steps before this one go on a beat at a time, as the page asks.
    paced_until: usize,
    playing: bool,
    shows_solution: bool,
    is_ticking: bool,
    /// The step of the clock's latest tick, until it is joined to the `wait` before it.
    tick: Option<usize>,
    /// The goal that a file kept out of reach, and why.
    stalled: Option<(Moment, Notice)>,
    trial: Option<Trial>,
    proposal: Option<Proposal>,
    /// The commands that wait for the review of an edit.
    deferred: VecDeque<ToWorker>,
    progress: Option<Progress>,
    is_shown: bool,
    /// Answers to commands wait for the view that shows their effect.
    answers: Vec<Reply>,
    replies: Vec<Reply>,
}

/// A user's step that stays in the scenario only if it gets to its first beat.
struct Trial {
    ticket: u32,
    index: usize,
    text_before: String,
    /// Whether the scenario had further steps at that point.
    had_future: bool,
}

impl Session {
    pub fn new(files: Rc<dyn Files>) -> Session {
        let empty = Scenario::parse("format = 1", &[]).expect("an empty scenario is sound");
        Session {
            lab: Lab::new(empty, files),
            viewer: Viewer::default(),
            history: History::default(),
            errands: Vec::new(),
            goal: Moment::default(),
            paced_until: 0,
            playing: false,
            shows_solution: false,
            is_ticking: false,
            tick: None,
            stalled: None,
            trial: None,
            proposal: None,
            deferred: VecDeque::new(),
            progress: None,
            is_shown: true,
            answers: Vec::new(),
            replies: Vec::new(),
        }
    }

    pub fn receive(&mut self, message: ToWorker) {
        let must_wait = self.ticket_in_review().is_some() || !self.deferred.is_empty();
        match &message.command {
            Command::Ask(question) => return self.ask(message.ticket, question),
            Command::Cancel | Command::Open(..) | Command::Reopen(..) => self.cancel_review(),
            // The clock stands still meanwhile.
            Command::Tick(_) if must_wait => return self.answer(message.ticket, Ok(())),
            _ if must_wait => return self.deferred.push_back(message),
            _ => {}
        }
        self.receive_now(message);
    }

    fn receive_now(&mut self, ToWorker { ticket, command }: ToWorker) {
        let goes_forward = matches!(
            command,
            Command::Step
                | Command::Play
                | Command::Pause
                | Command::Continue
                | Command::Resume
                | Command::Clock(_)
                | Command::Tick(_)
        );
        if !goes_forward {
            self.withdraw_trial(Notice::new("It was cancelled.", "Nothing has changed."));
        }
        self.is_shown = false;
        let result = self.obey(ticket, command);
        self.answer(ticket, result);
    }

    /// A command whose edit is in review or whose step is on trial is answered when that is over.
    fn answer(&mut self, ticket: u32, result: Result<(), Notice>) {
        if self.trial.as_ref().is_none_or(|trial| trial.ticket != ticket)
            && self.ticket_in_review() != Some(ticket)
        {
            self.answers
                .push(Reply::Answer(ticket, result.map_or_else(Answer::Notice, |()| Answer::Done)));
        }
    }

    fn ask(&mut self, ticket: u32, question: &Question) {
        let answer = match Errand::start(&self.lab, question) {
            Ok(Some(errand)) => {
                self.replies.extend(
                    self.errands
                        .extract_if(.., |old| old.1.yields_to(&errand))
                        .map(|old| Reply::Answer(old.0, Answer::Done)),
                );
                return self.errands.push((ticket, errand));
            }
            Ok(None) => self.viewer.answer(&self.lab, question),
            Err(notice) => Err(notice),
        };
        self.replies.push(Reply::Answer(ticket, answer.unwrap_or_else(Answer::Notice)));
    }

    /// Some rows of a table or of the last query, and how many it has.
    pub fn rows(
        &self,
        table: &str,
        offset: usize,
        limit: usize,
    ) -> Result<(TextTable, usize), crate::engine::Refusal> {
        self.viewer.rows(&self.lab, table, offset, limit)
    }

    /// Changes whenever a table may have.
    pub fn revision(&self) -> u64 {
        self.lab.warehouse().revision()
    }

    fn run_errands(&mut self, mut has_time: impl FnMut() -> bool) {
        while let Some((ticket, errand)) = self.errands.first_mut() {
            match errand.advance(&self.lab).unwrap_or_else(|notice| Ok(Answer::Notice(notice))) {
                Ok(answer) => {
                    self.replies.extend([Reply::Idle, Reply::Answer(*ticket, answer)]);
                    self.errands.remove(0);
                }
                Err(progress) if !has_time() => {
                    return self.replies.push(Reply::Progress(progress));
                }
                Err(_) => {}
            }
        }
    }

    /// Works until the goal is reached or time is up. Returns what to tell the page, and whether
    /// work is left.
    pub fn work(&mut self, mut has_time: impl FnMut() -> bool) -> (Vec<Reply>, bool) {
        if !self.review(&mut has_time) {
            return (std::mem::take(&mut self.replies), true);
        }
        while self.lab.now() < self.goal {
            self.tick();
            if !has_time() {
                break;
            }
        }
        let busy = self.lab.now() < self.goal;
        if busy {
            self.replies.push(Reply::Progress(self.progress.clone().unwrap_or_else(|| {
                let (done, all) =
                    (self.lab.position(), self.goal.step.max(self.lab.position() + 1));
                Progress {
                    label: format!("Step {} of {all}", done + 1).into(),
                    fraction: done as f64 / all as f64,
                }
            })));
        } else if !std::mem::replace(&mut self.is_shown, true) {
            self.playing &= self.is_paced();
            let tick = self.tick.take().filter(|index| index + 1 == self.lab.played.len());
            let continues = tick.is_some_and(|index| self.end_tick(index));
            self.history.observe(&self.lab.scenario().text, self.resting_place(), continues);
            self.replies.extend(self.history.take_news().map(Reply::Variants));
            let mut view = self.viewer.view(&self.lab);
            (view.paced, view.playing, view.is_ticking) =
                (self.is_paced(), self.playing, self.is_ticking);
            view.shows_solution = self.shows_solution;
            (view.can_undo, view.can_redo) = self.history.can_go();
            view.notice = self.stalled.as_ref().map(|stalled| stalled.1.clone());
            self.replies.push(Reply::View(Rc::new(view)));
            self.replies.append(&mut self.answers);
        }
        let busy = busy || self.receive_deferred();
        if !busy {
            self.run_errands(has_time);
        }
        (std::mem::take(&mut self.replies), busy || !self.errands.is_empty())
    }

    fn length(&self) -> usize {
        self.lab.scenario().steps.len()
    }

    fn is_paced(&self) -> bool {
        self.lab.position() < self.paced_until.min(self.length())
    }

    /// Where the lab stays if the user does nothing more: here, or at the end of a step that is playing out.
    fn resting_place(&self) -> Moment {
        if self.is_paced() { Moment::after(self.lab.played.len()) } else { self.lab.now() }
    }

    fn tick(&mut self) {
        self.progress = None;
        match self.lab.tick() {
            Ok(Tick::Working(progress)) => self.progress = Some(progress),
            Ok(Tick::End) => self.goal = self.lab.now(),
            Ok(Tick::Beat | Tick::StepDone) => self.judge_trial(),
            Err(_) if self.lab.files.is_waiting() => {}
            Err(problem) => {
                let (goal, index) = (self.goal, self.lab.position());
                // A step on trial comes from a form, and has no line in the text that the user knows.
                let is_on_trial = self.trial.as_ref().is_some_and(|trial| trial.index == index);
                let notice = if is_on_trial {
                    Notice::unplaced([problem])
                } else {
                    Notice::from(vec![problem])
                };
                let notice = notice.choosing(&self.lab.readings, |setting| match &self.trial {
                    Some(trial) if trial.index == index => Command::Act(recording::with_settings(
                        &self.lab.scenario().steps[index],
                        [setting],
                    )),
                    _ => Command::Settle(index, setting.clone()),
                });
                self.seek(self.lab.now());
                if !self.withdraw_trial(notice.clone()) {
                    self.stalled = Some((goal, notice));
                }
            }
        }
    }

    fn judge_trial(&mut self) {
        let Some(played) = self.trial.as_ref().and_then(|trial| self.lab.played.get(trial.index))
        else {
            return;
        };
        if let Some(refusal) = &played.refusal {
            self.withdraw_trial(Notice::of_refusal(refusal, self.lab.warehouse()));
        } else if let Some(trial) = self.trial.take() {
            let settled = played
                .beats
                .first()
                .and_then(|beat| recording::with_settled(&self.lab, trial.index, &beat.settled));
            settled
                .and_then(|text| recording::parse_own(&text).ok())
                .into_iter()
                .for_each(|scenario| self.lab.amend(scenario));
            if self.lab.scenario().text != trial.text_before {
                self.history.branch(trial.index, &trial.text_before, trial.had_future);
            }
            self.history.note_act();
            self.replies.push(Reply::Text(self.lab.scenario().text.clone()));
            self.answers.push(Reply::Answer(trial.ticket, Answer::Done));
        }
    }

    /// Takes the step on trial out again. False if there is none.
    fn withdraw_trial(&mut self, notice: Notice) -> bool {
        let Some(trial) = self.trial.take() else { return false };
        self.seek(self.lab.now().min(Moment::after(trial.index)));
        self.lab.replace(Scenario::parse(&trial.text_before, &[]).expect("it was sound before"));
        self.answers.push(Reply::Answer(trial.ticket, Answer::Notice(notice)));
        true
    }

    /// Heads for a moment and stops there.
    fn seek(&mut self, moment: Moment) {
        if moment < self.lab.now() || moment.beat == 0 {
            self.lab.rewind(moment.step);
        }
        (self.is_ticking, self.tick) = (false, None);
        (self.goal, self.paced_until, self.playing, self.stalled) = (moment, 0, false, None);
    }

    fn next_beat(&mut self) {
        let now = self.lab.now();
        let next = if now.beat < PACED_BEATS {
            Moment { beat: now.beat + 1, ..now }
        } else {
            Moment::after(now.step + 1)
        };
        (self.goal, self.stalled) = (self.goal.max(next), None);
    }

    /// Hurries to the step at `index`, and plays that one at the user's pace.
    fn pace(&mut self, index: usize) {
        (self.goal, self.paced_until, self.playing) =
            (self.goal.max(Moment { step: index, beat: 1 }), index + 1, false);
        self.next_beat();
    }

    fn open(&mut self, scenario: Scenario, moment: Moment, variants: Vec<Variant>) {
        self.history = History::new(&scenario.text, variants);
        // The same steps may now find other files.
        self.lab.rewind(0);
        self.adopt_at(scenario, moment);
    }

    fn adopt(&mut self, scenario: Scenario, step: usize) {
        self.adopt_at(scenario, Moment::after(step));
    }

    fn adopt_at(&mut self, scenario: Scenario, moment: Moment) {
        self.shows_solution = scenario.lesson.as_ref().is_some_and(|own| {
            !own.solution.is_empty() && scenario.steps[own.start..] == own.solution
        });
        self.replies.push(Reply::Text(scenario.text.clone()));
        self.lab.replace(scenario);
        self.seek(moment.min(Moment::after(self.length())));
    }

    /// A tick that follows a `wait` becomes part of it, so that a running clock adds one step only.
    fn end_tick(&mut self, index: usize) -> bool {
        self.is_ticking &= self.lab.played[index].refusal.is_none();
        let joined = recording::with_waits_joined(&self.lab, index)
            .map(|scenario| self.lab.join_last_steps(scenario));
        self.goal = self.lab.now();
        self.replies.push(Reply::Text(self.lab.scenario().text.clone()));
        joined.is_some()
    }

    /// Takes a lesson back to its situation. A what-if has kept that as a variant.
    fn start_over(&mut self, shows_solution: bool) -> Result<(), Notice> {
        let origin =
            recording::parse_own(self.history.origin().unwrap_or(&self.lab.scenario().text))?;
        let Some(lesson) = origin.lesson.filter(|_| self.lab.scenario().lesson.is_some()) else {
            return Ok(());
        };

        let steps = if shows_solution { &lesson.solution[..] } else { &[] };
        let text = authoring::attempt(&origin.text, &lesson, lesson.start, steps);
        self.adopt(recording::parse_own(&text)?, lesson.start);

        if shows_solution {
            (self.paced_until, self.playing) = (usize::MAX, true);
        }
        Ok(())
    }

    fn obey(&mut self, ticket: u32, command: Command) -> Result<(), Notice> {
        let (position, begun) = (self.lab.position(), self.lab.played.len());
        match command {
            Command::Open(text, step, variants) => {
                let scenario = Scenario::parse(&text, &[])?;
                let step = scenario
                    .lesson
                    .as_ref()
                    .filter(|_| step == 0)
                    .map_or(step, |lesson| lesson.start);
                self.open(scenario, Moment::after(step), variants);
            }
            Command::Reopen(text, moment, variants) => {
                self.open(Scenario::parse(&text, &[])?, moment, variants)
            }
            Command::Edit(text) => {
                let step =
                    if position == self.length() && position > 0 { usize::MAX } else { position };
                let scenario = Scenario::parse(&text, &[])?;
                if scenario.steps.len() < self.length() {
                    self.history
                        .keep("Before the text was applied".into(), &self.lab.scenario().text);
                }
                self.adopt(scenario, step);
                self.history.leave_origin();
            }
            Command::Step if self.playing => self.pace(position),
            Command::Step => self.pace(position.max(self.paced_until).max(self.goal.step)),
            Command::Play => {
                if position == self.length() {
                    self.seek(Moment::default());
                }
                (self.paced_until, self.playing) = (usize::MAX, true);
                self.next_beat();
            }
            Command::Pause => (self.paced_until, self.playing) = (0, false),
            Command::Continue if self.is_paced() && self.lab.now() >= self.goal => self.next_beat(),
            Command::Back => self.seek(Moment::after(begun.saturating_sub(1))),
            Command::Seek(moment) => self.seek(moment.min(Moment::after(self.length()))),
            Command::Cancel => {
                self.answers.extend(self.errands.drain(..).map(|errand| {
                    Reply::Answer(errand.0, Answer::Notice(Notice::new("It was cancelled.", "")))
                }));
                self.seek(Moment::after(position));
            }
            Command::Undo | Command::Redo => {
                // A change whose steps are still at work has not been observed yet.
                self.history.observe(
                    &self.lab.scenario().text,
                    self.resting_place().max(self.goal),
                    false,
                );
                if let Some((text, moment)) = self.history.go(command == Command::Undo) {
                    self.adopt_at(Scenario::parse(&text, &[])?, moment);
                }
            }
            Command::Switch(at) => {
                if let Some(variant) = self.history.take_variant(at) {
                    self.history
                        .keep(format!("In place of “{}”", variant.name), &self.lab.scenario().text);
                    self.adopt(Scenario::parse(&variant.text, &[])?, usize::MAX);
                }
            }
            Command::DropVariant(at) => drop(self.history.take_variant(at)),
            Command::Settle(index, setting) => {
                let goal = self
                    .stalled
                    .as_ref()
                    .map_or(index + 1, |stalled| stalled.0.step.max(index + 1));
                let text =
                    recording::with_settled(&self.lab, index, &[setting]).unwrap_or_default();
                self.adopt(Scenario::parse(&text, &[])?, goal);
            }
            Command::Act(step) => self.act(ticket, step)?,
            Command::Change { path, before, after, from_start } => {
                let change = FormChange::new(&self.lab, &path, &before, &after);
                if from_start {
                    let adoption = Adoption::from_start(
                        self.lab.scenario(),
                        change.assignments_from_start(&self.lab)?,
                    )?;
                    let steps = adoption.position(&self.lab);
                    let variant = (adoption.text != self.lab.scenario().text)
                        .then(|| change.name_of_variant_before());
                    let edit = Edit::of_model(self.lab.scenario(), adoption.text);
                    self.propose(
                        ticket,
                        edit,
                        Landing::After { steps, variant, changes_lesson: false },
                    )?;
                } else if let Some(step) = change.step() {
                    self.act(ticket, step)?;
                }
            }
            Command::Add { section, name, definition } => {
                let step = remodelling::addition(&self.lab, &section, &name, definition.clone())?;
                if begun > 0 {
                    return self.act(ticket, step);
                }
                let text = editing::set_definition(
                    &self.lab.scenario().text,
                    &[&section, &name],
                    None,
                    &definition,
                );
                self.adopt(recording::parse_own(&text)?, 0);
            }
            Command::Rewrite(rewrite) => self.rewrite(ticket, &rewrite)?,
            Command::Decide(decision) => self.decide(ticket, decision)?,
            Command::StartOver { shows_solution } => self.start_over(shows_solution)?,
            Command::Resume => {
                self.goal = self.stalled.take().map_or(self.goal, |stalled| stalled.0)
            }
            Command::Clock(runs) => self.is_ticking = runs,
            Command::Tick(length)
                if self.is_ticking && !self.is_paced() && self.lab.now() >= self.goal =>
            {
                let step = Verb::Wait.step(crate::data::duration::format(length.into()));
                let index = recording::next_place(&self.lab);
                let edit =
                    Edit::inserting(self.lab.scenario(), &self.lab.scenario().text, index, step);
                self.propose(ticket, edit, Landing::Tick(index))?;
            }
            Command::Continue | Command::Tick(_) | Command::Ask(_) => {}
        }
        Ok(())
    }
}
