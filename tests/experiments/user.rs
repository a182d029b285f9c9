//! A user at the page: a session, and all that the page would have heard from it.

use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::questions::{AnyAnswer, AnyQuestion, GetWindow, Question};
use stagelab::lab::view::{TableView, View};
use stagelab::lab::{Call, Command, Notice, Reply, Session};
use stagelab::scenario::{Experiment, KeptVariant, from_fragment, to_fragment};

use crate::actions::Action;
use crate::seeded::Random;

pub struct User {
    pub random: Random,
    session: Session,
    pub view: Rc<View>,
    pub text: String,
    pub variants: Vec<KeptVariant>,
    /// The actions so far, for the report of a failure.
    pub log: Vec<String>,
    serial: usize,
}

fn new_session() -> Session {
    Session::new(Rc::new(MemoryFiles::default()))
}

impl User {
    /// Opens a scenario, at its end or at any step.
    pub fn new(mut random: Random, text: &str) -> User {
        let step = if random.below(2) == 0 { usize::MAX } else { random.below(16) };
        let mut user = User {
            random,
            session: new_session(),
            view: Rc::default(),
            text: String::new(),
            variants: Vec::new(),
            log: Vec::new(),
            serial: 100,
        };
        assert_eq!(user.send(Command::Open(text.into(), step, Vec::new())), Ok(()));
        user.log.push(format!("Open “{}” at step {}", user.view.title, user.view.now.step));
        user
    }

    /// A number that nothing in the scenario has yet, for names and values that can be told apart.
    pub fn fresh_number(&mut self) -> usize {
        self.serial += 1;
        self.serial
    }

    /// Sends a command, and lets the session work until it rests.
    pub fn send(&mut self, command: Command) -> Result<(), Notice> {
        self.session.receive(Call::Command(0, command));
        let mut answer = None;
        loop {
            let (replies, has_work_left) = self.session.work(|| true);
            for reply in replies {
                match reply {
                    Reply::Text(text) => self.text = text,
                    Reply::View(view) => self.view = view,
                    Reply::Variants(variants) => self.variants = variants,
                    Reply::Done(_, given) => answer = Some(given),
                    _ => {}
                }
            }
            if !has_work_left {
                return answer.expect("every command is answered");
            }
        }
    }

    pub fn ask<Q: Question>(&mut self, question: Q) -> Result<Q::Answer, Notice> {
        crate::asking::ask_any(&mut self.session, question.into()).map(Q::unpack)
    }

    /// The answer to a question of any type, for comparing.
    pub fn ask_any(&mut self, question: AnyQuestion) -> Result<AnyAnswer, Notice> {
        crate::asking::ask_any(&mut self.session, question)
    }

    /// The first rows of a table, if there is such a table at this step.
    pub fn table(&mut self, name: &str) -> Option<Rc<TableView>> {
        self.ask(GetWindow { table: name.into(), offset: 0, arrangement: Default::default() }).ok()
    }

    /// The experiment as the page would store it.
    pub fn experiment(&self) -> Experiment {
        Experiment {
            text: self.text.clone(),
            step: self.view.now.step,
            beat: Some(self.view.now.beat),
            variants: self.variants.clone(),
            ..Experiment::default()
        }
    }

    /// Starts a new engine on an experiment.
    fn reopen(&mut self, experiment: Experiment) -> Result<(), Notice> {
        self.session = new_session();
        self.send(Command::open_experiment(experiment))
    }

    /// Does it, and gives the session's answer. A question that the session asks back is left open.
    pub fn perform(&mut self, action: &Action) -> Result<(), Notice> {
        self.log.push(format!("At step {}: {action}", self.view.now.step));
        match action {
            Action::Send(command) => {
                let answer = self.send(command.clone());
                if self.view.paced {
                    self.send(Command::Seek(stagelab::lab::Moment::after(self.view.now.step + 1)))
                        .unwrap();
                }
                answer
            }
            Action::Inquire(inquiry) => self.ask(inquiry.clone()).map(drop),
            Action::Tick(length) => {
                self.send(Command::Clock(true)).unwrap();
                let answer = self.send(Command::Tick(*length));
                self.send(Command::Clock(false)).unwrap();
                answer
            }
            Action::Save => {
                self.reopen(Experiment::read(self.experiment().head().as_bytes()).unwrap())
            }
            Action::Link => {
                let fragment =
                    to_fragment(self.experiment().head().as_bytes()).expect("it fits into a link");
                self.reopen(Experiment::read(&from_fragment(&fragment).unwrap().unwrap()).unwrap())
            }
            Action::Restart => self.reopen(self.experiment()),
        }
    }

    /// Takes one of the choices that an answer offers, or now and then none. Gives the answer to
    /// that choice.
    pub fn decide(&mut self, answer: &Result<(), Notice>) -> Option<Result<(), Notice>> {
        let Err(notice) = answer else { return None };
        if notice.choices.is_empty() || self.random.below(5) == 0 {
            return None;
        }
        let (_, command) = self.random.pick(&notice.choices);
        Some(self.perform(&Action::Send(command)))
    }

    /// A whole turn that no law looks into.
    pub fn take_turn(&mut self) -> Result<(), Notice> {
        let action = self.choose();
        let answer = self.perform(&action);
        self.decide(&answer).unwrap_or(answer)
    }
}
