//! A file's first and last rows under their fields, whose types and key can be changed.

use stagelab::data::Kind;
use stagelab::data::words::{count, list, printable, quoted};
use stagelab::files::{Proposal, ProposedField};
use yew::prelude::*;

use super::choices::{Choice, Choices, choosing};
use crate::forms::typed;
use crate::widgets::{figure, notes, with_code};

const USUAL_TYPES: [&str; 11] = [
    "CHAR(10)",
    "CHAR(60)",
    "NUMC(6)",
    "DATS",
    "TIMS",
    "CUKY",
    "UNIT",
    "INT",
    "DEC(17,2)",
    "CURR(17,2)",
    "QUAN(17,3)",
];
const MAX_KEY_FIELDS: usize = 16;

/// `outlook` says what a load into the present model would do, if that has a DataSource.
pub fn preview(
    proposal: &Proposal,
    choices: &UseReducerHandle<Choices>,
    outlook: Option<Html>,
) -> Html {
    let row = |cells: &Vec<String>| {
        let cell = |(text, &is_numeric): (&String, &bool)| {
            html! {
                <td class={classes!(is_numeric.then_some("number"))}>
                    if is_numeric { { figure(text) } } else { { printable(text) } }
                </td>
            }
        };
        html! { <tr>{ for cells.iter().zip(&proposal.preview.numeric).map(cell) }</tr> }
    };
    let unshown =
        proposal.row_count.saturating_sub(proposal.preview.rows.len() + proposal.last_rows.len());
    html! {
        <>
            <div role="status" class="misfits">{ notes(&problems(proposal, choices)) }</div>
            <div class="framed">
                <div class="grid preview">
                    <table aria-label="Preview">
                        <thead>
                            <tr>
                                { for proposal.fields.iter().map(|field| heading(field, proposal, choices)) }
                            </tr>
                        </thead>
                        <tbody>
                            { for proposal.preview.rows.iter().map(row) }
                            if unshown > 0 {
                                <tr class="gap">
                                    <td colspan={proposal.fields.len().to_string()}>
                                        { format!("… {}", count(unshown, "more row")) }
                                    </td>
                                </tr>
                            }
                            { for proposal.last_rows.iter().map(row) }
                        </tbody>
                    </table>
                </div>
            </div>
            <datalist id="usual-types">
                { for USUAL_TYPES.map(|kind| html! { <option value={kind} /> }) }
            </datalist>
            <p>
                <strong>{ count(proposal.row_count, "row") }{ ". " }</strong>
                if outlook.is_some() {
                    { "The types and the key above are only for a new flow. A load keeps those of your model." }
                } else {
                    { meaning_of_key(proposal, choices) }
                }
            </p>
            if let Some(outlook) = outlook {
                { outlook }
                <p class="muted">
                    { "If you build a new flow instead: " }
                    { meaning_of_key(proposal, choices) }
                </p>
            }
            if !proposal.notes.is_empty() {
                <ul class="muted">
                    { for proposal.notes.iter().map(|note| html! { <li>{with_code(&note.to_string())}</li> }) }
                </ul>
            }
        </>
    }
}

fn heading(
    field: &ProposedField,
    proposal: &Proposal,
    choices: &UseReducerHandle<Choices>,
) -> Html {
    let name = &field.name;
    let kind = choices
        .types
        .iter()
        .find(|(other, _)| other == name)
        .map_or(&field.kind, |(_, text)| text)
        .clone();
    let is_in_key = proposal.key.contains(name);
    let retyped = name.clone();
    let oninput =
        choosing(choices, move |event| Choice::Type { field: retyped.clone(), text: typed(event) });
    let ticked = name.clone();
    let onchange =
        choosing(choices, move |_| Choice::Key { field: ticked.clone(), is_in_key: !is_in_key });
    let is_key_full = !is_in_key && proposal.key.len() >= MAX_KEY_FIELDS;
    html! {
        <th scope="col" title={field.caption.clone()}>
            <b>{ name }</b>
            <input
                aria-label={format!("Type of {name}")}
                aria-invalid={kind.parse::<Kind>().is_err().to_string()}
                type="text"
                size="13"
                list="usual-types"
                autocomplete="off"
                spellcheck="false"
                disabled={field.holds_record_modes}
                value={kind.clone()}
                {oninput}
            />
            if field.is_key_figure {
                <span class="role">{ "key figure" }</span>
            } else if !field.holds_record_modes {
                <label>
                    <input
                        type="checkbox"
                        aria-label={format!("{name} is in the key")}
                        checked={is_in_key}
                        disabled={is_key_full}
                        {onchange}
                    />
                    { "key" }
                </label>
            }
        </th>
    }
}

/// What keeps a flow from being built with the types as they stand.
pub fn problems(proposal: &Proposal, choices: &Choices) -> Vec<String> {
    let unsound = choices.types.iter().filter_map(|(field, text)| {
        let cause = text.parse::<Kind>().err()?;
        Some(format!("{field} cannot be {}: {cause}.", quoted(text)))
    });
    let unlisted = proposal.misfit_count - proposal.misfits.len();
    let rest = (unlisted > 0)
        .then(|| format!("The types cannot hold {} either.", count(unlisted, "more value")));
    let misfits =
        proposal.misfits.iter().map(ToString::to_string).chain(rest).collect::<Vec<_>>().join(" ");
    unsound.chain(Some(misfits).filter(|text| !text.is_empty())).collect()
}

fn meaning_of_key(proposal: &Proposal, choices: &Choices) -> String {
    if proposal.key.is_empty() {
        return "With no key, they go to a write-optimized DSO and on to a cube. Every row is added, so loading the \
                same rows again doubles the totals."
            .into();
    }
    let key = list(&proposal.key);
    let meaning = match choices.has_shortened_key() {
        true => {
            format!("Of rows with the same {key} only the last is kept, within this file as well.")
        }
        false => format!(
            "If a later file has a row with the same {key}, that row replaces the earlier one. Any other row is added."
        ),
    };
    format!("They go to a standard DSO and on to a cube. {meaning}")
}

/// What the key of a store that a DataSource feeds means for this file. Unless the DataSource is the file's
/// home, only repeated keys are worth a word.
pub fn key_of_store(proposal: &Proposal, source: &str, store: &str, is_home: bool) -> Option<Html> {
    let key = proposal.store_keys.iter().find(|key| key.store == store)?;
    let fields = list(&key.fields);
    let meaning = format!("{source} feeds {store}, which keeps one row for each {fields}.");
    if key.repeating_rows == 0 {
        return is_home.then(|| html! { <p>{ meaning }</p> });
    }
    let warning = format!(
        "This file has {} with the same {fields} as an earlier row. Where a figure is overwritten, only the last counts.",
        count(key.repeating_rows, "row")
    );
    Some(html! { <div class="callout"><p>{ meaning }{ " " }<strong>{ warning }</strong></p></div> })
}
