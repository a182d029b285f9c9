//! Shows all that a deletion takes along before it is done, or what stands in its way.

use stagelab::engine::Remedy;
use stagelab::lab::questions::PreviewDeletion;
use stagelab::lab::{Command, Notice};
use stagelab::model::Node;
use yew::prelude::*;

use super::frame::{Depth, Frame};
use crate::page::{use_answer, use_page};
use crate::state::Action;
use crate::widgets::NoticeBox;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub question: PreviewDeletion,
    pub step: Node,
}

#[component]
pub fn Deletion(Props { title, question, step }: &Props) -> Html {
    let page = use_page();
    let depth = use_context::<Depth>().map_or(0, |depth| depth.0);
    let answer = use_answer(Some(question.clone()));
    // The refusal whose way out the user has taken.
    let answered = use_state(|| None::<Notice>);
    // A way out, such as emptying the store, may take the request along. That was all that this dialog was for.
    let is_achieved = answer == Some(Ok(None)) && answered.is_some();
    use_effect_with((is_achieved, page.clone()), move |(is_achieved, page)| {
        if *is_achieved {
            page.dispatch(Action::Finish(depth));
        }
    });
    let mut submits = Vec::new();
    let body = match answer {
        Some(Ok(Some(effects))) => {
            submits.push(("Delete".into(), Command::Act(step.clone())));
            html! {
                <ul class="effects">
                    { for effects.iter().map(|effect| html! { <li>{effect}</li> }) }
                </ul>
            }
        }
        Some(Err(notice)) => {
            let intro = match answered.as_ref().is_some_and(|earlier| *earlier != notice) {
                true => "That worked. Something else stands in the way too.",
                false => "BW refuses this deletion.",
            };
            let refusal = notice.clone();
            let onremedy = page.on(move |page, remedy| match remedy {
                // These are done in place of the deletion, which would still be refused afterwards.
                Remedy::DeleteRows(_) | Remedy::DeleteLoad(_) => {
                    page.dispatch(Action::Close(depth))
                }
                _ => answered.set(Some(refusal.clone())),
            });
            html! { <><p>{ intro }</p><NoticeBox {notice} {onremedy} /></> }
        }
        Some(Ok(None)) => html! { <p>{ "Nothing of it is left to delete." }</p> },
        None => Html::default(),
    };
    html! { <Frame {title} {submits} is_edited=false>{ body }</Frame> }
}
