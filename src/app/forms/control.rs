//! One labelled control, and a list of them as a form.

use stagelab::lab::view::View;
use stagelab::model::{Diagnostic, Fix, Node, Value};
use yew::prelude::*;

use super::conditions::Conditions;
use super::fiscal_variants::fiscal_variants;
use super::inputs::{pairs, select, text, ticks};
use super::joins::joins;
use super::{FileButton, Labels, problem_list, problems_under, typed};
use crate::keeping::files_of;
use crate::page::Page;
use crate::widgets::{Code, Syntax};

#[derive(Clone, PartialEq)]
pub enum Input {
    Text,
    Number,
    Flag,
    /// Values with their labels. The empty value leaves the key out.
    Choice(Vec<(String, String)>),
    Names(Vec<String>),
    /// A filter on these fields.
    Conditions(Vec<String>),
    /// Sentences, and a list of them with one to a line.
    Prose,
    ProseLines,
    Rows,
    File,
    /// The stores that can be joined, each with its characteristics.
    Joins(Vec<(String, Vec<String>)>),
    FiscalVariants,
    Code(Syntax),
    /// A text that is left out while it is blank.
    Setting,
    Steps(std::rc::Rc<View>),
    /// A text that can also be left out, with the words for having one.
    Optional(&'static str),
}

#[derive(Clone, PartialEq)]
pub struct Control {
    /// Keys joined by points.
    pub path: String,
    pub label: String,
    pub help: String,
    pub input: Input,
    /// What the engine uses while the key is left out. The control shows it then.
    pub default: Option<Node>,
}

impl Input {
    pub fn choice(options: &[(&str, &str)]) -> Input {
        Input::Choice(pairs(options))
    }

    pub fn at(self, path: &str, label: &str, help: &str) -> Control {
        Control {
            path: path.into(),
            label: label.into(),
            help: help.into(),
            input: self,
            default: None,
        }
    }
}

impl Control {
    pub fn by_default(self, default: impl Into<Node>) -> Control {
        Control { default: Some(default.into()), ..self }
    }

    pub fn keys(&self) -> Vec<&str> {
        self.path.split('.').collect()
    }

