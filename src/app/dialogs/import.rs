//! A dropped file: a preview with proposed fields and key, its open questions, and one click to a running flow.

use stagelab::data::words::{count, printable};
use stagelab::files::{Proposal, ProposedField, Setting, Unreadable};
use stagelab::lab::view::capitalized;
use stagelab::lab::{Answer, Question};
use stagelab::model::ObjectKind;
use stagelab::scenario::proposed_scenario;
use yew::prelude::*;

use super::{Frame, tasks};
use crate::forms::{select, typed};
use crate::keeping::Whole;
use crate::page::{use_page, use_view};
use crate::state::Action;
use crate::widgets::{Busy, TroubleBox};

const SHOWN_ROWS: usize = 6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub file: String,
}

#[component]
pub fn Import(Props { file }: &Props) -> Html {
    let (page, view, chosen) = (use_page(), use_view(), use_state(Vec::<Setting>::new));
    let outcome = use_state(|| None::<Answer>);
    let (setter, engine) = (outcome.setter(), page.engine.clone());
    use_effect_with((file.clone(), (*chosen).clone()), move |(file, chosen)| {
        setter.set(None);
        engine.send(stagelab::lab::Command::Ask(Question::Proposal(file.clone(), chosen.clone())), move |answer| {
            setter.set(Some(answer).filter(|answer| *answer != Answer::Done))
        });
    });
    let settled = chosen.clone();
    let choose = Callback::from(move |setting: Setting| {
        // Another sheet has its own questions.
        let kept = settled.iter().filter(|own| own.key != setting.key && setting.key != "sheet").cloned();
        settled.set(kept.chain([setting.clone()]).collect());
    });
    let instead = view.objects.iter().filter(|object| object.kind == ObjectKind::DataSource).take(6).map(|source| {
        let task = tasks::load_file(source, Some(file));
        let onclick = page.on(move |page, _| page.dispatch(Action::Replace(task.clone().into())));
        html! { <button type="button" {onclick}>{"Load it into "}{&source.name}{"…"}</button> }
    });
    let (body, build) = match &*outcome {
        Some(Answer::Proposal(proposal)) => {
            let setter = outcome.setter();
            let onchange = Callback::from(move |own: Proposal| setter.set(Some(Answer::Proposal(own.into()))));
            let (mut whole, name) =
                (Whole::of_text(&proposed_scenario(proposal, file, &chosen), usize::MAX), file.clone());
            whole
                .files
                .push((name.clone(), wasm_bindgen::JsCast::unchecked_into(page.engine.files().get(&name.into()))));
            let onclick = page.on(move |page, _| page.open(whole.clone(), true));
            let build = html! { <button type="button" class="primary" disabled={!proposal.questions.is_empty()} {onclick}>{"Build a flow and run it"}</button> };
            (preview(proposal, &chosen, &choose, &onchange), build)
        }
        Some(Answer::Trouble(trouble)) => (html! { <TroubleBox trouble={trouble.clone()} /> }, Html::default()),
        _ => (html! { <Busy /> }, Html::default()),
    };
    html! { <Frame title={file.clone()} eyebrow="Your file, which stays in your browser" wide=true>{body}<div class="buttons end">{for instead}{build}</div></Frame> }
}

fn question(question: &Unreadable, choose: &Callback<Setting>) -> Html {
    let reading = |reading: &stagelab::files::Reading| {
        let setting = reading.setting.clone();
        html! { <button type="button" onclick={choose.reform(move |_| setting.clone())}>{&reading.label}</button> }
    };
    html! { <div class="callout"><p><strong>{"Which is right? "}</strong>{capitalized(&question.cause)}{"."}</p><div class="buttons">{for question.readings.iter().map(reading)}</div></div> }
}

fn preview(proposal: &Proposal, chosen: &[Setting], choose: &Callback<Setting>, onchange: &Callback<Proposal>) -> Html {
    let heading = |(at, field): (usize, &ProposedField)| {
        let (is_key, [retyped, rekeyed]) = (proposal.key.contains(&field.name), [(); 2].map(|()| proposal.clone()));
        let oninput = onchange.reform(move |event| {
            let mut own = retyped.clone();
            own.fields[at].kind = typed(event);
            own
        });
        let onchange = onchange.reform(move |_| {
            let (mut own, name) = (rekeyed.clone(), &rekeyed.fields[at].name);
            if is_key {
                own.key.retain(|key| key != name)
            } else {
                own.key.push(name.clone())
            }
            own
        });
        html! {
            <th scope="col" title={field.caption.clone()}>
                <b>{&field.name}</b>
                <input aria-label={format!("Type of {}", field.name)} type="text" size="10" value={field.kind.clone()} {oninput} />
                <label><input type="checkbox" aria-label={format!("{} is in the key", field.name)} checked={is_key} disabled={field.is_key_figure} {onchange} />{if field.is_key_figure { "figure" } else { "key" }}</label>
            </th>
        }
    };
    let row = |cells: &Vec<String>| html! { <tr>{for cells.iter().zip(&proposal.preview.numeric).map(|(cell, &numeric)| html! { <td class={classes!(numeric.then_some("number"))}>{printable(cell)}</td> })}</tr> };
    let sheets: Vec<_> = proposal.sheets.iter().map(|name| (name.clone(), name.clone())).collect();
    let sheet =
        chosen.iter().chain(&proposal.settings).find(|setting| setting.key == "sheet").map(|setting| &setting.value);
    let sheet = if let Some(stagelab::files::SettingValue::Text(name)) = sheet { name.as_str() } else { "" };
    let store = if proposal.key.is_empty() {
        "With no key, it goes to a write-optimized DSO"
    } else {
        "It goes to a standard DSO by the ticked key"
    };
    html! {
        <>
            if sheets.len() > 1 { <label class="line">{"Sheet"}{select("Sheet", &sheets, sheet, choose.reform(|name: String| Setting::new("sheet", name.as_str())))}</label> }
            {for proposal.questions.iter().map(|own| question(own, choose))}
            <div class="framed"><div class="grid preview">
                <table aria-label="Preview"><thead><tr>{for proposal.fields.iter().enumerate().map(heading)}</tr></thead><tbody>{for proposal.preview.rows.iter().take(SHOWN_ROWS).map(row)}</tbody></table>
            </div></div>
            <p>{format!("{}. {store}, and on to a cube.", count(proposal.row_count, "row"))}</p>
            <ul class="muted">{for proposal.notes.iter().map(|note| html! { <li>{crate::widgets::with_code(note)}</li> })}</ul>
        </>
    }
}
