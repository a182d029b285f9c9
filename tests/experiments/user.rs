//! A user at the page: a session, and all that the page would have heard from it.

use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::view::{TableView, View};
use stagelab::lab::{Answer, Command, Question, Reply, Session, ToWorker};
use stagelab::scenario::{Experiment, Variant, from_fragment, to_fragment};

use crate::actions::Action;
use crate::seeded::Random;

pub struct User {
    pub random: Random,
    session: Session,
    pub view: Rc<View>,
    pub text: String,
    pub variants: Vec<Variant>,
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
        assert_eq!(user.send(Command::Open(text.into(), step, Vec::new())), Answer::Done);
        user.log.push(format!("Open “{}” at step {}", user.view.title, user.view.now.step));
        user
    }

    /// A number that nothing in the scenario has yet, for names and values that can be told apart.
    pub fn fresh_number(&mut self) -> usize {
        self.serial += 1;
        self.serial
    }

    /// Sends a command, and lets the session work until it rests.
    pub fn send(&mut self, command: Command) -> Answer {
        self.session.receive(ToWorker { ticket: 0, command });
        let mut answer = None;
        loop {
            let (replies, has_work_left) = self.session.work(|| true);
            for reply in replies {
                match reply {
                    Reply::Text(text) => self.text = text,
                    Reply::View(view) => self.view = view,
                    Reply::Variants(variants) => self.variants = variants,
                    Reply::Answer(_, given) => answer = Some(given),
                    _ => {}
                }
            }
            if !has_work_left {
                return answer.expect("every command is answered");
            }
        }
    }

    pub fn ask(&mut self, question: Question) -> Answer {
        self.send(Command::Ask(question))
    }

    /// The first rows of a table, if there is such a table at this step.
    pub fn table(&mut self, name: &str) -> Option<Rc<TableView>> {
        match self.ask(Question::Window {
            table: name.into(),
            offset: 0,
            arrangement: Default::default(),
        }) {
            Answer::Window(table) => Some(table),
            _ => None,
        }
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
    fn reopen(&mut self, experiment: Experiment) -> Answer {
        self.session = new_session();
        self.send(Command::opening(experiment))
    }

    /// Does it, and gives the session's answer. A question that the session asks back is left open.
    pub fn perform(&mut self, action: &Action) -> Answer {
        self.log.push(format!("At step {}: {action}", self.view.now.step));
        match action {
            Action::Send(command) => {
                let answer = self.send(command.clone());
                if self.view.paced {
                    self.send(Command::Seek(stagelab::lab::Moment::after(self.view.now.step + 1)));
                }
                answer
            }
            Action::Tick(length) => {
                self.send(Command::Clock(true));
                let answer = self.send(Command::Tick(*length));
                self.send(Command::Clock(false));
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

    /// Takes one of the choices that an answer offers, or now and then none. Gives the answer to that choice.
    pub fn decide(&mut self, answer: &Answer) -> Option<Answer> {
        let Answer::Notice(notice) = answer else { return None };
        if notice.choices.is_empty() || self.random.below(5) == 0 {
            return None;
        }
        let (_, command) = self.random.pick(&notice.choices);
        Some(self.perform(&Action::Send(command)))
    }

    /// A whole turn that no law looks into.
    pub fn take_turn(&mut self) -> Answer {
        let action = self.choose();
        let answer = self.perform(&action);
        self.decide(&answer).unwrap_or(answer)
    }
}
