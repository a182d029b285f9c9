//! The side of the page: what the scenario is about, and the present step told beat by beat.

use stagelab::lab::view::{BeatView, Story, View};
use stagelab::lab::{Command, Moment, Rewrite};
use stagelab::scenario::{Outcome, PageControl};
use yew::prelude::*;

use crate::course::{Entry, LessonPanel, Seat};
use crate::dialogs::{Dialog, rules_link, rules_of_step};
use crate::keeping::FileRequests;
use crate::page::{Page, use_page, use_view};
use crate::state::{Action, State, Tab};
use crate::widgets::{Grid, NoticeBox, markdown, with_code};
use crate::workbench::Inspector;

const SHOWN_BEATS: usize = 10;
const SHOWN_NOTES: usize = 25;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: State,
}

#[component]
pub fn Sidebar(Props { state }: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let next = view.steps.iter().find(|step| step.index == view.now.step && view.now.beat == 0);
    let (entry, inspection) = (state.entry, &state.inspection);
    let place = entry.map_or("Lesson".into(), |own| {
        format!("{} · {} of {}", own.chapter, own.number, Entry::all().len())
    });
    let lesson = view.lesson.clone().filter(|_| !state.is_opening());
    // A lesson opens on its situation, and not on the last step that led to it.
    let is_told = inspection.is_none()
        && view.lesson.as_ref().is_none_or(|own| view.now != Moment::after(own.start));
    html! {
        <aside aria-label="Story">
            if view.lesson.is_some() { <p class="eyebrow place">{ place }</p> }
            <h1>{ if view.title.is_empty() { "Stagelab" } else { &view.title } }</h1>
            if inspection.is_none() || view.lesson.is_some() { { markdown(&view.about) } }
            if let Some(lesson) = lesson {
                <LessonPanel
                    key={format!("{} {}", state.openings, view.title)}
                    {lesson}
                    seat={if state.is_author { Seat::Author } else { Seat::Learner(entry) }}
                />
            }
            if let Some(inspection) = inspection.clone() {
                <Inspector {inspection} />
            }
            <FileRequests />
            if let Some(own) = view.story.as_ref().filter(|_| is_told) {
                { story(&page, &view, own) }
            }
            if let Some(next) = next {
                <p class="next"><span class="eyebrow">{ "Next" }</span>{ &next.title }</p>
            } else if view.serial > 0 && view.now.step == view.length && view.lesson.is_none() {
                <p class="next">
                    <span class="eyebrow">{ "Your turn" }</span>
                    { "Act on any object, and it joins the scenario. Click a row or a total to ask why." }
                </p>
            }
            <small
                class="legal"
            >
                if view.lesson.is_none() {
                    <button
                        class="link"
                        onclick={page.on(|page, _| page.dispatch(Action::Tab(Tab::Learn)))}
                    >
                        { "New to BW? Take the course" }
                    </button>
                }
                { "Stagelab is not affiliated with SAP." }
            </small>
        </aside>
    }
}

fn story(page: &Page, view: &View, story: &Story) -> Html {
    let (length, first) = (view.length, view.lesson.as_ref().map_or(0, |lesson| lesson.start));
    let (step, last) = (&story.step, story.beats.last().map_or(0, |beat| beat.number));
    let rewrite = |label: &str, rewrite: Rewrite| {
        html! {
            <button class="link" onclick={page.commanding(Command::Rewrite(rewrite))}>
                { label }
            </button>
        }
    };
    let beat = |beat: &BeatView| {
        html! {
            <li class={classes!((beat.number == last).then_some("now"))}>
                <button
                    class="phase"
                    title="Stop on this beat"
                    onclick={page.commanding(Command::Seek(Moment { step: step.index, beat: beat.number }))}
                >
                    { format!("{:?}", beat.phase) }
                </button>
                <p>{ &beat.sentence }</p>
                { for beat.notes.iter().take(SHOWN_NOTES).map(|note| html! { <p class="aside">{with_code(note)}</p> }) }
                if beat.notes.len() > SHOWN_NOTES {
                    <p class="aside">{ "The monitor has the rest." }</p>
                }
            </li>
        }
    };
    html! {
        <section
            class={classes!("story", (step.failed || step.outcome == Some(Outcome::Red)).then_some("bad"))}
        >
            <p class="eyebrow">{ format!("Step {} of {length}", step.index + 1) }</p>
            <h2>{ &step.title }</h2>
            if !story.say.is_empty() && view.lesson.is_none() {
                <div class="callout">{ markdown(&story.say) }</div>
            }
            if let Some(notice) = story.widening.clone().filter(|_| view.shows(PageControl::Model)) {
                <NoticeBox {notice} />
            }
            if let Some(notice) = story.refusal.clone() {
                <NoticeBox {notice} />
            } else {
                <ol class="beats">
                    { for story.beats.iter().skip(story.beats.len().saturating_sub(SHOWN_BEATS)).map(beat) }
                </ol>
            }
            if let Some(table) = story.result.clone() {
                <div class="framed"><Grid {table} height=8 /></div>
            }
            { rules_of_step(story).map(|section| rules_link(page, section)) }
            if view.shows(PageControl::Model) && step.index >= first {
                <div class="buttons" role="group" aria-label="This step">
                    <button
                        class="link"
                        aria-label="Edit this step"
                        onclick={page.opening(Dialog::EditStep(step.index))}
                    >
                        { "Edit…" }
                    </button>
                    if step.index > first {
                        { rewrite("Move earlier", Rewrite::MoveStep { from: step.index, to: step.index - 1 }) }
                    }
                    if step.index + 1 < length {
                        { rewrite("Move later", Rewrite::MoveStep { from: step.index, to: step.index + 1 }) }
                    }
                    { rewrite("Take it out", Rewrite::RemoveStep(step.index)) }
                    <button class="link" onclick={page.opening(Dialog::Check)}>
                        { "Add a check…" }
                    </button>
                </div>
            }
        </section>
    }
}
