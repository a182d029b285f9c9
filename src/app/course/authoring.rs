//! The form that turns an experiment into a lesson, or changes a lesson.

use stagelab::lab::questions::{GetLessonForm, LessonFormContents};
use stagelab::lab::view::View;
use stagelab::lab::{Command, Moment, Rewrite};
use stagelab::model::Node;
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use crate::browser::clear_address;
use crate::dialogs::Frame;
use crate::forms::{Input, form, names_of, one_of, select, ticks};
use crate::page::{Page, use_answer, use_page, use_view};
use crate::widgets::Icon;

/// Where the learner takes over. It is no key of a lesson, and is left out while the solution stays as it is.
const TAKEOVER: &str = "takeover";

fn text<'a>(node: &'a Node, key: &str) -> &'a str {
    node.get(key).and_then(Node::scalar).unwrap_or_default()
}

/// A new lesson leaves the learner what follows the latest load.
fn begun(mut lesson: Node, view: &View) -> Node {
    if view.lesson.is_none() {
        let load = view
            .steps
            .iter()
            .rfind(|step| step.verb == Verb::Load && step.index + 1 < view.now.step);
        lesson.set(
            &[TAKEOVER],
            load.map_or(view.now.step.saturating_sub(1), |step| step.index + 1).into(),
        );
        lesson.set(
            &["controls"],
            Node::list(
                PageControl::ALL[..if view.time.is_some() { 8 } else { 7 }]
                    .iter()
                    .map(|control| control.keyword()),
            ),
        );
    }
    lesson
}

/// Without what was left blank.
fn finished(mut form: Node) -> Rewrite {
    for path in [&["hints"][..], &["predict", "choices"]] {
        let lines: Vec<_> =
            names_of(form.at(path)).into_iter().filter(|line| !line.trim().is_empty()).collect();
        form.put(path, (!lines.is_empty()).then(|| Node::list(lines)));
    }
    let (answer, choices) =
        (names_of(form.at(&["predict", "answer"])), names_of(form.at(&["predict", "choices"])));
    if !answer.iter().all(|answer| choices.contains(answer)) {
        form.put(&["predict", "answer"], None);
    }
    if choices.is_empty() && form.at(&["predict", "question"]).is_none() {
        form.remove("predict");
    }
    let start = form.remove(TAKEOVER).and_then(|start| start.scalar()?.parse().ok());
    Rewrite::Lesson { form, start }
}

fn takeover(view: &View) -> Input {
    let steps = view.steps.iter().filter(|step| step.index + 1 < view.now.step);
    let after = steps.map(|step| {
        (
            (step.index + 1).to_string(),
            format!("After step {}: {}", step.index + 1, step.title).into(),
        )
    });
    let kept =
        view.lesson.as_ref().map(|_| (String::new(), "As before, with the same solution".into()));
    Input::Choice(
        kept.into_iter().chain([("0".into(), "At the very start".into())]).chain(after).collect(),
    )
}

fn goals(page: &Page, goals: &[Node], offers: &[Node], onchange: Callback<Vec<Node>>) -> Html {
    let controls = [
        Input::Text.at("text", "Goal", ""),
        Input::Setting.at("why", "While it is not met, say", ""),
        Input::Flag.at("once", "It need hold only once, on the way", ""),
    ];
    let goal = |(at, goal): (usize, &Node)| {
        let all = goals.to_vec();
        let put = onchange.reform(move |goal: Option<Node>| {
            [&all[..at], goal.as_slice(), &all[at + 1..]].concat()
        });
        html! {
            <li>
                <div class="caption">
                    <span class="eyebrow">{ format!("Checks {}", text(goal, "expect")) }</span>
                    { Icon::Cross.button("Remove this goal", put.reform(|_| None)) }
                </div>
                { form(page, &controls, goal, &[], &put.reform(Some)) }
            </li>
        }
    };
    let options = offers
        .iter()
        .enumerate()
        .map(|(at, offer)| (at.to_string(), text(offer, "text").to_owned()));
    let options: Vec<_> = [(String::new(), "Add a goal from the tables as they are now…".into())]
        .into_iter()
        .chain(options)
        .collect();
    let (all, offers) = (goals.to_vec(), offers.to_vec());
    let add = onchange.reform(move |at: String| {
        all.iter().chain(at.parse().ok().and_then(|at: usize| offers.get(at))).cloned().collect()
    });
    html! {
        <>
            <ol class="drafts">{ for goals.iter().enumerate().map(goal) }</ol>
            <div class="line">
                { for [html! { <div key={goals.len()} class="line grow">{select("Add a goal", &options, "", add)}</div> }] }
            </div>
        </>
    }
}

