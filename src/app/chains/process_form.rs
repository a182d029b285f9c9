//! One process of a chain: its name, what it does, and what starts it.

use std::rc::Rc;

use stagelab::lab::view::View;
use stagelab::model::format::FormDraft;
use stagelab::model::keys::process::{self as keys, FIRST_CONDITION};
use stagelab::model::{ChainDraft, Diagnostic, DraftLink, DraftProcess, Ending, Node, Process};
use yew::prelude::*;

use super::editor::{Removals, going_ahead};
use crate::forms::{form, problem_list, problems_under, select, ticks, typed};
use crate::page::use_page;
use crate::widgets::{Code, Icon, Syntax};

pub fn new_process(view: &View, process: Process) -> Node {
    keys::first_step(process, &view.inventory)
}

pub fn process_title(process: &DraftProcess) -> String {
    match process.has_automatic_name() {
        true => Process::describe(&process.node),
        false => format!("{} ({})", Process::describe(&process.node), process.name),
    }
}

fn link_words(link: &DraftLink) -> String {
    match link {
        DraftLink::Start => "the chain starts".into(),
        DraftLink::From(name, Ending::Success) => format!("{name} succeeds"),
        DraftLink::From(name, Ending::Error) => format!("{name} fails"),
        DraftLink::From(name, Ending::Always) => format!("{name} ends either way"),
        DraftLink::From(name, Ending::Condition(index)) => {
            format!("condition {} of {name} holds", index + 1)
        }
        DraftLink::From(name, Ending::Else) => format!("no condition of {name} holds"),
        DraftLink::Unsound(text) => text.clone(),
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub draft: Rc<ChainDraft>,
    pub index: usize,
    pub problems: Vec<(String, Diagnostic)>,
    pub onchange: Callback<ChainDraft>,
    /// For a change that may take other processes along.
    pub onremove: Callback<Removals>,
    /// The buttons beside it.
    pub children: Html,
}

impl Props {
    fn process(&self) -> &DraftProcess {
        &self.draft.processes()[self.index]
    }

    fn editing<T>(&self, edit: impl Fn(&mut ChainDraft, usize, T) + 'static) -> Callback<T> {
        let draft = self.draft.clone();
        let index = self.index;
        self.onchange.reform(move |input| {
            let mut draft = (*draft).clone();
            edit(&mut draft, index, input);
            draft
        })
    }

    fn kind(&self) -> Html {
        let kinds: Vec<_> = Process::CHOICES
            .iter()
            .map(|(key, kind)| (key.to_string(), kind.title().to_string()))
            .collect();
        let view = self.view.clone();
        let draft = self.draft.clone();
        let index = self.index;
        let onchange = self.onremove.reform(move |key: String| {
            let mut node = new_process(&view, Process::of(&Node::table([(key, "".into())])).1);
            for key in ["name", "after", "collector"] {
                node.put(&[key], draft.processes()[index].node.get(key).cloned());
            }
            vec![going_ahead(draft.with_other_work(index, node))]
        });
        select(
            &format!("Process {}", index + 1),
            &kinds,
            Process::of(&self.process().node).0,
            onchange,
        )
    }

    /// Each condition has a line of its own, so that its branch stays with it when another comes or goes.
    fn conditions(&self) -> Html {
        let conditions = self.process().conditions();
        let setting = |at: usize| {
            self.editing(move |draft, index, text: String| {
                let process = &draft.processes()[index];
                let mut conditions = process.conditions().to_vec();
                conditions.splice(at..conditions.len().min(at + 1), [text.into()]);
                let mut node = process.node.clone();
                node.set(&["decide"], Node::list(conditions));
                draft.replace(index, node);
            })
        };
        let line = |(at, condition): (usize, &Node)| {
            let draft = self.draft.clone();
            let index = self.index;
            let remove = self
                .onremove
                .reform(move |_| vec![going_ahead(draft.without_condition(index, at))]);
            let text = condition.scalar().unwrap_or_default().to_owned();
            html! {
                <div class="condition-line">
                    <span class="label">{ at + 1 }</span>
                    <Code
                        label={format!("Condition {}", at + 1)}
                        {text}
                        syntax={Syntax::Formula}
                        faults={Vec::new()}
                        onchange={setting(at)}
                    />
                    if conditions.len() > 1 {
                        { Icon::Cross.button(format!("Remove condition {}", at + 1), remove) }
                    }
                </div>
            }
        };
        html! {
            <div class="control wide">
                <span class="label">{ "Conditions. The first that holds picks the branch." }</span>
                { for conditions.iter().enumerate().map(line) }
                { problem_list(&problems_under(&self.problems, "decide"), |_, _| None, None) }
                <button
                    type="button"
                    class="link"
                    onclick={setting(conditions.len()).reform(|_| FIRST_CONDITION.to_owned())}
                >
                    { Icon::Plus.html() }
                    { "Add a condition" }
                </button>
            </div>
        }
    }

    fn links(&self) -> Html {
        let from = |process: &DraftProcess| {
            process
                .endings()
                .into_iter()
                .map(|ending| DraftLink::From(process.name.clone(), ending))
                .collect::<Vec<_>>()
        };
        let mut offered = vec![DraftLink::Start];
        offered.extend(self.draft.processes()[..self.index].iter().flat_map(from));
        let labels: Vec<String> = offered.iter().map(link_words).collect();
        let chosen = self.process().links.iter().map(link_words).collect();

        offered.extend(self.process().links.iter().cloned());
        let onchange = self.editing(move |draft, index, ticked: Vec<String>| {
            let link =
                |label: &String| offered.iter().find(|link| link_words(link) == *label).cloned();
            let mut links: Vec<DraftLink> = ticked.iter().filter_map(link).collect();
            // The start is what is left when nothing else is ticked, so the next tick takes its place.
            if draft.processes()[index].links == [DraftLink::Start] {
                links.retain(|link| *link != DraftLink::Start);
            }
            draft.set_links(index, links);
        });
        ticks("Starts when", &labels, chosen, onchange)
    }
}

#[component]
pub fn ProcessForm(props: &Props) -> Html {
    let page = use_page();
    // What is typed as the name, while the input has the keyboard. The chain gets it only if it can have it.
    let typed_name = use_state_eq(|| None::<String>);
    let process = props.process();
    let kind = Process::of_step(&process.node);

    let given_name = if process.has_automatic_name() { "" } else { &process.name };
    let is_refused =
        typed_name.as_ref().is_some_and(|name| !props.draft.accepts_name(props.index, name.trim()));
    let oninput = {
        let typed_name = typed_name.setter();
        props.editing(move |draft, index, event| {
            let name = typed(event);
            if draft.accepts_name(index, name.trim()) {
                draft.rename(index, name.trim());
            }
            typed_name.set(Some(name));
        })
    };
    let onblur = {
        let typed_name = typed_name.setter();
        move |_| typed_name.set(None)
    };

    let replace = props.editing(|draft, index, node| draft.replace(index, node));
    let inventory = &props.view.inventory;
    let subject = keys::key_of(kind).controls(&FormDraft::new(&process.node, inventory));
    let options = process.option_controls(inventory);
    let mut problems = props.problems.clone();
    problems.retain(|(path, _)| !path.starts_with("decide"));
    let joint = if process.node.get("collector").is_some_and(|name| name.scalar() != Some("and")) {
        " or "
    } else {
        " and "
    };
    let trigger = process.links.iter().map(link_words).collect::<Vec<_>>().join(joint);
    html! {
        <>
            <label class="control"><span class="label">{ "Does" }</span>{ props.kind() }</label>
            <div>{ form(&page, &subject, &process.node, &problems, &replace) }</div>
            <label class="control">
                <span class="label">{ "Name" }</span>
                <input
                    aria-label={format!("Name of process {}", props.index + 1)}
                    autocomplete="off"
                    spellcheck="false"
                    placeholder={process.name.clone()}
                    value={typed_name.as_deref().unwrap_or(given_name).to_owned()}
                    aria-invalid={is_refused.then_some("true")}
                    {oninput}
                    {onblur}
                />
                if is_refused {
                    <small role="alert">
                        { "Choose a name of its own, other than “start” and without a colon." }
                    </small>
                }
            </label>
            <div class="process-buttons">{ props.children.clone() }</div>
            if kind == Process::Decide { { props.conditions() } }
            <details>
                <summary>
                    { format!("Starts when {trigger}") }
                    <span class="muted">{ " · Links and options" }</span>
                </summary>
                { props.links() }
                { form(&page, &options, &process.node, &[], &replace) }
            </details>
        </>
    }
}