    fn input(
        &self,
        page: &Page,
        node: Option<&Node>,
        problems: &[(String, Diagnostic)],
        set: Callback<Option<Node>>,
    ) -> Html {
        let (label, value) = (self.label.as_str(), node.and_then(Node::scalar).unwrap_or_default());
        match &self.input {
            Input::Text => {
                text(label, value, "(blank)", set.reform(|text: String| Some(text.into())))
            }
            Input::Setting => text(
                label,
                value,
                "",
                set.reform(|text: String| (!text.is_empty()).then(|| text.into())),
            ),
            Input::Steps(view) => {
                let steps = node.map_or(&[][..], Node::items).to_vec();
                let onchange = set.reform(|steps: Vec<Node>| Some(Node::list(steps)));
                html! {
                    <crate::chains::ChainEditor
                        view={view.clone()}
                        {steps}
                        problems={problems.to_vec()}
                        {onchange}
                    />
                }
            }
            Input::Number => {
                let oninput = set.reform(|event| {
                    Some(typed(event))
                        .filter(|text| !text.is_empty())
                        .map(|text| Value::Bare(text).into())
                });
                html! {
                    <input
                        aria-label={self.label.clone()}
                        type="number"
                        min="0"
                        value={value.to_owned()}
                        {oninput}
                    />
                }
            }
            Input::Flag => {
                let checked = node == Some(&true.into());
                html! {
                    <input
                        aria-label={self.label.clone()}
                        type="checkbox"
                        {checked}
                        onchange={set.reform(move |_| Some((!checked).into()))}
                    />
                }
            }
            Input::Choice(options) => {
                // One name may be written as a list of one.
                let value =
                    node.and_then(|node| node.items().first()?.scalar()).unwrap_or_default();
                select(
                    label,
                    options,
                    value,
                    set.reform(|value: String| (!value.is_empty()).then(|| value.into())),
                )
            }
            Input::Names(names) => {
                ticks(label, names, names_of(node), set.reform(|names| Some(Node::list(names))))
            }
            Input::Conditions(fields) => {
                html! {
                    <Conditions fields={fields.clone()} selection={node.cloned()} onchange={set} />
                }
            }
            Input::Prose => html! {
                <textarea
                    class="words"
                    aria-label={self.label.clone()}
                    rows="3"
                    value={value.to_owned()}
                    oninput={set.reform(|event| Some(typed(event)).filter(|text| !text.is_empty()).map(Node::from))}
                />
            },
            Input::ProseLines => html! {
                <textarea
                    class="words"
                    aria-label={self.label.clone()}
                    rows="3"
                    value={names_of(node).join("\n")}
                    oninput={set.reform(|event| Some(Node::list(typed(event).split('\n'))))}
                />
            },
            Input::Rows => {
                let onchange = set.reform(|text: String| Some(text.into()));
                html! {
                    <Code
                        label={self.label.clone()}
                        text={value.to_owned()}
                        syntax={Syntax::Rows}
                        faults={Vec::new()}
                        {onchange}
                    />
                }
            }
            Input::File => {
                let onpick = page.on(move |page, files: Vec<web_sys::File>| {
                    files
                        .iter()
                        .take(1)
                        .for_each(|file| set.emit(Some(page.keep_file(file).into())))
                });
                let ondrop = onpick.reform(|event: DragEvent| {
                    event.prevent_default();
                    event.stop_propagation();
                    files_of(event.data_transfer().and_then(|transfer| transfer.files()))
                });
                html! {
                    <div class="drop" {ondrop}>
                        <FileButton label="Choose a file" {onpick} />
                        <span>{ if value.is_empty() { "or drop one here" } else { value } }</span>
                    </div>
                }
            }
            Input::Joins(stores) => joins(
                stores,
                node.map_or(&[], Node::items),
                &set.reform(|joins: Vec<Node>| Some(Node::list(joins))),
            ),
            Input::FiscalVariants => {
                let onchange =
                    set.reform(|variants: Vec<(String, Node)>| Some(Node::table(variants)));
                fiscal_variants(node.map_or(&[], Node::entries), &onchange)
            }
            &Input::Code(syntax) => {
                let spans = |of_remarks: bool| -> Vec<_> {
                    let chosen = problems
                        .iter()
                        .filter(|(_, problem)| problem.detail.is_remark == of_remarks);
                    chosen.filter_map(|(_, problem)| problem.detail.within.clone()).collect()
                };
                let keeps_key = matches!(self.path.as_str(), "formula" | "routine");
                let onchange = set.reform(move |text: String| {
                    (keeps_key || !text.is_empty()).then(|| text.into())
                });
                html! {
                    <Code
                        label={self.label.clone()}
                        text={value.to_owned()}
                        {syntax}
                        faults={spans(false)}
                        remarks={spans(true)}
                        {onchange}
                    />
                }
            }
            Input::Optional(having) => {
                let checked = node.is_some();
                html! {
                    <div class="line">
                        <label class="line">
                            <input
                                type="checkbox"
                                {checked}
                                onchange={set.reform(move |_| (!checked).then(|| "".into()))}
                            />
                            { *having }
                        </label>
                        if checked {
                            { text(label, value, "(blank)", set.reform(|text: String| Some(text.into()))) }
                        }
                    </div>
                }
            }
        }
    }
}

/// A choice among names, or of none.
pub fn one_of(blank: &str, names: impl IntoIterator<Item = String>) -> Input {
    Input::Choice(
        [(String::new(), blank.into())]
            .into_iter()
            .chain(names.into_iter().map(|name| (name.clone(), name)))
            .collect(),
    )
}

pub fn names_of(node: Option<&Node>) -> Vec<String> {
    node.map_or(&[][..], Node::items).iter().filter_map(Node::scalar).map(String::from).collect()
}

pub fn form(
    page: &Page,
    controls: &[Control],
    value: &Node,
    problems: &[(String, Diagnostic)],
    onchange: &Callback<Node>,
) -> Html {
    let draft = value.clone();
    let onfix = onchange.reform(move |fix: Fix| fix.applied_to(&draft));
    let control = |control: &Control| {
        let edited = control.clone();
        let whole = value.clone();
        let set = onchange.reform(move |node: Option<Node>| {
            let mut whole = whole.clone();
            whole.put(&edited.keys(), node.filter(|node| Some(node) != edited.default.as_ref()));
            whole
        });
        let problems = problems_under(problems, &control.path);
        let (tag, class) = match control.input {
            Input::Flag => ("label", "control flag"),
            Input::Text | Input::Setting | Input::Number | Input::Choice(_) => ("label", "control"),
            _ => ("div", "control wide"),
        };
        html! {
            <@{tag} key={control.path.as_str()} {class}>
                <span class="label">{ &control.label }</span>
                { control.input(page, value.at(&control.keys()).or(control.default.as_ref()), &problems, set) }
                if !matches!(control.input, Input::Steps(_)) {
                    { problem_list(&problems, |_, _| None, Some(&onfix)) }
                }
                if !control.help.is_empty() {
                    <small>{ &control.help }</small>
                }
            </@>
        }
    };
    let is_unplaced = |problem: &&(String, Diagnostic)| {
        controls
            .iter()
            .all(|control| problems_under(std::slice::from_ref(problem), &control.path).is_empty())
    };
    let unplaced: Vec<_> = problems.iter().filter(is_unplaced).cloned().collect();
    let labels = Labels::of(controls);
    html! {
        <>
            <div class="form">{ for controls.iter().map(control) }</div>
            { problem_list(&unplaced, |_, problem| labels.of_problem(problem), Some(&onfix)) }
        </>
    }
}
