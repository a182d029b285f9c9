//! Writes a scenario for a file that has none.
//!
//! The file is loaded into a DataSource, goes on into a DSO, and from there into a cube. The
//! fields, their types and the DSO's key come from a [`Proposal`].

use super::Verb;
use crate::files::{Proposal, ProposedField, Setting, SettingValue};

/// `chosen` are the answers to the proposal's questions.
pub fn proposed_scenario(proposal: &Proposal, file: &str, chosen: &[Setting]) -> String {
    // RECORDMODE is built in, so the column that holds it gets no field.
    let fields: Vec<&ProposedField> =
        proposal.fields.iter().filter(|field| !field.holds_record_modes).collect();
    let [source, store, cube] = ["FILE", "STORE", "CUBE"].map(|stem| unused_name(stem, &fields));
    // A cube needs a SID for every value, so it leaves out the fields with values that get none.
    let cube_fields: Vec<&ProposedField> =
        fields.iter().copied().filter(|field| field.value_without_sid.is_none()).collect();
    let has_key = !proposal.key.is_empty();
    let has_cube = !cube_fields.is_empty();

    let mut text = format!("format = 1\ntitle = {}\n", toml_text(file));
    // A list of the characters that this file has would not do for the next one.
    text += "\n[settings]\npermitted_characters = \"ALL_CAPITAL\"\n";
    text += "\n[field]\n";
    text.extend(fields.iter().map(|field| field_line(field)));
    text += &format!("\n[datasource.{source}]\nfields = {}\n", name_list(&proposal.fields));

    let (key, data): (Vec<_>, Vec<_>) =
        fields.iter().copied().partition(|field| proposal.key.contains(&field.name));
    let kind = if has_key { "standard" } else { "write-optimized" };
    text += &format!("\n[dso.{store}]\ntype = \"{kind}\"\n");
    text += &format!("key = {}\ndata = {}\n", name_list(key), name_list(data));
    if has_key && cube_fields.len() < fields.len() {
        text += "sids = \"never\"\n";
    }
    if has_cube {
        text += &format!("\n[cube.{cube}]\nfields = {}\n", name_list(cube_fields));
    }
    text += &dtp_block(&source, &store);
    if has_cube {
        text += &dtp_block(&store, &cube);
    }

    // The load states how the file is read. The user's answers replace what was worked out.
    text += &step_block(Verb::Load, &source);
    text += &format!("file = {}\n", toml_text(file));
    let is_unanswered = |setting: &&Setting| chosen.iter().all(|answer| answer.key != setting.key);
    for setting in proposal.settings.iter().filter(is_unanswered).chain(chosen) {
        text += &format!("{setting}\n");
    }
    text += &step_block(Verb::Run, &format!("TO_{store}"));
    if has_key {
        text += &step_block(Verb::Activate, &store);
    }
    if has_cube {
        text += &step_block(Verb::Run, &format!("TO_{cube}"));
    }
    text
}

/// `stem`, with a number if a field has the name that the object or its DTP would get.
fn unused_name(stem: &str, fields: &[&ProposedField]) -> String {
    let is_taken = |name: &str| fields.iter().any(|field| field.name == name);
    let mut name = stem.to_owned();
    let mut number = 0;
    while is_taken(&name) || is_taken(&format!("TO_{name}")) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

fn dtp_block(source: &str, target: &str) -> String {
    format!("\n[dtp.TO_{target}]\nsource = \"{source}\"\ntarget = \"{target}\"\n")
}

fn step_block(verb: Verb, subject: &str) -> String {
    format!("\n[[step]]\n{} = {}\n", verb.keyword(), toml_text(subject))
}

/// A field as its type alone, or as a table if it has options.
fn field_line(field: &ProposedField) -> String {
    let mut options = Vec::new();
    if !field.caption.eq_ignore_ascii_case(&field.name) {
        options.push(format!("caption = {}", toml_text(&field.caption)));
    }
    if field.lowercase {
        options.push("lowercase = true".into());
    }
    if field.alpha {
        options.push("conversion = \"ALPHA\"".into());
    }
    if let Some(currency) = &field.currency {
        options.push(format!("currency = {}", toml_text(currency)));
    }
    if let Some(unit) = &field.unit {
        options.push(format!("unit = {}", toml_text(unit)));
    }
    let kind = toml_text(&field.kind);
    if options.is_empty() {
        return format!("{} = {kind}\n", field.name);
    }
    format!("{} = {{ type = {kind}, {} }}\n", field.name, options.join(", "))
}

fn name_list<'a>(fields: impl IntoIterator<Item = &'a ProposedField>) -> String {
    let name = |field: &ProposedField| {
        toml_text(if field.holds_record_modes { "RECORDMODE" } else { &field.name })
    };
    format!("[{}]", fields.into_iter().map(name).collect::<Vec<_>>().join(", "))
}

fn toml_text(text: &str) -> String {
    SettingValue::from(text).to_string()
}
