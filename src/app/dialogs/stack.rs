//! Which dialogs there are, and the component that shows the open ones.

use stagelab::engine::RequestId;
use stagelab::lab::Notice;
use stagelab::lab::questions::PreviewDeletion;
use stagelab::lab::view::TableId;
use stagelab::scenario::{Verb, WantedFile};
use web_sys::Blob;
use yew::prelude::*;

use super::creation::Creation;
use super::deletion::Deletion;
use super::frame::{Depth, Frame};
use super::import::Import;
use super::rewrites::{Check, Heading, Remove, Rename};
use super::rulebook::Rulebook;
use super::settings::Settings;
use super::sheets::{DtpSheet, ModelSheet, ObjectSheet};
use super::step_editor::StepEditor;
use super::task_form::TaskForm;
use super::tasks::Task;
use crate::course::LessonForm;
use crate::keeping::{Embedding, Library, OtherFile, Share};
use crate::page::use_page;
use crate::panels::{RequestPanel, WholeTable};
use crate::state::{Action, State};
use crate::transformation::TransformationDialog;
use crate::widgets::{Busy, NoticeBox, affected_steps};

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Library,
    Share,
    Embed,
    Lesson,
    Heading,
    Check,
    /// The manual's rules, open at this section.
    Rulebook(Option<&'static str>),
    /// A data file that has no DataSource yet.
    Import(String),
    /// A file that was supplied for `path`, and is not the one that is wanted.
    OtherFile {
        path: String,
        wanted: WantedFile,
        file: Blob,
    },
    Model,
    Object(String),
    Dtp(String),
    /// Steps to choose from and fill in.
    Tasks(Vec<Task>),
    /// Of a field, object, DTP or provider, or of the system.
    Settings(Option<String>),
    Rules(String),
    Rename(String),
    Remove(String),
    EditStep(usize),
    /// A new definition in this section of the scenario.
    Create(&'static str),
    Request(RequestId),
    DeleteRequest(RequestId),
    Empty(String),
    Table(TableId),
    Notice(Notice),
}

impl Dialog {
    /// Whether it stays open while a dialog above it clears its way.
    pub fn waits_for_remedy(&self) -> bool {
        matches!(
            self,
            Self::Tasks(_)
                | Self::Settings(_)
                | Self::Rules(_)
                | Self::Create(_)
                | Self::DeleteRequest(_)
                | Self::Empty(_)
        )
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: State,
}

#[component]
pub fn Dialogs(Props { state }: &Props) -> Html {
    let page = use_page();
    let show = |(depth, dialog): (usize, &Dialog)| {
        let content = match dialog.clone() {
            Dialog::Library => html! { <Library /> },
            Dialog::Share => html! { <Share state={state.clone()} /> },
            Dialog::Embed => html! { <Embedding state={state.clone()} /> },
            Dialog::Lesson => html! { <LessonForm /> },
            Dialog::Heading => html! { <Heading /> },
            Dialog::Check => html! { <Check /> },
            Dialog::Rulebook(section) => html! { <Rulebook {section} /> },
            Dialog::Import(file) => html! { <Import {file} /> },
            Dialog::OtherFile { path, wanted, file } => {
                html! { <OtherFile {path} {wanted} {file} /> }
            }
            Dialog::Rename(name) => html! { <Rename {name} /> },
            Dialog::Remove(name) => html! { <Remove {name} /> },
            Dialog::EditStep(index) => html! { <StepEditor {index} /> },
            Dialog::Model => html! { <ModelSheet /> },
            Dialog::Object(name) => html! { <ObjectSheet {name} /> },
            Dialog::Dtp(name) => html! { <DtpSheet {name} /> },
            Dialog::Tasks(tasks) => html! { <TaskForm {tasks} /> },
            Dialog::Settings(name) => html! { <Settings {name} /> },
            Dialog::Rules(dtp) => html! { <TransformationDialog {dtp} /> },
            Dialog::Create(section) => {
                let section =
                    stagelab::model::SectionKind::named(section).expect("it is a section");
                html! { <Creation {section} /> }
            }
            Dialog::Request(id) => {
                html! {
                    <Frame title={format!("Request {id}")} wide=true><RequestPanel {id} /></Frame>
                }
            }
            Dialog::DeleteRequest(id) => {
                html! {
                    <Deletion
                        key={id}
                        title={format!("Delete request {id}")}
                        question={PreviewDeletion::Request(id)}
                        step={Verb::DeleteRequest.step(id)}
                    />
                }
            }
            Dialog::Empty(name) => {
                html! {
                    <Deletion
                        title={format!("Empty {name}")}
                        step={Verb::Empty.step(&name)}
                        question={PreviewDeletion::Contents(name)}
                    />
                }
            }
            Dialog::Table(name) => {
                html! {
                    <Frame title={name.to_string()} wide=true>
                        <WholeTable {name} height=18 can_arrange=true />
                        <Busy />
                    </Frame>
                }
            }
            Dialog::Notice(notice) if !notice.affected.is_empty() => html! {
                <Frame
                    title="This affects other steps"
                    is_edited=false
                    submits={notice.choices.into_iter().map(|(label, command)| (label.to_string(), command)).collect::<Vec<_>>()}
                >
                    { affected_steps(&notice.affected) }
                    <p class="muted">
                        { "Nothing has changed yet. Close this to leave the scenario as it is." }
                    </p>
                </Frame>
            },
            Dialog::Notice(notice) => {
                let onremedy = page.on(move |page, _| page.dispatch(Action::Close(depth)));
                let onchoose = page.on(move |page, command| {
                    page.dispatch(Action::Close(depth));
                    page.command(command);
                });
                html! {
                    <Frame title="That cannot be done">
                        <NoticeBox {notice} {onremedy} {onchoose} />
                    </Frame>
                }
            }
        };
        html! {
            <ContextProvider<Depth> key={depth} context={Depth(depth)}>
                { content }
            </ContextProvider<Depth>>
        }
    };
    html! { { for state.dialogs.iter().enumerate().map(show) } }
}
