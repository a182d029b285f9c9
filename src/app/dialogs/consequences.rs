//! What one change in a definition's form means for its other controls.

use stagelab::lab::view::View;
use stagelab::model::Node;

use crate::forms::names_of;

const RECORD_MODE: &str = stagelab::data::RecordMode::FIELD;

/// The draft as the user has changed it, with the other controls brought into line.
pub fn with_consequences(section: &str, view: &View, before: &Node, mut after: Node) -> Node {
    match section {
        "dso" | "adso" | "source_table" => keep_key_and_data_apart(before, &mut after),
        "datasource" if after.get("table") != before.get("table") => {
            follow_source_table(view, &mut after)
        }
        "dtp" if after.get("source") != before.get("source") => {
            let source = after.get("source").and_then(Node::scalar).unwrap_or_default();
            after.set(&["mode"], first_mode(view, source).into());
        }
        _ => {}
    }
    after
}

/// A new DTP is a delta DTP, if its source gives a delta.
pub fn first_mode(view: &View, source: &str) -> &'static str {
    if view.object(source).is_none_or(|source| source.gives_delta()) { "delta" } else { "full" }
}

/// A field is in the key or among the data. One that leaves the key stays in the store.
fn keep_key_and_data_apart(before: &Node, after: &mut Node) {
    let old_key = names_of(before.get("key"));
    let mut key = names_of(after.get("key"));
    let mut data = names_of(after.get("data"));
    if key != old_key {
        data.retain(|name| !key.contains(name));
        data.extend(old_key.into_iter().filter(|name| !key.contains(name)));
        after.set(&["data"], Node::list(data));
    } else if key.iter().any(|name| data.contains(name)) {
        key.retain(|name| !data.contains(name));
        after.set(&["key"], Node::list(key));
    }
}

/// An extractor delivers only fields of its table. It needs RECORDMODE too, or its before images
/// and deletions would pass for new rows.
fn follow_source_table(view: &View, draft: &mut Node) {
    let Some(table) = draft.get("table").and_then(Node::scalar).and_then(|name| view.object(name))
    else {
        // Without a table, all else that the form had is a setting of an extractor that is gone.
        *draft = Node::table(
            ["name", "fields"].into_iter().filter_map(|key| Some((key, draft.get(key)?.clone()))),
        );
        return;
    };
    let mut fields = names_of(draft.get("fields"));
    fields.retain(|name| table.fields.iter().any(|field| field.name == *name));
    if fields.is_empty() {
        fields.extend(table.fields.iter().map(|field| field.name.clone()));
    }
    fields.push(RECORD_MODE.into());
    draft.set(&["fields"], Node::list(fields));
}
