//! The session's states, where one is left for another before its work is done.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use stagelab::files::{FileContents, Files};
use stagelab::lab::insight::Inquiry;
use stagelab::lab::view::View;
use stagelab::lab::{Call, Command, Moment, Reply, Session, Ticket};
use stagelab::scenario::Verb;

use crate::session::Page;

const EXAMPLE: &str = include_str!("../../www/examples/held-record.toml");
const FROM_A_FILE: &str = "format = 1
    field.NAME = 'CHAR(9)'
    datasource.IN.fields = ['NAME']
    step = [{ wait = '1s' }, { load = 'IN', file = 'late.csv' }, { wait = '1s' }]";

/// Has any file, but only once the user has supplied it.
#[derive(Default)]
struct LateFile {
    is_supplied: Cell<bool>,
}

impl Files for LateFile {
    fn open(&self, _: &str) -> io::Result<FileContents> {
        if !self.is_supplied.get() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(FileContents::of(b"NAME\nA\n"[..].into()))
    }
}

/// Hands over all the calls before the session gets any time, and then lets it work until it rests.
fn replies_to(session: &mut Session, calls: Vec<Call>) -> Vec<Reply> {
    for call in calls {
        session.receive(call);
    }
    let (replies, has_work_left) = session.work(|| true);
    assert!(!has_work_left);
    replies
}

fn view_after(session: &mut Session, command: Command) -> Rc<View> {
    let mut replies = replies_to(session, vec![Call::Command(0, command)]).into_iter();
    replies.find_map(|reply| if let Reply::View(view) = reply { Some(view) } else { None }).unwrap()
}

fn example_at(step: usize) -> Session {
    let mut session = Session::new(Rc::new(LateFile::default()));
    view_after(&mut session, Command::Open(EXAMPLE.into(), step, Vec::new()));
    session
}

/// What has become of each call, in the order in which the page hears of it.
fn fates(replies: Vec<Reply>) -> Vec<(Ticket, &'static str)> {
    let fate = |reply| match reply {
        Reply::Done(ticket, Ok(())) | Reply::Answer(ticket, Ok(_)) => Some((ticket, "done")),
        Reply::Done(ticket, Err(_)) | Reply::Answer(ticket, Err(_)) => Some((ticket, "not done")),
        Reply::Superseded(ticket) => Some((ticket, "superseded")),
        _ => None,
    };
    replies.into_iter().filter_map(fate).collect()
}

#[test]
fn playing_rests_at_the_end_where_step_does_nothing_and_play_starts_over() {
    let mut page = Page::open(EXAMPLE, 11);
    page.finish(Command::Play).unwrap();
    let end = Moment::after(page.view.length);
    assert_eq!((page.view.now, page.view.playing), (end, false));

    page.send(Command::Step).unwrap();
    assert_eq!((page.view.now, page.view.paced), (end, false));

    page.send(Command::Play).unwrap();
    assert!(page.view.playing && page.view.now <= Moment::after(1));
}

#[test]
fn a_pause_holds_on_its_beat_and_step_then_finishes_that_step() {
    let mut page = Page::open(EXAMPLE, 8);
    page.send(Command::Play).unwrap();
    page.send(Command::Pause).unwrap();
    // The page's timer may have fired just before.
    page.send(Command::Continue).unwrap();
    assert_eq!((page.view.now, page.view.paced), (Moment { step: 8, beat: 1 }, false));

    page.finish(Command::Step).unwrap();
    assert_eq!(page.view.now, Moment::after(9));
}

#[test]
fn a_stalled_run_goes_on_to_its_goal_once_it_has_its_file() {
    let file = Rc::new(LateFile::default());
    let mut session = Session::new(file.clone());
    let view = view_after(&mut session, Command::Open(FROM_A_FILE.into(), 3, Vec::new()));
    assert_eq!((view.now, view.notice.is_some()), (Moment::after(1), true));

    // Neither a pause nor a try in vain makes it forget where it was heading.
    assert!(view_after(&mut session, Command::Pause).notice.is_some());
    assert!(view_after(&mut session, Command::Resume).notice.is_some());

    file.is_supplied.set(true);
    let view = view_after(&mut session, Command::Resume);
    assert_eq!((view.now, view.notice.is_some()), (Moment::after(3), false));
}

#[test]
fn a_slow_question_gives_way_only_to_one_of_its_kind() {
    let inquiries = [Inquiry::Advice, Inquiry::Reconcile, Inquiry::Advice];
    let calls =
        (1..).zip(inquiries).map(|(ticket, inquiry)| Call::Question(ticket, inquiry.into()));
    let replies = replies_to(&mut example_at(9), calls.collect());
    assert_eq!(fates(replies), [(1, "superseded"), (2, "done"), (3, "done")]);
}

#[test]
fn cancel_calls_off_a_new_step_and_a_slow_question_and_each_hears_of_it() {
    let mut session = example_at(13);
    let calls = vec![
        Call::Command(1, Command::Act(Verb::Wait.step("1s"))),
        Call::Question(2, Inquiry::Advice.into()),
        Call::Command(3, Command::Cancel),
    ];
    let replies = replies_to(&mut session, calls);
    assert_eq!(fates(replies), [(1, "not done"), (2, "not done"), (3, "done")]);

    let view = view_after(&mut session, Command::Pause);
    assert_eq!((view.length, view.can_undo), (13, false));
}
