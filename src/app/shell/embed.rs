//! The flow and its controls, for a page of someone else's.

use std::rc::Rc;

use serde::Deserialize;
use stagelab::lab::view::View;
use stagelab::lab::{Command, Notice};

use yew::platform::spawn_local;
use yew::prelude::*;

use super::transport::{Transport, said};
use crate::course::{LessonPanel, Seat};
use crate::dialogs::Dialogs;
use crate::flow::Board;
use crate::keeping::{Saving, Whole, matches_media, parameter, unopened, use_link};
use crate::page::{Page, use_page, use_view};
use crate::snapshot::Snapshot;
use crate::state::{Action, State, Tab};
use crate::widgets::{NoticeBox, markdown};
use crate::workbench::Inspector;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EmbedOptions {
    src: Option<String>,
    text: Option<String>,
    step: Option<usize>,
    beat: Option<usize>,
    objects: Option<String>,
    autoplay: Option<bool>,
    theme: Option<String>,
    /// Whether it is all that its page has, and shows what the address names.
    #[serde(skip)]
    is_frame: bool,
}

impl EmbedOptions {
    pub fn of_address() -> Option<EmbedOptions> {
        parameter("embed").map(|_| EmbedOptions {
            step: parameter("step").and_then(|step| step.trim().parse().ok()),
            beat: parameter("beat").and_then(|beat| beat.trim().parse().ok()),
            objects: parameter("objects"),
            autoplay: Some(parameter("autoplay").is_some()),
            theme: parameter("theme"),
            is_frame: true,
            ..EmbedOptions::default()
        })
    }

    async fn scenario(&self, page: &Page) -> Result<Whole, Notice> {
        let mut whole = match (&self.src, &self.text) {
            (Some(address), _) => page
                .fetch_scenario(address)
                .await
                .map_err(|problem| unopened(&format!("The scenario {address}"), problem))?,
            (None, Some(text)) => Whole::of_text(text, 0),
            _ => match if self.is_frame { page.addressed().await } else { None } {
                Some(named) => named?,
                None => {
                    return Err(Notice::new(
                        "No scenario is given.",
                        "Name its file, or write it inline.",
                    ));
                }
            },
        };
        whole.go_to(self.step);
        whole.experiment.beat = self.beat.or(whole.experiment.beat);
        Ok(whole)
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: State,
    pub options: EmbedOptions,
}

#[component]
pub fn Embed(Props { state, options }: &Props) -> Html {
    let (page, notice) = (use_page(), use_state(|| None));
    let (own, setter) = (page.clone(), notice.setter());
    use_effect_with(options.clone(), move |options| {
        let options = options.clone();
        spawn_local(async move {
            let whole = match options.scenario(&own).await {
                Ok(whole) => whole,
                Err(notice) => return setter.set(Some(notice)),
            };
            let mut snapshot = Snapshot::of(whole);
            snapshot.place.tab = Tab::Flow;
            let open = Command::open_experiment(snapshot.to_whole().experiment);
            own.engine.set_files(&snapshot.work.files, &snapshot.work.wanted);
            own.dispatch(Action::Opening(snapshot, Saving::default()));
            let page = own.clone();
            own.engine.open(open, move |answer| {
                if let Err(notice) = answer {
                    return setter.set(Some(notice));
                }
                page.dispatch(Action::Opened { has_faults: false });
                if options.autoplay == Some(true)
                    && !matches_media("(prefers-reduced-motion: reduce)")
                {
                    page.command(Command::Play);
                }
            });
        });
    });
    let link = use_link(state);
    let names = options.objects.iter().flat_map(|names| names.split([',', ' ']));
    let names: Vec<String> = names.filter(|name| !name.is_empty()).map(String::from).collect();
    let view = use_view();
    let view = use_memo(view, |view| (**view).clone().only(&names));

    let unknown = names.iter().find(|name| {
        (view.now.step == view.length || view.objects.is_empty()) && !view.has_card(name)
    });
    let notice = (*notice)
        .clone()
        .or(view.notice.clone())
        .or(state.crash.as_ref().map(|cause| Notice::new("The engine has stopped.", cause)));

    html! {
        <div
            class={classes!("embed", options.is_frame.then_some("frame"))}
            data-theme={options.theme.clone()}
            role={if options.is_frame { "main" } else { "group" }}
            aria-label={format!("Stagelab: {}", view.title)}
        >
            <div class="heading">
                <strong>{ &view.title }</strong>
                if let Some(address) = link.and_then(|link| link.address).filter(|_| !state.is_opening() && !page.engine.host.site().is_empty()) {
                    <a
                        href={address}
                        target="_blank"
                        rel="noreferrer noopener"
                        title="Stagelab is not affiliated with SAP."
                    >
                        { "Open in Stagelab" }
                    </a>
                }
            </div>
            if let Some(notice) = notice.clone() { <NoticeBox {notice} /> }
            if state.is_opening() {
                if notice.is_none() {
                    <p class="starting" role="status">{ "Starting the engine…" }</p>
                }
            } else {
                if let Some(name) = unknown {
                    <NoticeBox
                        notice={Notice::new(format!("The scenario has no object {name}."), "Correct `objects`.")}
                    />
                }
                if let Some(lesson) = view.lesson.clone() {
                    <div class="task">
                        { markdown(&view.about) }
                        <LessonPanel {lesson} seat={Seat::Reader} />
                    </div>
                }
                <Transport says=false />
                <ContextProvider<Rc<View>> context={view.clone()}>
                    <Board fit={(60, 100)} follows=false />
                </ContextProvider<Rc<View>>>
                if let Some(inspection) = state.inspection.clone() { <Inspector {inspection} /> }
                { said(&view) }
                <Dialogs state={state.clone()} />
            }
        </div>
    }
}
