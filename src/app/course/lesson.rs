//! A lesson at the side of the flow: the prediction, the goals one by one, hints, and what to remember.

use std::rc::Rc;

use stagelab::lab::view::LessonView;
use stagelab::lab::{Command, GoalStatus as Goal};
use stagelab::scenario::{PageControl, Prediction};
use yew::prelude::*;

use super::progress::{Record, Standing, own_name};
use crate::lessons::LessonEntry;
use crate::page::{Page, use_page, use_view, use_view_setting};
use crate::state::{Dialog, PageAction, Tab, ViewSetting};
use crate::widgets::{Icon, markdown, reveal};

/// Who is looking at it. Only a learner's progress is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Learner(Option<LessonEntry>),
    Author,
    /// Of a page that embeds it.
    Reader,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lesson: Rc<LessonView>,
    pub seat: Seat,
}

#[component]
pub fn LessonPanel(Props { lesson, seat }: &Props) -> Html {
    let (page, view, node) = (use_page(), use_view(), use_node_ref());
    let (has_acted, is_solved) = (view.length > lesson.start, lesson.is_solved());
    let (entry, name) = match *seat {
        Seat::Learner(entry) => {
            (entry, Some(entry.map_or_else(|| own_name(&view.title), |own| own.name.into())))
        }
        Seat::Author | Seat::Reader => (None, None),
    };
    let (guess, set_guess) = use_view_setting::<String>(ViewSetting::Prediction);
    let guess = guess.filter(|guess| {
        lesson.prediction.as_ref().is_some_and(|asked| asked.choices.contains(guess))
    });
    let (hints, set_hints) = use_view_setting::<usize>(ViewSetting::HintsShown);
    let hints = hints.unwrap_or(0);
    let has_worked = use_mut_ref(|| false);
    // The course begins a finished lesson anew, and goes on with any other.
    use_effect_with((page.clone(), is_solved), |(page, is_solved)| {
        page.dispatch(PageAction::Choose(
            ViewSetting::LessonFinished,
            is_solved.then(|| true.into()),
        ));
    });
    // A lesson that opens as solved, by a link or a reload, earns nothing.
    *has_worked.borrow_mut() |= !is_solved;
    let record = Record {
        standing: match is_solved && *has_worked.borrow() {
            true if view.shows_solution => Standing::Watched,
            true => Standing::Solved,
            false if has_acted || guess.is_some() => Standing::Begun,
            false => Standing::New,
        },
        prediction: lesson
            .prediction
            .as_ref()
            .zip(guess.as_ref())
            .map(|(own, guess)| own.answer == *guess),
    };
    use_effect_with((page.clone(), name, record), |(page, name, record)| {
        if name.as_ref().is_some_and(|name| *record != Record::default() && !record.keep(name)) {
            let notice = "The browser's storage is full or blocked, so your progress in the course is not kept.";
            page.dispatch(PageAction::Announce(Some(notice.into())));
        }
    });
    use_effect_with(
        (node.clone(), is_solved, hints, guess.is_some(), *seat),
        |(node, .., seat)| {
            // A button that has gone took the keyboard's focus with it.
            let is_lost =
                gloo::utils::document().active_element().is_none_or(|own| own.tag_name() == "BODY");
            if let Some(panel) =
                node.cast::<web_sys::HtmlElement>().filter(|_| is_lost && *seat != Seat::Reader)
            {
                drop(panel.focus());
            }
            reveal(node, ".hint:last-of-type");
            if *seat != Seat::Reader {
                reveal(node, ".outcome");
            }
        },
    );
    let starting_over = |shows_solution| page.sends(Command::StartOver { shows_solution });
    let choice = |choice: &String| {
        let chosen = choice.clone();
        html! {
            <button onclick={set_guess.reform(move |_| Some(chosen.clone()))}>{ choice }</button>
        }
    };
    let is_watching = view.shows_solution && view.now.step < view.length;
    let first_unmet = lesson.goals.iter().position(|goal| goal.unmet.is_some());
    let goal = |(at, goal): (usize, &Goal)| {
        let reason = goal.unmet.as_ref().filter(|_| first_unmet == Some(at) && !is_watching);
        html! {
            <li class={classes!(goal.unmet.is_none().then_some("met"), reason.map(|_| "present"))}>
                <span
                    class="tick"
                    role="img"
                    aria-label={if goal.unmet.is_none() { "Met" } else { "Not met" }}
                >
                    { Icon::Check.html() }
                </span>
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
    let more_hints = set_hints.reform(move |_| Some(hints + 1));
    let asking = lesson.prediction.as_ref().filter(|_| guess.is_none() && !has_acted);
    html! {
        <section
            ref={node}
            class={classes!("lesson", is_solved.then_some("solved"))}
            aria-label="Lesson"
            tabindex="-1"
        >
            if *seat == Seat::Author { { handing_out(&page) } }
            if let Some(prediction) = asking {
                <div class="predict" role="group" aria-label="Your prediction">
                    <p class="eyebrow">{ "First, predict" }</p>
                    <h2>{ &prediction.question }</h2>
                    <div class="buttons">{ for prediction.choices.iter().map(choice) }</div>
                </div>
            } else {
                if let Some(guess) = guess.as_ref().filter(|_| !is_solved) {
                    <p class="guess">
                        { "You predict " }
                        <strong>{ guess.trim_end_matches('.') }</strong>
                        { ". Now find out." }
                    </p>
                }
                <ol
                    class="goals"
                    aria-label="Goals"
                >
                    { for lesson.goals.iter().enumerate().map(goal) }
                </ol>
                if is_solved {
                    { outcome(&page, lesson, entry, guess.as_ref(), view.shows_solution) }
                } else {
                    { for lesson.buttons.iter().map(|(text, step)| html! { <button class="prepared" onclick={page.sends(Command::Act(step.clone()))}>{Icon::Run.html()}{text}</button> }) }
                    { for lesson.hints.iter().take(hints).map(|hint| html! { <blockquote class="hint">{markdown(hint)}</blockquote> }) }
                }
                <div class="buttons">
                    if !is_solved && !is_watching && hints < lesson.hints.len() {
                        <button onclick={more_hints}>{ "Hint" }</button>
                    }
                    if lesson.has_solution && !view.shows_solution {
                        <button onclick={starting_over(true)}>{ "Show me" }</button>
                    }
                    if has_acted || (view.can_undo && view.shows(PageControl::WhatIf)) {
                        <button onclick={starting_over(false)}>{ "Start over" }</button>
                    }
                </div>
            }
        </section>
    }
}

fn outcome(
    page: &Page,
    lesson: &LessonView,
    entry: Option<LessonEntry>,
    guess: Option<&String>,
    was_shown: bool,
) -> Html {
    let verdict = |Prediction { question, answer, because, .. }: &Prediction| {
        let remark = guess.map(|guess| {
            if guess == answer {
                "You were right.".into()
            } else {
                format!("You said “{}”.", guess.trim_end_matches('.'))
            }
        });
        html! {
            <div class="answer">
                <p>
                    { question }
                    { " " }
                    <strong>{ answer.trim_end_matches('.') }{ "." }</strong>
                    { " " }
                    { remark }
                </p>
                { markdown(because) }
            </div>
        }
    };
    html! {
        <div class="outcome" role="status">
            <h2>{ Icon::Check.html() }{ if was_shown { "That is one way" } else { "Solved" } }</h2>
            { lesson.prediction.as_ref().map(verdict) }
            { markdown(&lesson.summary) }
            if let Some(next) = entry.and_then(LessonEntry::next) {
                <button class="primary" onclick={page.on(move |page, _| page.take_lesson(next))}>
                    { "Next lesson" }
                </button>
            } else if entry.is_some() {
                <button
                    class="primary"
                    onclick={page.on(|page, _| page.dispatch(PageAction::Tab(Tab::Learn)))}
                >
                    { "Back to the course" }
                </button>
            }
        </div>
    }
}

/// The link is made once the author's own tries are taken out.
fn handing_out(page: &Page) -> Html {
    let share = page.on(|page, _| {
        let own = page.clone();
        page.engine.send(Command::StartOver { shows_solution: false }, move |_| {
            own.dispatch(PageAction::Open(Dialog::Share))
        });
    });
    html! {
        <div class="callout">
            <p>{ "This is how learners see your lesson." }</p>
            <div class="buttons">
                <button class="primary" onclick={share}>{ "Hand it out…" }</button>
                <button onclick={page.opens(Dialog::Lesson)}>{ "Edit the lesson…" }</button>
            </div>
        </div>
    }
}
