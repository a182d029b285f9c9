//! Draws a DTP with two clicks: on a source's port, then on a target.

use stagelab::lab::view::{ObjectView, View};
use stagelab::model::ObjectKind;
use stagelab::scenario::PageControl;
use yew::prelude::*;

use crate::dialogs::connection;
use crate::page::Page;
use crate::widgets::Icon;

/// The buttons that lie on an object's card. `from` names the source once one is picked.
pub fn port(
    page: &Page,
    view: &View,
    object: &ObjectView,
    from: &UseStateHandle<Option<String>>,
) -> Html {
    let (name, setter) = (object.name.clone(), from.setter());
    match from.as_deref().filter(|source| view.object(source).is_some()) {
        Some(source) if source != name && object.kind.is_target() => {
            let command = connection(view, source, &name);
            let onclick = page.on(move |page, _| {
                setter.set(None);
                page.command(command.clone());
            });
            html! {
                <button
                    class="socket"
                    aria-label={format!("Connect {source} to {name}")}
                    {onclick}
                >
                    <span>{ format!("Load from {source}") }</span>
                </button>
            }
        }
        _ if object.kind == ObjectKind::SourceTable || !view.shows(PageControl::Model) => {
            Html::default()
        }
        source => {
            let (is_picked, label) = (source == Some(&name), format!("Connect {name}"));
            let onclick = move |_| setter.set((!is_picked).then(|| name.clone()));
            html! {
                <button
                    class="port"
                    aria-label={label}
                    title="Connect it to a target"
                    aria-pressed={is_picked.to_string()}
                    {onclick}
                >
                    { if is_picked { Icon::Cross } else { Icon::Link }.html() }
                </button>
            }
        }
    }
}
