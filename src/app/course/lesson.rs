//! A lesson at the side of the flow.
//!
//! The learner first predicts what will happen, then works towards the goals, with hints on
//! request. Once all goals are met, the panel gives the answer and what to remember.

use std::rc::Rc;

use stagelab::lab::view::{LessonView, View};
use stagelab::lab::{Command, GoalStatus};
use stagelab::message;
use stagelab::model::Node;
use stagelab::scenario::{PageControl, Prediction};
use yew::prelude::*;

use super::progress::{LessonProgress, LessonStatus, name_from_title};
use crate::lessons::LessonEntry;
use crate::page::{Page, use_page, use_view, use_view_setting};
use crate::state::{Dialog, PageAction, Tab, ViewSetting};
use crate::widgets::{Icon, SLOT, fill_slot, markdown, reveal};

/// Who is looking at the lesson. Only a learner's progress is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    /// With the lesson's place in the course, if it has one.
    Learner(Option<LessonEntry>),
    Author,
    /// The reader of a page that embeds the lesson.
    Reader,
}

#[derive(PartialEq, Properties)]
pub struct LessonPanelProps {
    pub lesson: Rc<LessonView>,
    pub seat: Seat,
}

#[component]
pub fn LessonPanel(LessonPanelProps { lesson, seat }: &LessonPanelProps) -> Html {
    let page = use_page();
    let view = use_view();
    let panel = use_node_ref();
    let (guess, set_guess) = use_view_setting::<String>(ViewSetting::Prediction);
    let (hints_shown, set_hints_shown) = use_view_setting::<usize>(ViewSetting::HintsShown);

    // The author may have changed the choices since the guess was made.
    let prediction = lesson.prediction.as_ref();
    let guess = guess.filter(|guess| prediction.is_some_and(|asked| asked.choices.contains(guess)));
    let hints_shown = hints_shown.unwrap_or(0);
    let has_acted = view.length > lesson.start;
    let is_solved = lesson.is_solved();
    let is_watching = view.shows_solution && view.now.step < view.length;
    use_progress(lesson, &view, *seat, guess.as_deref());

    // An embedded lesson must neither take the focus nor scroll its page to the outcome.
    let is_embedded = *seat == Seat::Reader;
    use_effect_with(
        (panel.clone(), is_solved, hints_shown, guess.is_some(), *seat),
        move |state| {
            let (panel, ..) = state;
            if !is_embedded {
                catch_lost_focus(panel);
            }
            reveal(panel, ".hint:last-of-type");
            if !is_embedded {
                reveal(panel, ".outcome");
            }
        },
    );

    let start_over = |shows_solution| page.sends(Command::StartOver { shows_solution });
    let next_hint = set_hints_shown.reform(move |_| Some(hints_shown + 1));
    let open_question = prediction.filter(|_| guess.is_none() && !has_acted);
    let class = classes!("lesson", is_solved.then_some("solved"));
    html! {
        <section ref={panel} {class} aria-label={message!(LessonPanelLabel)} tabindex="-1">
            if *seat == Seat::Author { { author_note(&page) } }
            if let Some(prediction) = open_question {
                { prediction_question(prediction, &set_guess) }
            } else {
                { guess.as_deref().filter(|_| !is_solved).map(guess_reminder) }
                { goal_list(&lesson.goals, is_watching) }
                if is_solved {
                    { outcome(&page, lesson, *seat, guess.as_deref(), view.shows_solution) }
                } else {
                    { help(&page, lesson, hints_shown) }
                }
                <div class="buttons">
                    if !is_solved && !is_watching && hints_shown < lesson.hints.len() {
                        <button onclick={next_hint}>{ message!(LessonPanelHint) }</button>
                    }
                    if lesson.has_solution && !view.shows_solution {
                        <button onclick={start_over(true)}>{ message!(LessonPanelShowMe) }</button>
                    }
                    if has_acted || (view.can_undo && view.shows(PageControl::WhatIf)) {
                        <button onclick={start_over(false)}>
                            { message!(LessonPanelRestart) }
                        </button>
                    }
                </div>
            }
        </section>
    }
}

/// Stores how far a learner has got.
#[hook]
fn use_progress(lesson: &LessonView, view: &View, seat: Seat, guess: Option<&str>) {
    let page = use_page();
    let is_solved = lesson.is_solved();

    // The course begins a finished lesson anew, and resumes any other.
    use_effect_with((page.clone(), is_solved), |(page, is_solved)| {
        page.dispatch(PageAction::Choose(
            ViewSetting::LessonFinished,
            is_solved.then(|| true.into()),
        ));
    });

    // A lesson that opens as solved, by a link or a reload, earns nothing.
    let was_unsolved = use_mut_ref(|| false);
    *was_unsolved.borrow_mut() |= !is_solved;
    let status = match is_solved && *was_unsolved.borrow() {
        true if view.shows_solution => LessonStatus::Watched,
        true => LessonStatus::Solved,
        false if view.length > lesson.start || guess.is_some() => LessonStatus::Begun,
        false => LessonStatus::New,
    };
    let answer = lesson.prediction.as_ref().map(|prediction| &prediction.answer);
    let predicted_rightly = answer.zip(guess).map(|(answer, guess)| answer == guess);
    let progress = LessonProgress { status, predicted_rightly };

    let name = match seat {
        Seat::Learner(Some(entry)) => Some(entry.name.to_owned()),
        Seat::Learner(None) => Some(name_from_title(&view.title)),
        Seat::Author | Seat::Reader => None,
    };
    use_effect_with((page, name, progress), |(page, name, progress)| {
        if name.as_ref().is_some_and(|name| !progress.save(name)) {
            page.dispatch(PageAction::Announce(Some(message!(ProgressNotStored))));
        }
    });
}

