//! Whatever the page can be clicked on, at any beat of any example, gets an answer.

#[path = "../shared/asking.rs"]
mod asking;

use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::insight::{Inquiry, Insight};
use stagelab::lab::questions::{ListSweepable, Question};
use stagelab::lab::view::View;
use stagelab::lab::{Call, Command, Moment, Notice, Reply, Session};
use stagelab::model::TableKind;

fn clicks(view: &View) -> Vec<Inquiry> {
    let mut inquiries = vec![Inquiry::Advice, Inquiry::Reconcile];
    for object in &view.objects {
        for table in object.tables.iter().filter(|table| {
            !table.name.is(TableKind::SourceRows) && !table.name.is(TableKind::Pending)
        }) {
            let column = table.columns.last().map(|column| column.name.clone());
            let rows = [0, table.count.saturating_sub(1)].into_iter().filter(|_| table.count > 0);
            inquiries.extend(rows.map(|row| Inquiry::Why {
                table: table.name.clone(),
                row,
                column: column.clone(),
            }));
        }
        inquiries.extend(object.summary.totals.iter().map(|total| Inquiry::Total {
            provider: object.name.clone(),
            figure: total.field.clone(),
            filter:
                total.unit_field.iter().map(|field| (field.clone(), total.unit.clone())).collect(),
        }));
    }
    inquiries
}

/// Gives the view in which the command ends.
fn send(session: &mut Session, command: Command) -> Rc<View> {
    session.receive(Call::Command(0, command));
    let mut replies = session.work(|| true).0.into_iter();
    replies.find_map(|reply| if let Reply::View(view) = reply { Some(view) } else { None }).unwrap()
}

fn ask<Q: Question>(session: &mut Session, question: Q) -> Result<Q::Answer, Notice> {
    asking::ask_any(session, question.into()).map(Q::unpack)
}

#[test]
fn examples_answer_at_every_beat_and_sweep_every_setting() {
    for file in std::fs::read_dir("www/examples").unwrap().map(|entry| entry.unwrap().path()) {
        let session = &mut Session::new(Rc::new(MemoryFiles::default()));
        let mut view =
            send(session, Command::Open(std::fs::read_to_string(&file).unwrap(), 0, Vec::new()));
        while view.now.step < view.length {
            let next = if view.now.beat < 8 {
                Moment { beat: view.now.beat + 1, ..view.now }
            } else {
                Moment::after(view.now.step + 1)
            };
            view = send(session, Command::Seek(next));
            for inquiry in clicks(&view) {
                let answer = ask(session, inquiry.clone());
                assert!(answer.is_ok(), "{file:?} at {:?}, {inquiry:?}: {answer:?}", view.now);
            }
        }
        let Ok(settings) = ask(session, ListSweepable) else { panic!("{file:?}") };
        for setting in settings {
            let inquiry =
                Inquiry::Sweep { path: setting.path, values: setting.values, steps: None };
            let answer = ask(session, inquiry.clone());
            let ran = |insight: &Insight| match insight {
                Insight::Sweep(sweep) => sweep.points.iter().any(|point| point.summary.is_some()),
                _ => false,
            };
            assert!(
                matches!(&answer, Ok(insight) if ran(insight)),
                "{file:?}, {inquiry:?}: {answer:?}"
            );
        }
    }
}
