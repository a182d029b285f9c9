//! The Learn tab: the chapters with their lessons, the learner's progress, and the glossary.

use gloo::events::EventListener;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::progress::{self, Record, Standing};
use crate::browser::{download, joined, text_of};
use crate::forms::FileButton;
use crate::lessons::LessonEntry;
use crate::page::{Resource, use_page, use_view};
use crate::state::Dialog;
use crate::widgets::{Icon, terms};

#[component]
pub fn Contents() -> Html {
    let (page, view, refresh, is_asking) =
        (use_page(), use_view(), use_force_update(), use_state(|| false));
    let on_storage = refresh.clone();
    use_effect_with((), move |()| {
        // A lesson may be solved in another tab.
        let listener = EventListener::new(&gloo::utils::window(), "storage", move |_| {
            on_storage.force_update()
        });
        move || drop(listener)
    });
    let lessons: Vec<_> = LessonEntry::all()
        .into_iter()
        .map(|entry| (entry, Record::of(entry.name).standing))
        .collect();
    let solved = lessons.iter().filter(|own| own.1 == Standing::Solved).count();
    let is_untouched = lessons.iter().all(|own| own.1 == Standing::New);
    let taking = |entry: LessonEntry| page.on(move |page, _| page.take_lesson(entry));
    let lesson = |&(entry, standing): &(LessonEntry, Standing)| {
        let (class, word) = match standing {
            Standing::New => ("", ""),
            Standing::Begun => ("running", "begun"),
            Standing::Watched => ("amber", "watched"),
            Standing::Solved => ("green", "solved"),
        };
        html! {
            <li>
                <button onclick={taking(entry)}>
                    <span class={classes!("number", class)}>
                        if standing == Standing::Solved {
                            { Icon::Check.html() }
                        } else {
                            { entry.number }
                        }
                    </span>
                    <span><strong>{ entry.title }</strong><small>{ entry.topic }</small></span>
                    if !word.is_empty() { <span class={classes!("badge", class)}>{ word }</span> }
                </button>
            </li>
        }
    };
    let chapter = |lessons: &[(LessonEntry, Standing)]| {
        html! {
            <section class="sheet">
                <h2>{ lessons[0].0.chapter }</h2>
                <ol>{ for lessons.iter().map(lesson) }</ol>
            </section>
        }
    };
    let onpick = page.on(move |page, files: Vec<web_sys::File>| {
        let (page, refresh) = (page.clone(), refresh.clone());
        spawn_local(async move {
            for file in files {
                if let Err(problem) =
                    text_of(file.clone().into()).await.and_then(|text| progress::import(&text))
                {
                    page.cannot_open(Resource::File(&file.name()), problem);
                }
            }
            refresh.force_update();
        });
    });
    let asking = |is_on: bool| {
        let setter = is_asking.setter();
        Callback::from(move |_: MouseEvent| setter.set(is_on))
    };
    let forget = asking(false).reform(|event| {
        progress::forget();
        event
    });
    html! {
        <div class="panel course">
            <header>
                <div>
                    <h1>{ "Learn how BW stages data" }</h1>
                    <p class="muted">
                        { format!("{} short lessons. Predict what will happen, try it yourself, and see why.", lessons.len()) }
                    </p>
                </div>
                if let Some((entry, _)) = lessons.iter().find(|own| own.1 < Standing::Watched) {
                    <button class="primary" onclick={taking(*entry)}>
                        { if is_untouched { "Start the first lesson".into() } else { format!("Go on with lesson {}", entry.number) } }
                    </button>
                }
                <div
                    class="buttons standing"
                >
                    <progress
                        aria-label="Lessons solved"
                        value={solved.to_string()}
                        max={lessons.len().to_string()}
                    />
                    <span>{ format!("{solved} of {} solved", lessons.len()) }</span>
                    <button
                        onclick={|_| download("stagelab progress", "csv", joined(&progress::export(), &[]))}
                    >
                        { "Export progress" }
                    </button>
                    <FileButton label="Import" {onpick} />
                    if !is_untouched { <button onclick={asking(true)}>{ "Forget…" }</button> }
                </div>
            </header>
            if *is_asking {
                <div class="callout" role="alert">
                    <p>
                        { "This erases your progress in all lessons. Export it first if you may want it back." }
                    </p>
                    <div class="buttons">
                        <button onclick={forget}>{ "Forget it for good" }</button>
                        <button class="primary" onclick={asking(false)}>{ "Keep it" }</button>
                    </div>
                </div>
            }
            <div
                class="chapters"
            >
                { for lessons.chunk_by(|left, right| left.0.chapter == right.0.chapter).map(chapter) }
                <section class="sheet teaching">
                    <h2>{ "Teach with it" }</h2>
                    <p class="muted">
                        { "Take some steps in an experiment, turn them into a lesson, and hand it out as a link. Present shows any scenario in large type, for a clicker." }
                    </p>
                    <div class="buttons">
                        <button onclick={page.opens(Dialog::Library)}>
                            { "Open an experiment…" }
                        </button>
                        <button onclick={page.opens(Dialog::Lesson)}>
                            { if view.lesson.is_some() { "Adapt the open lesson…" } else { "Make a lesson…" } }
                        </button>
                        <button onclick={page.opens(Dialog::Rulebook(None))}>
                            { "The engine's rules" }
                        </button>
                    </div>
                </section>
            </div>
            <section class="sheet">
                <h2>{ "Glossary" }</h2>
                <dl class="glossary">
                    { for terms().map(|(term, meaning)| html! { <div><dt>{term}</dt><dd>{meaning}</dd></div> }) }
                </dl>
            </section>
            <small class="legal">{ "Stagelab is not affiliated with SAP." }</small>
        </div>
    }
}