#[component]
pub fn LessonForm() -> Html {
    let (page, view, draft) = (use_page(), use_view(), use_state(|| None::<Node>));
    // Goals come from the tables as they are, so an untouched lesson first goes to the end of its solution.
    let is_untouched = view.lesson.as_ref().is_some_and(|own| own.start == view.length);
    use_effect_with(page.clone(), move |page| {
        clear_address();
        if is_untouched {
            page.command(Command::StartOver { shows_solution: true });
            page.command(Command::Seek(Moment::after(usize::MAX)));
        }
    });
    let Some(Ok(LessonFormContents { form: stored, offers })) = use_answer(Some(GetLessonForm))
    else {
        return Html::default();
    };
    let lesson = (*draft).clone().unwrap_or_else(|| begun(stored, &view));
    let onchange = Callback::from(move |node| draft.set(Some(node)));
    let setting = |key: &'static str| {
        let lesson = lesson.clone();
        onchange.reform(move |node: Node| {
            let mut lesson = lesson.clone();
            lesson.set(&[key], node);
            lesson
        })
    };
    let solution = lesson.get(TAKEOVER).map_or(String::new(), |_| {
        format!("From there to step {}, where you stand, is the solution.", view.now.step)
    });
    let situation = [
        Input::Text.at("title", "Title", "A question works well."),
        takeover(&view).at(TAKEOVER, "The learner takes over", &solution),
        Input::Prose.at("about", "The situation and the task", "Markdown."),
    ];
    let choices = names_of(lesson.at(&["predict", "choices"]))
        .into_iter()
        .filter(|choice| !choice.trim().is_empty());
    let prediction = [
        Input::Setting.at(
            "predict.question",
            "Question",
            "Leave it and the choices blank for none.",
        ),
        Input::ProseLines.at("predict.choices", "Choices", "One to a line."),
        one_of("", choices).at("predict.answer", "The right answer", "It is revealed at the end."),
        Input::Setting.at("predict.because", "Because", ""),
    ];
    let help = [
        Input::ProseLines.at("hints", "Hints", "One to a line."),
        Input::Prose.at("summary", "What to remember", "Shown when all goals are met."),
    ];
    let is_shown = |name: &str| {
        lesson.get("controls").is_none_or(|own| names_of(Some(own)).iter().any(|own| own == name))
    };
    let shown = PageControl::ALL
        .iter()
        .filter(|control| is_shown(control.keyword()))
        .map(|control| control.label().to_string())
        .collect();
    let show = setting("controls").reform(|labels: Vec<String>| {
        Node::list(
            PageControl::ALL
                .iter()
                .filter(|control| labels.iter().any(|label| *label == control.label().to_string()))
                .map(|control| control.keyword()),
        )
    });
    let (title, label) = if view.lesson.is_some() {
        ("Edit the lesson", "Apply")
    } else {
        ("Make a lesson", "Make the lesson")
    };
    let dropping = view
        .lesson
        .as_ref()
        .map(|_| ("Make it an experiment again".into(), Command::Rewrite(Rewrite::DropLesson)));
    let submits: Vec<_> = dropping
        .into_iter()
        .chain([(label.into(), Command::Rewrite(finished(lesson.clone())))])
        .collect();
    html! {
        <Frame {title} wide=true {submits}>
            { form(&page, &situation, &lesson, &[], &onchange) }
            <h3>{ "Goals" }</h3>
            { goals(&page, lesson.get("goal").map_or(&[], Node::items), &offers, setting("goal").reform(Node::list)) }
            <h3>{ "Controls to show" }</h3>
            <div class="worded">
                { ticks("Controls to show", &PageControl::ALL.map(|control| control.label().to_string()), shown, show) }
            </div>
            <h3>{ "Prediction" }</h3>
            { form(&page, &prediction, &lesson, &[], &onchange) }
            <h3>{ "Help" }</h3>
            { form(&page, &help, &lesson, &[], &onchange) }
        </Frame>
    }
}
