//! The joins of an InfoSet or CompositeProvider.

use stagelab::model::Node;
use yew::prelude::*;

use super::control::names_of;
use super::inputs::{pairs, same, select, ticks};
use crate::widgets::Icon;

const CARDINALITIES: [(&str, &str); 4] = [
    ("n:m", "Cardinality n:m"),
    ("1:n", "Cardinality 1:n"),
    ("n:1", "Cardinality n:1"),
    ("1:1", "Cardinality 1:1"),
];

pub fn joins(
    stores: &[(String, Vec<String>)],
    joins: &[Node],
    onchange: &Callback<Vec<Node>>,
) -> Html {
    let join = |(at, join): (usize, &Node)| {
        let setting = |key: &'static str| {
            let joins = joins.to_vec();
            onchange.reform(move |node: Node| {
                let mut joins = joins.clone();
                joins[at].set(&[key], node);
                if key == "with" {
                    joins[at].remove("on");
                }
                joins
            })
        };
        let value = |key: &str| join.get(key).and_then(Node::scalar).unwrap_or_default();
        let kind = join.get("type").and_then(Node::scalar).unwrap_or("inner");
        let cardinality = join.get("cardinality").and_then(Node::scalar).unwrap_or("n:m");
        let fields =
            stores.iter().find(|store| store.0 == value("with")).map_or(&[][..], |store| &store.1);
        let others = [&joins[..at], &joins[at + 1..]].concat();
        html! {
            <div class="line">
                { select("Kind of join", &pairs(&[("inner", "Inner join"), ("left-outer", "Left outer join")]), kind, setting("type").reform(Node::from)) }
                { select("Joined store", &same(stores.iter().map(|store| &store.0)), value("with"), setting("with").reform(Node::from)) }
                { select("Cardinality", &pairs(&CARDINALITIES), cardinality, setting("cardinality").reform(Node::from)) }
                { Icon::Cross.button("Remove this join", onchange.reform(move |_| others.clone())) }
                { ticks("Joined on", fields, names_of(join.get("on")), setting("on").reform(Node::list)) }
            </div>
        }
    };
    let added = stores.last().map(|store| Node::table([("with", store.0.as_str().into())]));
    let more: Vec<Node> = joins.iter().cloned().chain(added).collect();
    html! {
        <div class="lines">
            { for joins.iter().enumerate().map(join) }
            <button type="button" class="link" onclick={onchange.reform(move |_| more.clone())}>
                { Icon::Plus.html() }
                { "Add a join" }
            </button>
        </div>
    }
}
