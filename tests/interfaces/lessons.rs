//! Lessons: the course is sound, goals judge tables, and a trainer's experiment becomes one.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command as Program;

use stagelab::lab::questions::{GetLessonForm, LessonFormContents};
use stagelab::lab::{Command, Moment, Rewrite};
use stagelab::model::Node;
use stagelab::scenario::Scenario;

use crate::session::{Page, step};

const SITUATION: &str = r#"format = 1
field = { ORDER = "CHAR(4)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
dso.ORDERS = { key = ["ORDER"], data = ["QTY"] }
dtp.TO_ORDERS = { source = "SALES", target = "ORDERS" }

[[step]]
load = "SALES"
rows = "ORDER | QTY\n1 | 50\n2 | 20"
"#;

const LESSON: &str = r#"
[lesson]

[[lesson.goal]]
text = "Queued"
expect = "ORDERS.queue"
count = { from = 1 }
once = true

[[lesson.goal]]
text = "Active"
expect = "ORDERS.active"
where = { ORDER = "1" }
rows = "ORDER | QTY\n1 | 50"

[[lesson.solution]]
run = "TO_ORDERS"

[[lesson.solution]]
activate = "ORDERS"

[[lesson.wrong]]
text = "Only runs"
steps = [{ run = "TO_ORDERS" }]
"#;

fn lesson() -> Page {
    Page::open(&[SITUATION, LESSON].concat(), 0)
}

/// Why each goal is not met.
fn reasons(page: &Page) -> Vec<String> {
    page.view
        .lesson
        .as_ref()
        .unwrap()
        .goals
        .iter()
        .map(|goal| goal.unmet.as_ref().map_or("met".into(), ToString::to_string))
        .collect()
}

fn act(page: &mut Page, verb: &str, subject: &str) {
    assert_eq!(page.finish(Command::Act(step(&[(verb, subject)]))), Ok(()));
}

fn check(paths: &[String]) -> (i32, String) {
    let output =
        Program::new(env!("CARGO_BIN_EXE_stagelab")).arg("check").args(paths).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn each_lesson_of_the_course_is_solved_by_its_solution_and_by_no_wrong_answer() {
    let course = fs::read_to_string("www/lessons/course.txt").unwrap();
    let lines = course.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    let mut paths = Vec::new();
    for line in lines {
        let [name, title, _] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        paths.push(format!("www/lessons/{name}.toml"));
        let scenario =
            Scenario::parse(&fs::read_to_string(paths.last().unwrap()).unwrap(), &[]).unwrap();
        let lesson = scenario.lesson.unwrap();
        assert_eq!(scenario.title, title);
        assert!(
            lesson.prediction.is_some() && !lesson.hints.is_empty() && !lesson.wrong.is_empty(),
            "{name}"
        );
        assert!(
            !lesson.summary.is_empty() && lesson.goals.iter().all(|goal| !goal.why.is_empty()),
            "{name}"
        );
        assert!(
            scenario.model.objects.values().all(|object| object.own_fields().len() <= 6),
            "{name}"
        );
    }
    let files = fs::read_dir("www/lessons")
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string());
    assert_eq!(
        files.filter(|path| path.ends_with(".toml")).collect::<BTreeSet<_>>(),
        paths.iter().cloned().collect()
    );
    let (status, said) = check(&paths);
    assert_eq!((status, said.matches(": sound\n").count()), (0, paths.len()), "{said}");
    assert!(paths.len() >= 22);
}

#[test]
fn check_names_each_way_in_which_a_lesson_is_unsound() {
    let cases = [
        (
            "count = { from = 1 }",
            "count = 0",
            1,
            "The goal “Queued” holds before the learner acts.",
        ),
        ("1 | 50\"", "1 | 5\"", 1, "has QTY 50 for ORDER 1, not QTY 5."),
        ("1 | 50\"", "3 | 50\"", 1, "should not have the row with ORDER 1 and QTY 50"),
        (
            "\"TO_ORDERS\" }]",
            "\"TO_ORDERS\" }, { activate = \"ORDERS\" }]",
            1,
            "“Only runs” meets every goal",
        ),
        ("activate = \"ORDERS\"", "activate = \"SALES\"", 1, "Step 2 of the solution fails."),
        ("activate = \"ORDERS\"", "activate = \"ORDER5\"", 2, "Did you mean `ORDERS`?"),
        ("[lesson]", "[lesson]\ncontrols = [\"activte\"]", 2, "Did you mean `activate`?"),
        (
            "[lesson]",
            "[lesson]\ncontrols = [\"run\"]",
            1,
            "needs the control “Activate” (`activate`)",
        ),
        (
            "[lesson]",
            "[[lesson.solution]]\nchange = 'cube.C'\nto.fields = ['QTY']\n\
             [lesson]\ncontrols = ['manage']",
            1,
            "“Modelling”",
        ),
        ("[lesson]", "[lesson]\nstart = 2", 2, "from 0 to 1"),
        (
            "[lesson]",
            "[lesson.predict]\nquestion = 'A?'\nchoices = [1, 2]\nanswer = 3",
            2,
            "none of the choices",
        ),
        ("once = true", "onse = true", 2, "unknown key “onse”"),
    ];
    let path = format!("{}/lesson.toml", env!("CARGO_TARGET_TMPDIR"));
    for (old, new, expected, words) in cases {
        fs::write(&path, [SITUATION, &LESSON.replace(old, new)].concat()).unwrap();
        let (status, said) = check(std::slice::from_ref(&path));
        assert!(status == expected && said.contains(words), "{new}: {status} {said}");
    }
}

#[test]
fn goals_say_what_is_there_and_follow_the_learner_back() {
    let mut page = lesson();
    let queue = "The activation queue of ORDERS has no rows.";
    let active = "The active table of ORDERS (where ORDER: 1) has no rows.";
    assert_eq!(page.view.now, Moment::after(1));
    assert_eq!(reasons(&page), [queue, active]);
    act(&mut page, "run", "TO_ORDERS");
    assert_eq!(reasons(&page), ["met", active]);
    act(&mut page, "activate", "ORDERS");
    assert_eq!(reasons(&page), ["met", "met"]);
    act(&mut page, "empty", "ORDERS");
    assert_eq!(reasons(&page), ["met", active]);
    page.send(Command::Seek(Moment::after(1))).unwrap();
    assert_eq!(reasons(&page), [queue, active]);
}

#[test]
fn a_learners_step_goes_after_the_situation_and_replaces_later_ones() {
    let mut page = lesson();
    act(&mut page, "empty", "SALES");
    act(&mut page, "run", "TO_ORDERS");
    page.send(Command::Seek(Moment::default())).unwrap();
    act(&mut page, "run", "TO_ORDERS");
    assert_eq!((page.view.length, page.last_column("ORDERS.queue").len()), (2, 2));
    assert_eq!(reasons(&Page::open(&page.text, 2))[0], "met");
}

#[test]
fn show_me_and_start_over_undo_a_what_if_too() {
    let mut page = lesson();
    let filter = Node::table([("filter", step(&[("ORDER", "2")]))]);
    let before = Node::table::<String>([]);
    page.finish(Command::Change {
        path: "dtp.TO_ORDERS".into(),
        before,
        after: filter,
        from_start: true,
    })
    .unwrap();
    act(&mut page, "run", "TO_ORDERS");
    assert_eq!(page.last_column("ORDERS.queue"), ["20"]);
    page.finish(Command::StartOver { shows_solution: true }).unwrap();
    assert_eq!(reasons(&page), ["met", "met"]);
    assert!(page.view.shows_solution);
    assert!(Page::open(&page.text, 2).view.shows_solution);
    page.finish(Command::StartOver { shows_solution: false }).unwrap();
    assert_eq!(
        (page.view.length, page.view.shows_solution, page.table("ORDERS.active").count),
        (1, false, 0)
    );
}

#[test]
fn an_edited_lesson_starts_over_as_it_was_edited() {
    let mut page = lesson();
    let before = Node::table::<String>([]);
    let after = Node::table([("package_size", 7.into())]);
    page.finish(Command::Change { path: "dtp.TO_ORDERS".into(), before, after, from_start: true })
        .unwrap();
    let Ok(LessonFormContents { mut form, .. }) = page.ask(GetLessonForm) else { panic!() };
    form.set(&["title"], "New".into());
    page.send(Command::Rewrite(Rewrite::Lesson { form, start: None })).unwrap();
    page.send(Command::StartOver { shows_solution: false }).unwrap();
    assert!(page.view.title == "New" && page.text.contains("package_size = 7"), "{}", page.text);
}

#[test]
fn cards_tell_what_the_lessons_are_about() {
    let played = |name: &str, steps: &[(&str, &str)]| {
        let mut page =
            Page::open(&fs::read_to_string(format!("www/lessons/{name}.toml")).unwrap(), 0);
        steps.iter().for_each(|(verb, subject)| act(&mut page, verb, subject));
        page.view
    };
    let view = played("lost-delta", &[]);
    let subscribers = &view.object("SALES").unwrap().extractor.as_ref().unwrap().subscribers;
    let subscribers: Vec<_> = subscribers.iter().map(|standing| standing.in_english()).collect();
    assert_eq!(subscribers, ["TO_ORDERS reads by timestamp when it runs"]);
    let view = played("red-activation", &[("run", "TO_CUSTOMERS"), ("activate", "CUSTOMERS")]);
    assert_eq!(
        view.object("CUSTOMERS").unwrap().summary.notes[0].in_english(),
        "Activation 3 was red, and changed nothing."
    );
    let twice = SITUATION.replace("2 | 20", "2 | 20\\n1 | 70") + "[[step]]\nrun = 'TO_ORDERS'";
    let view = Page::open(&twice, 2).view;
    let rows = &view.dtps[0].run.as_ref().unwrap().packages[0].rows;
    let labels: Vec<_> =
        rows.iter().map(|row| row.verdict.clone().unwrap().label.in_english()).collect();
    assert_eq!(labels, ["merged", "written", "merged"]);
}

#[test]
fn renaming_reaches_into_a_lesson() {
    let mut page = lesson();
    for (old, new) in [("ORDERS", "STORE"), ("TO_ORDERS", "IN"), ("ORDER", "KEY")] {
        assert_eq!(
            page.send(Command::Rewrite(Rewrite::Rename { old: old.into(), new: new.into() })),
            Ok(())
        );
    }
    assert!(!page.text.contains("ORDER"), "{}", page.text);
    page.finish(Command::StartOver { shows_solution: true }).unwrap();
    assert_eq!(reasons(&page), ["met", "met"]);
}

#[test]
fn every_offered_goal_holds_and_an_experiment_becomes_a_lesson_and_back() {
    let text = include_str!("../../www/examples/held-record.toml");
    let mut page = Page::open(text, 13);
    let Ok(LessonFormContents { mut form, offers }) = page.ask(GetLessonForm) else { panic!() };
    form.set(&["goal"], Node::list(offers.clone()));
    let Err(notice) =
        page.send(Command::Rewrite(Rewrite::Lesson { form: form.clone(), start: Some(7) }))
    else {
        panic!("a goal that holds from the start is refused")
    };
    assert!(
        notice.problems.iter().all(|problem| problem.message.to_string().contains("holds before")),
        "{notice:?}"
    );

    let is_on_cube = |offer: &Node| {
        offer.get("expect").unwrap().scalar().unwrap().starts_with("CUBE.")
            && offer.get("count").is_none()
    };
    form.set(&["goal"], Node::list(offers.into_iter().filter(is_on_cube)));
    form.set(&["title"], "A \"new\" title\n[lesson]".into());
    assert_eq!(page.send(Command::Rewrite(Rewrite::Lesson { form, start: Some(7) })), Ok(()));
    assert_eq!((page.view.length, &*page.view.title), (7, "A \"new\" title\n[lesson]"));
    assert_eq!(reasons(&page)[0], "A report on CUBE has a total of QTY 50, not 110.");
    page.finish(Command::StartOver { shows_solution: true }).unwrap();
    assert_eq!(reasons(&page), ["met", "met"]);

    let Ok(LessonFormContents { form, .. }) = page.ask(GetLessonForm) else { panic!() };
    assert_eq!(page.send(Command::Rewrite(Rewrite::Lesson { form, start: None })), Ok(()));
    page.send(Command::Rewrite(Rewrite::DropLesson)).unwrap();
    assert!(page.view.lesson.is_none() && page.text.contains("# the quantity, as it was typed"));
    assert_eq!(
        Scenario::parse(&page.text, &[]).unwrap().steps,
        Scenario::parse(text, &[]).unwrap().steps
    );
}

#[test]
fn making_a_lesson_keeps_the_later_steps_and_offers_only_what_rows_can_spell() {
    let rule = "transformation.T = { source = 'SALES', target = 'ORDERS', \
        rules.ORDER.constant = \"a\\nb\" }\n[[step]]";
    let text = SITUATION.replace("[[step]]", rule)
        + "[[step]]\nrun = 'TO_ORDERS'\n[[step]]\nempty = 'ORDERS'\n";
    let mut page = Page::open(&text, 2);
    let Ok(LessonFormContents { mut form, offers }) = page.ask(GetLessonForm) else { panic!() };
    let on_queue: Vec<_> = offers
        .into_iter()
        .filter(|offer| offer.get("expect") == Some(&"ORDERS.queue".into()))
        .collect();
    assert_eq!(on_queue.len(), 1);
    form.set(&["goal"], Node::list(on_queue));
    assert_eq!(page.send(Command::Rewrite(Rewrite::Lesson { form, start: Some(1) })), Ok(()));
    page.send(Command::Switch(0)).unwrap();
    assert_eq!(page.text, text);
}
