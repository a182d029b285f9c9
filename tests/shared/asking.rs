//! Puts a question to a session, as the page does.

use stagelab::lab::questions::{AnyAnswer, AnyQuestion};
use stagelab::lab::{Call, Notice, Reply, Session};

/// Lets a resting session work until it has answered.
pub fn ask_any(session: &mut Session, question: AnyQuestion) -> Result<AnyAnswer, Notice> {
    session.receive(Call::Question(0, question));
    let (replies, _) = session.work(|| true);
    let answer = replies.into_iter().find_map(|reply| match reply {
        Reply::Answer(_, answer) => Some(answer),
        _ => None,
    });
    answer.expect("every question is answered")
}
