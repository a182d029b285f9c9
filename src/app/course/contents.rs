//! The Learn tab: the chapters with their lessons, the learner's progress, and the glossary.

use gloo::events::EventListener;
use stagelab::message;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::licenses::Licenses;
use super::progress::{self, LessonProgress, LessonStatus};
use crate::browser::{download, joined, text_of};
use crate::forms::FileButton;
use crate::lessons::LessonEntry;
use crate::page::{Page, Resource, use_page, use_view};
use crate::state::Dialog;
use crate::widgets::{Icon, terms};

/// A lesson of the course, with how far the learner has got in it.
struct ListedLesson {
    entry: LessonEntry,
    status: LessonStatus,
}

impl ListedLesson {
    fn all() -> Vec<ListedLesson> {
        let status_of = |entry: LessonEntry| LessonProgress::load(entry.name).status;
        let listed = |entry| ListedLesson { entry, status: status_of(entry) };
        LessonEntry::all().into_iter().map(listed).collect()
    }

    fn on_take(&self, page: &Page) -> Callback<MouseEvent> {
        let entry = self.entry;
        page.on(move |page, _| page.take_lesson(entry))
    }
}

#[component]
pub fn Contents() -> Html {
    let page = use_page();
    let view = use_view();
    let redraw = use_force_update();
    let is_asking_to_forget = use_state(|| false);

    // A lesson may be solved in another tab.
    let on_storage = redraw.clone();
    use_effect_with((), move |()| {
        let window = gloo::utils::window();
        let listener = EventListener::new(&window, "storage", move |_| on_storage.force_update());
        move || drop(listener)
    });

    let onimport = page.on(move |page, files: Vec<File>| {
        let page = page.clone();
        let redraw = redraw.clone();
        spawn_local(async move {
            import_progress(&page, files).await;
            redraw.force_update();
        });
    });
    let set_asking = is_asking_to_forget.setter();
    let ask_to_forget = Callback::from(move |is_asking| set_asking.set(is_asking));
    let lessons = ListedLesson::all();
    let chapters = lessons.chunk_by(|left, right| left.entry.chapter == right.entry.chapter);
    let term = |(term, meaning)| html! { <div><dt>{ term }</dt><dd>{ meaning }</dd></div> };
    html! {
        <div class="panel course">
            { header(&page, &lessons, onimport, ask_to_forget.reform(|_| true)) }
            if *is_asking_to_forget { { forget_question(ask_to_forget.reform(|()| false)) } }
            <div class="chapters">
                { for chapters.map(|lessons| chapter(&page, lessons)) }
                { for_trainers(&page, view.lesson.is_some()) }
            </div>
            <section class="sheet">
                <h2>{ message!(CourseGlossary) }</h2>
                <dl class="glossary">{ for terms().map(term) }</dl>
            </section>
            <div class="legal"><span>{ message!(CourseNotAffiliated) }</span><Licenses /></div>
        </div>
    }
}

async fn import_progress(page: &Page, files: Vec<File>) {
    for file in files {
        let text = text_of(file.clone().into()).await;
        if let Err(problem) = text.and_then(|text| progress::import(&text)) {
            page.cannot_open(Resource::File(&file.name()), problem);
        }
    }
}

fn header(
    page: &Page,
    lessons: &[ListedLesson],
    onimport: Callback<Vec<File>>,
    onforget: Callback<MouseEvent>,
) -> Html {
    let total = lessons.len();
    let solved = lessons.iter().filter(|lesson| lesson.status == LessonStatus::Solved).count();
    let has_begun = lessons.iter().any(|lesson| lesson.status != LessonStatus::New);
    let next = lessons.iter().find(|lesson| lesson.status < LessonStatus::Watched);
    let next_button = next.map(|lesson| {
        let label = match has_begun {
            true => message!(CourseContinue { lesson: lesson.entry.number }),
            false => message!(CourseStart),
        };
        html! { <button class="primary" onclick={lesson.on_take(page)}>{ label }</button> }
    });
    let export = |_| {
        let name = message!(CourseProgressFileName).to_string();
        download(&name, "csv", joined(&progress::export(), &[]));
    };
    html! {
        <header>
            <div>
                <h1>{ message!(CourseTitle) }</h1>
                <p class="muted">{ message!(CourseIntroduction { lessons: total }) }</p>
            </div>
            { next_button }
            <div class="buttons standing">
                <progress
                    aria-label={message!(CourseProgressLabel)}
                    value={solved.to_string()}
                    max={total.to_string()}
                />
                <span>{ message!(CourseSolvedCount { solved, total }) }</span>
                <button onclick={export}>{ message!(CourseExportProgress) }</button>
                <FileButton label={message!(CourseImportProgress)} onpick={onimport} />
                if has_begun { <button onclick={onforget}>{ message!(CourseForget) }</button> }
            </div>
        </header>
    }
}

fn forget_question(onclose: Callback<()>) -> Html {
    let forget = onclose.reform(|_| progress::forget());
    let keep = onclose.reform(|_| ());
    html! {
        <div class="callout" role="alert">
            <p>{ message!(CourseForgetWarning) }</p>
            <div class="buttons">
                <button onclick={forget}>{ message!(CourseForgetConfirm) }</button>
                <button class="primary" onclick={keep}>{ message!(CourseForgetCancel) }</button>
            </div>
        </div>
    }
}

fn chapter(page: &Page, lessons: &[ListedLesson]) -> Html {
    html! {
        <section class="sheet">
            <h2>{ lessons[0].entry.chapter }</h2>
            <ol>{ for lessons.iter().map(|lesson| lesson_item(page, lesson)) }</ol>
        </section>
    }
}

fn lesson_item(page: &Page, lesson: &ListedLesson) -> Html {
    let ListedLesson { entry, status } = *lesson;
    let badge = match status {
        LessonStatus::New => None,
        LessonStatus::Begun => Some(("running", message!(CourseLessonBegun))),
        LessonStatus::Watched => Some(("amber", message!(CourseLessonWatched))),
        LessonStatus::Solved => Some(("green", message!(CourseLessonSolved))),
    };
    let tone = badge.as_ref().map(|(tone, _)| *tone);
    let mark =
        if status == LessonStatus::Solved { Icon::Check.html() } else { entry.number.into() };
    html! {
        <li>
            <button onclick={lesson.on_take(page)}>
                <span class={classes!("number", tone)}>{ mark }</span>
                <span><strong>{ entry.title }</strong><small>{ entry.topic }</small></span>
                if let Some((_, word)) = badge {
                    <span class={classes!("badge", tone)}>{ word }</span>
                }
            </button>
        </li>
    }
}

fn for_trainers(page: &Page, is_lesson_open: bool) -> Html {
    let button = |label, dialog| html! { <button onclick={page.opens(dialog)}>{ label }</button> };
    let write_lesson = match is_lesson_open {
        true => message!(CourseAdaptLesson),
        false => message!(CourseMakeLesson),
    };
    html! {
        <section class="sheet teaching">
            <h2>{ message!(CourseTeachTitle) }</h2>
            <p class="muted">{ message!(CourseTeachIntroduction) }</p>
            <div class="buttons">
                { button(message!(CourseOpenExperiment), Dialog::Library) }
                { button(write_lesson, Dialog::Lesson) }
                { button(message!(CourseRules), Dialog::Rulebook(None)) }
            </div>
        </section>
    }
}
