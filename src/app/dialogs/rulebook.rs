//! The manual's rules, a section at a time, and the link to them from each explanation.

use stagelab::engine::Phase;
use stagelab::lab::insight::Inquiry;
use stagelab::lab::view::Story;
use stagelab::model::TableKind;
use stagelab::scenario::Verb;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::{Dialog, Frame};
use crate::keeping::unopened;
use crate::page::{Page, use_page};
use crate::widgets::{NoticeBox, manual};

/// The section with the rules that a step follows.
pub fn rules_of_step(story: &Story) -> Option<&'static str> {
    let has = |phase| story.beats.iter().any(|beat| beat.phase == phase);
    Some(match story.step.verb {
        Verb::Run if has(Phase::Hold) => "Errors",
        Verb::Run if story.beats.last().is_some_and(|beat| beat.phase == Phase::Transform) => {
            "Transformations"
        }
        Verb::Run => "DTP",
        Verb::Correct | Verb::RunErrorDtp | Verb::SetStatus => "Errors",
        Verb::Load | Verb::Edit => "Values",
        Verb::Activate
        | Verb::Compress
        | Verb::Insert
        | Verb::Update
        | Verb::Modify
        | Verb::Read
        | Verb::CreateAdso => "Stores",
        Verb::Delete | Verb::DeleteRequest | Verb::Empty | Verb::CleanUp => "Deleting",
        Verb::ChangeRun => "Master data",
        Verb::Query => "Reporting",
        Verb::Post
        | Verb::Remove
        | Verb::Collect
        | Verb::FillSetup
        | Verb::DeleteSetup
        | Verb::CleanQueue => "Source system",
        Verb::Start
        | Verb::Schedule
        | Verb::Unschedule
        | Verb::RepairChain
        | Verb::RepeatChain
        | Verb::Fail
        | Verb::Wait => "Process chains",
        Verb::Expect | Verb::Change | Verb::Generate => return None,
    })
}

pub fn rules_of_inquiry(inquiry: &Inquiry) -> &'static str {
    match inquiry {
        Inquiry::Why { table, .. } => match table.kind() {
            Some(TableKind::ErrorStack) => "Errors",
            Some(TableKind::Psa) => "Values",
            Some(TableKind::DeltaQueue) => "Source system",
            _ => "Stores",
        },
        Inquiry::Total { .. } => "Reporting",
        _ => "DTP",
    }
}

pub fn rules_link(page: &Page, section: &'static str) -> Html {
    html! {
        <button
            type="button"
            class="link rules"
            onclick={page.opening(Dialog::Rulebook(Some(section)))}
        >
            { "The rules behind this" }
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub section: Option<&'static str>,
}

#[component]
pub fn Rulebook(props: &Props) -> Html {
    let (page, text, chosen) =
        (use_page(), use_state(|| None), use_state(|| props.section.map(String::from)));
    let (own, setter) = (page.clone(), text.setter());
    use_effect_with((), |()| {
        spawn_local(async move {
            setter.set(Some(
                own.read("rules.md")
                    .await
                    .map_err(|problem| unopened("The page of rules", problem)),
            ))
        })
    });
    let site = page.engine.host.site();
    let scenario = |path: &str| {
        Some(format!("{site}?rule={}", path.strip_prefix("../www/rules/")?.strip_suffix(".toml")?))
            .filter(|_| !site.is_empty())
    };
    let body = match &*text {
        None => html! { <p class="muted">{ "Fetching them…" }</p> },
        Some(Err(notice)) => html! { <NoticeBox notice={notice.clone()} /> },
        Some(Ok(text)) => {
            let mut parts = text
                .split("\n## ")
                .filter_map(|part| part.split_once('\n').map(|(name, body)| (name.trim(), body)));
            let (introduction, sections) =
                (parts.next().unwrap_or_default().1, parts.collect::<Vec<_>>());
            let shown = sections
                .iter()
                .find(|own| chosen.as_deref() == Some(own.0))
                .or(sections.first())
                .copied()
                .unwrap_or_default();
            let tab = |&(name, _): &(&str, &str)| {
                let (setter, own) = (chosen.setter(), name.to_owned());
                html! {
                    <button
                        type="button"
                        aria-pressed={(name == shown.0).to_string()}
                        onclick={move |_| setter.set(Some(own.clone()))}
                    >
                        { name }
                    </button>
                }
            };
            html! {
                <>
                    <div class="muted">{ manual(introduction, &scenario) }</div>
                    <div class="segments">{ for sections.iter().map(tab) }</div>
                    { manual(shown.1, &scenario) }
                </>
            }
        }
    };
    html! { <Frame title="Rules" wide=true><div class="rulebook">{ body }</div></Frame> }
}
