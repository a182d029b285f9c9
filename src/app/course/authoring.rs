//! The form that turns an experiment into a lesson, or changes a lesson.
//!
//! The author takes the steps first, and then says where the learner takes over. The steps before
//! that point are the lesson's situation, and those after it are its solution. Goals are offered
//! from the tables as the solution leaves them.

use stagelab::lab::questions::{GetLessonForm, LessonFormContents};
use stagelab::lab::view::{StepView, View};
use stagelab::lab::{Command, Moment, Rewrite};
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use crate::browser::clear_address;
use crate::dialogs::Frame;
use crate::forms::{Control, Input, form, labelled_ticks, names_of, one_of, select};
use crate::page::{Page, use_answer, use_page, use_view};
use crate::widgets::Icon;

/// The number of steps before the learner takes over. Only the form has this key, and it is absent
/// while an existing lesson keeps its solution.
const TAKEOVER: &str = "takeover";
const CONTROLS: &str = "controls";
const GOALS: &str = "goal";
const HINTS: &[&str] = &["hints"];
const QUESTION: &[&str] = &["predict", "question"];
const CHOICES: &[&str] = &["predict", "choices"];
const ANSWER: &[&str] = &["predict", "answer"];

#[component]
pub fn LessonForm() -> Html {
    let page = use_page();
    let view = use_view();
    let draft = use_state(|| None::<Node>);

    // Goals come from the present tables, so an untouched lesson first runs its solution.
    let is_untouched = view.lesson.as_ref().is_some_and(|lesson| lesson.start == view.length);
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

    let lesson = (*draft).clone().unwrap_or_else(|| with_defaults(stored, &view));
    let onchange = Callback::from(move |lesson| draft.set(Some(lesson)));
    let on_key = |key: &'static str| {
        let lesson = lesson.clone();
        onchange.reform(move |value: Node| {
            let mut lesson = lesson.clone();
            lesson.set(&[key], value);
            lesson
        })
    };
    let part = |controls: &[Control]| form(&page, controls, &lesson, &[], &onchange);
    let goals = lesson.get(GOALS).map_or(&[][..], Node::items);
    let ongoals = on_key(GOALS).reform(Node::list);

    let apply = Command::Rewrite(as_rewrite(lesson.clone()));
    let mut title = message!(LessonFormNewTitle);
    let mut submits = Vec::new();
    if view.lesson.is_some() {
        title = message!(LessonFormEditTitle);
        submits.push((message!(LessonFormDrop).to_string(), Command::Rewrite(Rewrite::DropLesson)));
        submits.push((message!(LessonFormEditSubmit).to_string(), apply));
    } else {
        submits.push((message!(LessonFormNewSubmit).to_string(), apply));
    }
    html! {
        <Frame {title} wide=true {submits}>
            { part(&situation_controls(&lesson, &view)) }
            <h3>{ message!(LessonFormGoals) }</h3>
            { goal_list(&page, goals, &ongoals) }
            { goal_offers(goals, &offers, &ongoals) }
            <h3>{ message!(LessonFormControls) }</h3>
            <div class="worded">{ control_ticks(&lesson, &on_key(CONTROLS)) }</div>
            <h3>{ message!(LessonFormPrediction) }</h3>
            { part(&prediction_controls(&lesson)) }
            <h3>{ message!(LessonFormHelp) }</h3>
            { part(&help_controls()) }
        </Frame>
    }
}

fn text_at<'a>(node: &'a Node, key: &str) -> &'a str {
    node.get(key).and_then(Node::scalar).unwrap_or_default()
}

/// The texts of a list, without the blank ones that a text area leaves.
fn filled_lines(lesson: &Node, path: &[&str]) -> Vec<String> {
    let mut lines = names_of(lesson.at(path));
    lines.retain(|line| !line.trim().is_empty());
    lines
}

/// The steps after which a learner can take over and still have something to do.
fn takeover_steps(view: &View) -> impl DoubleEndedIterator<Item = &StepView> {
    view.steps.iter().filter(|step| step.index + 1 < view.now.step)
}

/// A new lesson leaves the learner what follows the latest load, with the everyday controls.
fn with_defaults(mut lesson: Node, view: &View) -> Node {
    if view.lesson.is_some() {
        return lesson;
    }
    let latest_load = takeover_steps(view).rfind(|step| step.verb == Verb::Load);
    let takeover = latest_load.map_or(view.now.step.saturating_sub(1), |step| step.index + 1);
    lesson.set(&[TAKEOVER], takeover.into());

    // The everyday controls are those listed before the clock.
    let mut controls: Vec<_> =
        PageControl::ALL.into_iter().take_while(|control| *control != PageControl::Clock).collect();
    if view.time.is_some() {
        controls.push(PageControl::Clock);
    }
    lesson.set(&[CONTROLS], control_list(controls));
    lesson
}

/// The edit that the form amounts to, without what was left blank.
fn as_rewrite(mut form: Node) -> Rewrite {
    for path in [HINTS, CHOICES] {
        let lines = filled_lines(&form, path);
        form.put(path, (!lines.is_empty()).then(|| Node::list(lines)));
    }
    // The right answer may have been chosen before its choice was reworded.
    let choices = names_of(form.at(CHOICES));
    if !names_of(form.at(ANSWER)).iter().all(|answer| choices.contains(answer)) {
        form.put(ANSWER, None);
    }
    if choices.is_empty() && form.at(QUESTION).is_none() {
        form.remove("predict");
    }
    let start = form.remove(TAKEOVER).and_then(|start| start.scalar()?.parse().ok());
    Rewrite::Lesson { form, start }
}