/// A button that disappears takes the keyboard's focus with it. The panel then takes the focus.
fn catch_lost_focus(panel: &NodeRef) {
    let focused = gloo::utils::document().active_element();
    if focused.is_none_or(|element| element.tag_name() == "BODY")
        && let Some(panel) = panel.cast::<web_sys::HtmlElement>()
    {
        _ = panel.focus();
    }
}

fn prediction_question(prediction: &Prediction, onguess: &Callback<Option<String>>) -> Html {
    let button = |choice: &String| {
        let guess = choice.clone();
        html! { <button onclick={onguess.reform(move |_| Some(guess.clone()))}>{ choice }</button> }
    };
    html! {
        <div class="predict" role="group" aria-label={message!(LessonPanelPredictionLabel)}>
            <p class="eyebrow">{ message!(LessonPanelPredictFirst) }</p>
            <h2>{ &prediction.question }</h2>
            <div class="buttons">{ for prediction.choices.iter().map(button) }</div>
        </div>
    }
}

fn guess_reminder(guess: &str) -> Html {
    let guess = html! { <strong>{ guess.trim_end_matches('.') }</strong> };
    html! { <p class="guess">{ fill_slot(message!(LessonPanelGuess { guess: SLOT }), guess) }</p> }
}

/// The first goal that is not met says why, except while the solution plays.
fn goal_list(goals: &[GoalStatus], is_watching: bool) -> Html {
    let present = goals.iter().position(|goal| goal.unmet.is_some()).filter(|_| !is_watching);
    let item = |(index, goal): (usize, &GoalStatus)| {
        let is_met = goal.unmet.is_none();
        let reason = goal.unmet.as_ref().filter(|_| present == Some(index));
        let state = if is_met { message!(LessonPanelMet) } else { message!(LessonPanelNotMet) };
        html! {
            <li class={classes!(is_met.then_some("met"), reason.map(|_| "present"))}>
                <span class="tick" role="img" aria-label={state}>{ Icon::Check.html() }</span>
                <div>
                    <p>{ &goal.text }</p>
                    if let Some(reason) = reason {
                        <p class="reason" role="status">{ reason }</p>
                        { markdown(&goal.why) }
                    }
                </div>
            </li>
        }
    };
    html! {
        <ol class="goals" aria-label={message!(LessonPanelGoals)}>
            { for goals.iter().enumerate().map(item) }
        </ol>
    }
}

/// The buttons that the author has prepared, and the hints that the learner has asked for.
fn help(page: &Page, lesson: &LessonView, hints_shown: usize) -> Html {
    let button = |(text, step): &(String, Node)| {
        let onclick = page.sends(Command::Act(step.clone()));
        html! { <button class="prepared" {onclick}>{ Icon::Run.html() }{ text }</button> }
    };
    let hint = |hint: &String| html! { <blockquote class="hint">{ markdown(hint) }</blockquote> };
    html! {
        <>
            { for lesson.buttons.iter().map(button) }
            { for lesson.hints.iter().take(hints_shown).map(hint) }
        </>
    }
}

fn outcome(
    page: &Page,
    lesson: &LessonView,
    seat: Seat,
    guess: Option<&str>,
    was_watched: bool,
) -> Html {
    let heading = match was_watched {
        true => message!(LessonPanelWatched),
        false => message!(LessonPanelSolved),
    };
    html! {
        <div class="outcome" role="status">
            <h2>{ Icon::Check.html() }{ heading }</h2>
            { lesson.prediction.as_ref().map(|prediction| prediction_answer(prediction, guess)) }
            { markdown(&lesson.summary) }
            if let Seat::Learner(Some(entry)) = seat { { continue_button(page, entry) } }
        </div>
    }
}

fn prediction_answer(prediction: &Prediction, guess: Option<&str>) -> Html {
    let Prediction { question, answer, because, .. } = prediction;
    let verdict = guess.map(|guess| match guess == answer {
        true => message!(LessonPanelGuessWasRight),
        false => message!(LessonPanelGuessWasWrong { guess: guess.trim_end_matches('.') }),
    });
    let answer = format!("{}.", answer.trim_end_matches('.'));
    html! {
        <div class="answer">
            <p>{ question }{ " " }<strong>{ answer }</strong>{ " " }{ verdict }</p>
            { markdown(because) }
        </div>
    }
}

fn continue_button(page: &Page, finished: LessonEntry) -> Html {
    let next = finished.next();
    let label = match next {
        Some(_) => message!(LessonPanelNextLesson),
        None => message!(LessonPanelBackToCourse),
    };
    let onclick = page.on(move |page, _| match next {
        Some(next) => page.take_lesson(next),
        None => page.dispatch(PageAction::Tab(Tab::Learn)),
    });
    html! { <button class="primary" {onclick}>{ label }</button> }
}

fn author_note(page: &Page) -> Html {
    // The link must not hold the steps with which the author has tried the lesson out.
    let hand_out = page.on(|page, _| {
        let sharer = page.clone();
        let start_over = Command::StartOver { shows_solution: false };
        page.engine.send(start_over, move |_| sharer.dispatch(PageAction::Open(Dialog::Share)));
    });
    let edit = page.opens(Dialog::Lesson);
    html! {
        <div class="callout">
            <p>{ message!(LessonPanelAuthorNote) }</p>
            <div class="buttons">
                <button class="primary" onclick={hand_out}>{ message!(LessonPanelHandOut) }</button>
                <button onclick={edit}>{ message!(LessonPanelEdit) }</button>
            </div>
        </div>
    }
}
