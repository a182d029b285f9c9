//! The edges between cards, and the requests and packages that travel along them.

use std::collections::HashMap;
use std::rc::Rc;

use stagelab::lab::view::routing::{Anchor, path, route};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use crate::page::use_view;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// These change whenever cards come, go or move without the view changing.
    pub shape: Vec<bool>,
    pub zoom: usize,
}

type Anchors = HashMap<String, Anchor>;

fn elements(board: &Element, selector: &str) -> Vec<Element> {
    let found = board.query_selector_all(selector).unwrap_throw();
    (0..found.length()).filter_map(|at| found.get(at)).map(JsCast::unchecked_into).collect()
}

/// Every card and table by name. A table's anchor is its card, met at the table's title.
fn measure(board: &Element) -> Anchors {
    let origin = board.get_bounding_client_rect();
    let mut anchors = Anchors::new();
    for node in elements(board, "[data-node]") {
        let (own, column) = (
            node.get_bounding_client_rect(),
            node.parent_element().unwrap_throw().get_bounding_client_rect(),
        );
        let (left, top) = (origin.left(), origin.top());
        let anchor = Anchor {
            left: own.left() - left,
            right: own.right() - left,
            top: own.top() - top,
            bottom: own.bottom() - top,
            column: (column.left() - left, column.right() - left),
            level: node.class_list().contains("pill").then(|| own.top() + own.height() / 2.0 - top),
        };
        for table in elements(&node, "[data-table]") {
            let title = table.first_element_child().unwrap_throw().get_bounding_client_rect();
            let level = Some(title.top() + title.height() / 2.0 - top);
            anchors.insert(
                table.get_attribute("data-table").unwrap_or_default(),
                Anchor { level, ..anchor },
            );
        }
        anchors.insert(node.get_attribute("data-node").unwrap_or_default(), anchor);
    }
    anchors
}

#[component]
pub fn Edges(props: &Props) -> Html {
    let (view, layer, anchors) = (use_view(), use_node_ref(), use_state_eq(Rc::<Anchors>::default));
    let setter = anchors.setter();
    use_effect_with(
        (layer.clone(), view.serial, props.shape.clone(), props.zoom),
        move |(layer, ..)| {
            let board =
                layer.cast::<Element>().and_then(|layer| layer.parent_element()).unwrap_throw();
            let watched = [elements(&board, "[data-node]"), vec![board.clone()]].concat();
            // An observer reports once at its start, after layout and before painting.
            let remeasure = Closure::<dyn Fn()>::new(move || setter.set(Rc::new(measure(&board))));
            let observer = ResizeObserver::new(remeasure.as_ref().unchecked_ref()).unwrap_throw();
            watched.iter().for_each(|element| observer.observe(element));
            move || {
                observer.disconnect();
                drop(remeasure);
            }
        },
    );
    let (step, beat) =
        view.story.as_ref().map_or((0, None), |story| (story.step.index, story.beats.last()));
    let (mut lines, mut tokens) = (Vec::new(), Vec::new());
    for (lane, link) in view.links().into_iter().enumerate() {
        let (Some(from), Some(to)) = (anchors.get(&link.from), anchors.get(&link.to)) else {
            continue;
        };
        let points = route(from, to, lane / 2);
        let (way, tone) = (path(&points), link.class.rsplit(' ').next().unwrap_or_default());
        for (order, token) in link.tokens.into_iter().enumerate() {
            let key = format!("{step}.{}.{token}", beat.map_or(0, |beat| beat.number));
            tokens.push(html! {
                <span
                    {key}
                    class="token"
                    style={format!("offset-path:path('{way}');--order:{order}")}
                >
                    { token }
                </span>
            });
        }
        if let Some(label) = link.label {
            tokens.push(html! {
                <span
                    key={link.to}
                    class="edge-label"
                    style={format!("offset-path:path('{way}')")}
                >
                    { label }
                </span>
            });
        }
        lines.push(html! {
            <path class={link.class} d={way} marker-end={format!("url(#arrow-{tone})")} />
        });
    }
    let marker = |tone: &'static str| {
        html! {
            <marker
                id={format!("arrow-{tone}")}
                class={tone}
                viewBox="0 0 8 8"
                refX="7"
                refY="4"
                markerWidth="8"
                markerHeight="8"
                markerUnits="userSpaceOnUse"
                orient="auto"
            >
                <path d="M0 0L8 4L0 8z" />
            </marker>
        }
    };
    html! {
        <div class="edges" ref={layer} aria-hidden="true">
            <svg>
                <defs>{ for ["edge", "active", "failing", "dashed"].map(marker) }</defs>
                { for lines }
            </svg>
            <div>{ for tokens }</div>
        </div>
    }
}