fn situation_controls(lesson: &Node, view: &View) -> [Control; 3] {
    let mut moments = Vec::new();
    if view.lesson.is_some() {
        moments.push((String::new(), message!(LessonFormTakeoverAsBefore)));
    }
    moments.push(("0".into(), message!(LessonFormTakeoverAtStart)));
    for StepView { index, title, .. } in takeover_steps(view) {
        let step = index + 1;
        moments.push((step.to_string(), message!(LessonFormTakeoverAfter { step, title })));
    }
    let solution = match lesson.get(TAKEOVER) {
        Some(_) => message!(LessonFormTakeoverHelp { step: view.now.step }),
        None => Message::default(),
    };
    [
        Input::Text.at("title", message!(LessonFormTitle), message!(LessonFormTitleHelp)),
        Input::Choice(moments).at(TAKEOVER, message!(LessonFormTakeover), solution),
        Input::Prose.at("about", message!(LessonFormAbout), message!(LessonFormAboutHelp)),
    ]
}

fn prediction_controls(lesson: &Node) -> [Control; 4] {
    let question_help = message!(LessonFormQuestionHelp);
    let choices_help = message!(LessonFormOneToALine);
    let answer = one_of(Message::default(), filled_lines(lesson, CHOICES));
    [
        Input::Setting.at("predict.question", message!(LessonFormQuestion), question_help),
        Input::ProseLines.at("predict.choices", message!(LessonFormChoices), choices_help),
        answer.at("predict.answer", message!(LessonFormAnswer), message!(LessonFormAnswerHelp)),
        Input::Setting.at("predict.because", message!(LessonFormBecause), Message::default()),
    ]
}

fn help_controls() -> [Control; 2] {
    [
        Input::ProseLines.at("hints", message!(LessonFormHints), message!(LessonFormOneToALine)),
        Input::Prose.at("summary", message!(LessonFormSummary), message!(LessonFormSummaryHelp)),
    ]
}

/// The value of a lesson's `controls`, in the order in which the page lists them.
fn control_list(shown: Vec<PageControl>) -> Node {
    let in_order = PageControl::ALL.into_iter().filter(|control| shown.contains(control));
    Node::list(in_order.map(PageControl::keyword))
}

fn control_ticks(lesson: &Node, onchange: &Callback<Node>) -> Html {
    // A lesson that names no controls shows them all.
    let shown = match lesson.get(CONTROLS) {
        None => PageControl::ALL.to_vec(),
        names => names_of(names).iter().filter_map(|name| PageControl::named(name)).collect(),
    };
    let label = |control: &PageControl| control.label();
    let onchange = onchange.reform(control_list);
    labelled_ticks(message!(LessonFormControls), &PageControl::ALL, label, shown, onchange)
}

fn goal_list(page: &Page, goals: &[Node], onchange: &Callback<Vec<Node>>) -> Html {
    let controls = [
        Input::Text.at("text", message!(LessonFormGoal), Message::default()),
        Input::Setting.at("why", message!(LessonFormGoalWhy), Message::default()),
        Input::Flag.at("once", message!(LessonFormGoalOnce), Message::default()),
    ];
    let item = |(index, goal): (usize, &Node)| {
        // Without a replacement, the goal is removed.
        let goals = goals.to_vec();
        let replace = onchange.reform(move |replacement: Option<Node>| {
            [&goals[..index], replacement.as_slice(), &goals[index + 1..]].concat()
        });
        let caption = message!(LessonFormGoalChecks { table: text_at(goal, "expect") });
        html! {
            <li>
                <div class="caption">
                    <span class="eyebrow">{ caption }</span>
                    { Icon::Cross.button(message!(LessonFormRemoveGoal), replace.reform(|_| None)) }
                </div>
                { form(page, &controls, goal, &[], &replace.reform(Some)) }
            </li>
        }
    };
    html! { <ol class="drafts">{ for goals.iter().enumerate().map(item) }</ol> }
}

/// A list box of the goals that the present tables meet. Choosing one adds it.
fn goal_offers(goals: &[Node], offers: &[Node], onchange: &Callback<Vec<Node>>) -> Html {
    let mut options = vec![(String::new(), message!(LessonFormAddGoalPrompt))];
    for (index, offer) in offers.iter().enumerate() {
        options.push((index.to_string(), Message::verbatim(text_at(offer, "text"))));
    }
    let present = goals.to_vec();
    let offers = offers.to_vec();
    let add = onchange.reform(move |chosen: String| {
        let offer = chosen.parse().ok().and_then(|index: usize| offers.get(index));
        present.iter().chain(offer).cloned().collect()
    });
    let list_box = select(message!(LessonFormAddGoal), &options, "", add);
    // The key makes a new box for each goal, which shows the prompt. Yew heeds keys only in a list.
    let keyed = vec![html! { <div key={goals.len()} class="line grow">{ list_box }</div> }];
    html! { <div class="line">{ keyed }</div> }
}
