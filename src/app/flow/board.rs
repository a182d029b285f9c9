//! The canvas: it folds, zooms and pans.

use stagelab::model::Node;
use stagelab::scenario::PageControl;
use web_sys::Element;
use yew::prelude::*;

use super::dtp_card::DtpCard;
use super::edges::Edges;
use super::fitting::{Fit, use_fit};
use super::layout::{Place, columns};
use super::object_card::{ObjectCard, ProviderCard};
use crate::chains::ChainCard;
use crate::dialogs::Dialog;
use crate::page::{use_page, use_view};
use crate::view_settings::{ViewSetting, use_view_setting};
use crate::widgets::{Icon, reveal};

const ZOOMS: [u32; 8] = [30, 45, 60, 75, 90, 100, 120, 150];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The least and the most zoom, in percent, at which it shows the whole flow. Without them it fits only the
    /// flow's width. Either ends when the user zooms.
    #[prop_or_default]
    pub fit: Option<(u32, u32)>,
    /// Whether it scrolls to the card at work. An embedded one must leave its reader's page where it is.
    #[prop_or(true)]
    pub follows: bool,
}

#[component]
pub fn Board(&Props { fit, follows }: &Props) -> Html {
    let (page, view, canvas) = (use_page(), use_view(), use_node_ref());
    let (chosen, choose_zoom) = use_view_setting::<usize>(ViewSetting::Zoom);
    let chosen = chosen.map(|zoom| (zoom as u32).clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]));
    let (toggled, set_toggled) = use_view_setting::<Node>(ViewSetting::OpenCards);
    let toggled = toggled.unwrap_or(Node::table::<String>([]));
    let fit = fit.map_or(Fit::WIDTH, |(least, most)| Fit::whole(least, most));
    let fitted = use_fit(&canvas, chosen.is_none().then_some(fit));
    let zoom = chosen.unwrap_or(fitted);
    let from = use_state(|| None::<String>);
    let subject = view.beat().map_or("", |beat| beat.subject.as_str());
    let is_open = |name: &str, by_default: bool| {
        toggled.get(name).map_or(by_default, |open| *open == true.into())
    };
    let is_dtp_open = |at: usize| is_open(&view.dtps[at].name, view.opens_dtp(at));
    let toggle = |name: &str, open: bool| {
        let (name, toggled) = (name.to_owned(), toggled.clone());
        set_toggled.reform(move |_| {
            let mut toggled = toggled.clone();
            toggled.set(&[&name], (!open).into());
            Some(toggled)
        })
    };
    let card = |place: &Place| match *place {
        Place::Object(at) => {
            let (object, name) = (view.objects[at].clone(), &view.objects[at].name);
            let open = is_open(name, view.opens_object(at));
            let port = super::connecting::port(&page, &view, &object, &from);
            html! {
                <ObjectCard
                    key={name.as_str()}
                    {object}
                    {port}
                    {open}
                    active={name == subject}
                    ontoggle={toggle(name, open)}
                />
            }
        }
        Place::Dtp(at) => {
            let (dtp, name, open) = (view.dtps[at].clone(), &view.dtps[at].name, is_dtp_open(at));
            html! {
                <DtpCard
                    key={name.as_str()}
                    {dtp}
                    {open}
                    active={name == subject}
                    ontoggle={toggle(name, open)}
                />
            }
        }
        Place::Chain(at) => {
            html! {
                <ChainCard key={view.chains[at].name.as_str()} chain={view.chains[at].clone()} />
            }
        }
        Place::Provider(at) => {
            let name = &view.providers[at].name;
            html! {
                <ProviderCard
                    key={name.as_str()}
                    provider={view.providers[at].clone()}
                    active={name == subject}
                />
            }
        }
    };
    use_effect_with(
        (canvas.clone(), subject.to_owned(), view.story.as_ref().map(|story| story.step.index)),
        move |(canvas, ..)| {
            if follows {
                reveal_active(canvas)
            }
        },
    );
    let onpointermove = {
        let canvas = canvas.clone();
        move |event: PointerEvent| {
            let on_background = event
                .target_dyn_into::<Element>()
                .is_some_and(|target| matches!(target.closest("[data-node]"), Ok(None)));
            if let Some(canvas) = canvas.cast::<Element>().filter(|_| {
                event.buttons() == 1 && event.pointer_type() == "mouse" && on_background
            }) {
                canvas.scroll_by_with_x_and_y(
                    -f64::from(event.movement_x()),
                    -f64::from(event.movement_y()),
                );
            }
        }
    };
    let zoom_to =
        |level: Option<u32>| choose_zoom.reform(move |_| Some(level.unwrap_or(zoom) as usize));
    let columns = columns(&view, is_dtp_open);
    let shape = columns
        .iter()
        .flatten()
        .map(|place| matches!(place, Place::Dtp(at) if is_dtp_open(*at)))
        .collect::<Vec<_>>();
    html! {
        <div class={classes!("flow", chosen.is_none().then_some("fitted"))}>
            <div class="canvas" ref={canvas} {onpointermove}>
                <div class="board" style={format!("--zoom:{zoom}")}>
                    <div class="columns" style={format!("zoom:{zoom}%")}>
                        { for columns.iter().map(|column| html! { <div class="column">{for column.iter().map(card)}</div> }) }
                        if columns.is_empty() && view.shows(PageControl::Model) {
                            <p class="starting">
                                { "Nothing is here yet. Under Model, add fields, a DataSource and stores. The arrow on a card's edge connects it to another." }
                            </p>
                        }
                    </div>
                    <Edges {shape} zoom={zoom as usize} />
                </div>
            </div>
            <div class="tools buttons">
                if view.shows(PageControl::Model) {
                    <button onclick={page.opening(Dialog::Model)}>
                        { Icon::Plus.html() }
                        { "Model…" }
                    </button>
                }
                { Icon::Minus.button("Zoom out", zoom_to(ZOOMS.into_iter().rfind(|&level| level < zoom))) }
                <button
                    title="Zoom to 100%"
                    onclick={zoom_to(Some(100))}
                >
                    { zoom }
                    { "%" }
                </button>
                { Icon::Plus.button("Zoom in", zoom_to(ZOOMS.into_iter().find(|&level| level > zoom))) }
            </div>
        </div>
    }
}

/// Scrolls the canvas, and on a phone the page, just far enough to show the card at work.
fn reveal_active(canvas: &NodeRef) {
    // The first view of a scenario leaves its title in sight.
    if canvas.cast::<Element>().is_some_and(|own| {
        own.has_attribute("data-seen") || own.set_attribute("data-seen", "").is_err()
    }) {
        // A closed DTP lies above its target, which is where its rows arrive.
        reveal(canvas, ".pill.active ~ .card");
        reveal(canvas, ".active[data-node]");
    }
}
