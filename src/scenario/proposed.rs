//! The scenario for a file that has none: a DataSource, a DSO and a cube, and the steps that fill them.

use crate::files::{Proposal, ProposedField, Setting, SettingValue};

fn toml_text(text: &str) -> String {
    SettingValue::from(text).to_string()
}

fn name_list<'a>(fields: impl Iterator<Item = &'a ProposedField>) -> String {
    format!(
        "[{}]",
        fields
            .map(|field| toml_text(if field.holds_record_modes {
                "RECORDMODE"
            } else {
                &field.name
            }))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn definition(field: &ProposedField) -> String {
    let options = [
        (!field.caption.eq_ignore_ascii_case(&field.name))
            .then(|| format!("caption = {}", toml_text(&field.caption))),
        field.lowercase.then(|| "lowercase = true".into()),
        field.alpha.then(|| "conversion = \"ALPHA\"".into()),
        field.currency.as_ref().map(|name| format!("currency = {}", toml_text(name))),
        field.unit.as_ref().map(|name| format!("unit = {}", toml_text(name))),
    ];
    match options.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        options if options.is_empty() => format!("{} = {}\n", field.name, toml_text(&field.kind)),
        options => format!("{} = {{ type = {}, {options} }}\n", field.name, toml_text(&field.kind)),
    }
}

/// `chosen` are the answers to the proposal's questions.
pub fn proposed_scenario(proposal: &Proposal, file: &str, chosen: &[Setting]) -> String {
    let own = || proposal.fields.iter().filter(|field| !field.holds_record_modes);
    let free = |name: &str| {
        let mut names =
            (0..).map(|number| if number == 0 { name.into() } else { format!("{name}_{number}") });
        names
            .find(|name| {
                own().all(|field| field.name != *name && field.name != format!("TO_{name}"))
            })
            .unwrap_or_default()
    };
    let [source, store, cube] = ["FILE", "STORE", "CUBE"].map(free);
    let (is_keyed, has_sids) =
        (!proposal.key.is_empty(), own().all(|field| field.value_without_sid.is_none()));
    let mut text = format!("format = 1\ntitle = {}\n", toml_text(file));
    // A list of the characters that this file has would not do for the next one.
    text += "\n[settings]\npermitted_characters = \"ALL_CAPITAL\"\n";
    text += &format!("\n[field]\n{}", own().map(definition).collect::<String>());
    text += &format!("\n[datasource.{source}]\nfields = {}\n", name_list(proposal.fields.iter()));
    let [key, data] = [true, false].map(|in_key| {
        name_list(own().filter(|field| proposal.key.contains(&field.name) == in_key))
    });
    text += &format!(
        "\n[dso.{store}]\ntype = \"{}\"\nkey = {key}\ndata = {data}\n",
        if is_keyed { "standard" } else { "write-optimized" }
    );
    text += if is_keyed && !has_sids { "sids = \"never\"\n" } else { "" };
    let facts = || own().filter(|field| field.value_without_sid.is_none());
    let flows = [(&source, &store), (&store, &cube)];
    let flows = &flows[..1 + usize::from(facts().next().is_some())];
    text.extend(
        (flows.len() > 1).then(|| format!("\n[cube.{cube}]\nfields = {}\n", name_list(facts()))),
    );
    text.extend(
        flows
            .iter()
            .map(|(from, to)| format!("\n[dtp.TO_{to}]\nsource = \"{from}\"\ntarget = \"{to}\"\n")),
    );
    text += &format!("\n[[step]]\nload = \"{source}\"\nfile = {}\n", toml_text(file));
    let settled =
        proposal.settings.iter().filter(|setting| chosen.iter().all(|own| own.key != setting.key));
    text.extend(settled.chain(chosen).map(|setting| format!("{setting}\n")));
    let steps = [
        Some(format!("run = \"TO_{store}\"")),
        is_keyed.then(|| format!("activate = \"{store}\"")),
        (flows.len() > 1).then(|| format!("run = \"TO_{cube}\"")),
    ];
    text.extend(steps.into_iter().flatten().map(|step| format!("\n[[step]]\n{step}\n")));
    text
}
