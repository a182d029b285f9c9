//! Renames a part of the model, and every reference to it.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::check::problems;
use super::model_history::{DefinitionPath, ModelHistory};
use super::references::{Names, Reference, Syntax, ends_in_name, references};
use super::text::outline::{joined, outline};
use super::text::splicing::{dotted, node_at, update};
use super::text::steps;
use super::text::syntax;
use super::text::{closed, opened, step_path};
use super::{Scenario, verb};
use crate::data::{Field, PROVIDER_FIELD};
use crate::model::{
    Diagnostic, Node, TEXTS_SUFFIX, TableKind, TableName, TimePart, change_keys, check_name,
    is_variant_field, name_of,
};

pub(super) struct Renaming<'a> {
    pub names: &'a Names,
    pub old: &'a str,
    pub new: &'a str,
    pub is_field: bool,
}

/// The pieces of a line of `rows` between its bars.
pub(super) fn cells(line: &str) -> Vec<&str> {
    let (mut first, mut is_quoted) = (None, false);
    let is_bar = |letter: char| {
        first = first.or(Some(letter).filter(|letter| !letter.is_whitespace()));
        is_quoted ^= letter == '"' && first == Some('"');
        let is_bar = letter == '|' && !is_quoted;
        first = first.filter(|_| !is_bar);
        is_bar
    };
    line.split(is_bar).collect()
}

pub(super) fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

impl<'a> Renaming<'a> {
    pub fn new(names: &'a Names, old: &'a str, new: &'a str) -> Renaming<'a> {
        Renaming {
            names,
            old,
            new,
            is_field: names.find(old).is_some_and(|own| own.section == "field"),
        }
    }

    /// The new form of a name, or of one that is made from it: `X/TEXTS`, `T_X`, `A__B`, `STORE_FIELD`.
    pub fn name(&self, name: &str) -> Option<String> {
        self.known(name).filter(|renamed| renamed != name)
    }

    /// Like [`Self::name`], but gives a name that stays as it is too.
    fn known(&self, name: &str) -> Option<String> {
        if let Some(known) = self.names.find(name) {
            return Some(match &known.made_for {
                _ if known.name == self.old => self.new.into(),
                Some(adso) if adso == self.old => {
                    [&name[..name.len() - adso.len()], self.new].concat()
                }
                _ => name.into(),
            });
        }
        if let Some(field) = name.strip_suffix(TEXTS_SUFFIX) {
            return Some(self.known(field)? + TEXTS_SUFFIX);
        }
        name.match_indices('_').find_map(|(at, _)| {
            let (left, link) = (&name[..at], if name[at..].starts_with("__") { "__" } else { "_" });
            self.names.find(left)?;
            Some([&self.known(left)?, link, &self.known(&name[at + link.len()..])?].concat())
        })
    }

    fn exact(&self, name: &str) -> Option<String> {
        self.name(name).filter(|_| self.names.find(name).is_none_or(|known| known.name == name))
    }

    /// `X` before a mark, as in `X.active` and `X#3`.
    fn before(&self, text: &str, mark: char) -> Option<String> {
        let (name, rest) = text.split_at(text.find(mark)?);
        Some(self.exact(name)? + rest)
    }

    /// The new heading of a column in a step. The columns of monitors are no fields.
    pub fn column(&self, title: &str, step: &Node) -> Option<String> {
        let table = step.get("expect").and_then(Node::scalar).and_then(TableName::parse);
        let is_technical = table.is_some_and(|table| {
            table.kind.lists_requests()
                || (table.kind == TableKind::Sids && self.exact(&table.owner).is_none())
        });
        self.name(title)
            .filter(|_| !is_technical && (self.is_field || self.names.find(title).is_none()))
    }

    /// Renames the headings, and the cells that name a request, a provider or a subscriber.
    fn rows(&self, text: &str, step: &Node) -> String {
        let (mut header, mut renamed) = (Vec::new(), String::new());
        for line in text.split_inclusive('\n') {
            let (cells, is_header) = (cells(line), header.is_empty());
            let cell = |(column, cell): (usize, &&str)| {
                let new = match header
                    .get(column)
                    .map(|title: &&str| bare(title).to_ascii_uppercase())
                    .as_deref()
                {
                    _ if is_header => self.column(bare(cell), step),
                    Some("REQUEST") => self.before(bare(cell), '#'),
                    Some(PROVIDER_FIELD) => self.exact(bare(cell)),
                    Some("SUBSCRIBER")
                        if TableName::parse(verb(step).1)
                            .is_some_and(|table| table.kind == TableKind::QueueRequests) =>
                    {
                        self.exact(bare(cell))
                    }
                    _ => None,
                };
                let Some(new) = new else { return cell.to_string() };
                // The bars stay in line as far as the padding allows.
                let (new, width) = (cell.replacen(bare(cell), &new, 1), cell.chars().count() - 1);
                if cell.ends_with(' ') { format!("{:width$} ", new.trim_end()) } else { new }
            };
            renamed += &cells.iter().enumerate().map(cell).collect::<Vec<_>>().join("|");
            if is_header && !line.trim().is_empty() {
                header = cells;
            }
        }
        renamed
    }

    /// The new text of a reference, if it has the name.
    pub fn apply(&self, reference: &Reference, root: &Node) -> Option<String> {
        let (text, step) = (reference.text, || node_at(root, &reference.owner(1)));
        match reference.syntax {
            Syntax::Key if reference.keys.starts_with(&["step", "total"]) => {
                self.column(text, step()?)
            }
            Syntax::Key | Syntax::Name => self.exact(text),
            Syntax::Table => self.before(text, '.'),
            Syntax::Request => self.before(text, '#'),
            Syntax::Change => {
                let keys = change_keys(text);
                let key = |(at, written): (usize, &str)| match self.exact(keys[at]) {
                    Some(new) if ends_in_name(&keys[..=at]) => written.replacen(keys[at], &new, 1),
                    _ => written.into(),
                };
                Some(text.split('.').enumerate().map(key).collect::<Vec<_>>().join("."))
            }
            Syntax::Rows => Some(self.rows(text, step()?)),
            Syntax::Code(language) => Some(self.code(text, language)),
        }
        .filter(|new| new != text)
    }
}

/// A field that a file is loaded into gets its old name as its caption, if it has none.
fn keep_heading(text: &str, root: &Node, old: &str) -> String {
    let (all, mut text) = (references(root), text.to_owned());
    let is_file = |source: &str| {
        steps(root).iter().any(|step| step.get("file").is_some() && verb(step).1 == source)
    };
    let is_listed = |own: &Reference| matches!(own.keys[..], ["datasource", source, "fields"] if is_file(source));
    if all.iter().any(|own| own.text == old && is_listed(own)) {
        let changes = steps(root)
            .iter()
            .enumerate()
            .filter(|(_, step)| change_keys(verb(step).1) == ["field", old]);
        for path in changes
            .map(|(at, _)| joined(&step_path(at), "to"))
            .chain([vec!["field".into(), old.into()]])
        {
            if let Some(field) = node_at(root, &path).filter(|field| field.get("caption").is_none())
            {
                let mut long = field
                    .scalar()
                    .map_or_else(|| field.clone(), |kind| Node::table([("type", kind.into())]));
                long.set(&["caption"], old.into());
                text = update(&text, &path, Some(field), &long);
            }
        }
    }
    text
}

/// The field with its first type, whether the starting model has it or a step adds it.
fn field_named(history: &ModelHistory, name: &str) -> Option<Rc<Field>> {
    let version = history.find(name).filter(|version| version.definition.section() == "field")?;
    let kind = version.node.get("type").unwrap_or(&version.node).scalar()?.parse().ok()?;
    Some(Field::plain(name, kind))
}

/// A rule that names no fiscal year variant finds that field by its name. So the rules that could lose
/// sight of it get the field as their `variant`.
fn keep_variant(
    text: &str,
    history: &ModelHistory,
    field: &Field,
    new: &str,
) -> Result<String, Diagnostic> {
    let mut text = text.to_owned();
    let was_variant = is_variant_field(field);
    if was_variant == is_variant_field(&Field::plain(new, field.kind)) {
        return Ok(text);
    }
    let (_, root) = opened(&text)?;
    let is_fiscal = |name: &str| {
        field_named(history, name)
            .and_then(|field| TimePart::of(&field))
            .is_some_and(TimePart::is_fiscal)
    };
    for rule in references(&root) {
        let ["transformation", transformation, _, target, "time" | "key_date"] = rule.keys[..]
        else {
            continue;
        };
        let sibling = |key: &str| joined(&rule.path[..rule.path.len() - 1], key);
        let may_be_fiscal =
            is_fiscal(target) || is_fiscal(rule.text) || node_at(&root, &sibling("to")).is_some();
        if !may_be_fiscal || node_at(&root, &sibling("variant")).is_some() {
            continue;
        }
        // A transformation that has no such field on either side cannot name it, and does not need it.
        let pinned = update(&text, &sibling("variant"), None, &field.name.as_str().into());
        if !problems(&pinned).is_empty() {
            continue;
        }
        if !was_variant {
            let message = format!(
                "the rule for {target} in {transformation} would take {new} as its fiscal year variant"
            );
            return Err(Diagnostic::new(message, "Name the variant in that rule first."));
        }
        text = pinned;
    }
    Ok(text)
}

/// A name can say what kind of time its field holds. Rules into the field get that as `to`, and rules
/// from it have no such key.
fn keep_time(text: &str, root: &Node, field: &Field, new: &str) -> Result<String, Diagnostic> {
    let (mut text, old) = (text.to_owned(), field.name.as_str());
    let Some(part) = TimePart::of(field)
        .filter(|&part| TimePart::of(&Field::plain(new, field.kind)) != Some(part))
    else {
        return Ok(text);
    };
    let part = name_of(TimePart::CHOICES, part);
    for rule in references(root) {
        let path = joined(&rule.path[..rule.path.len() - 1], "to");
        match rule.keys[..] {
            ["transformation", name, _, _, "time" | "key_date"] if rule.text == old => {
                let message = format!(
                    "{name} reads a {part} from {old}, and the name {new} would say otherwise"
                );
                return Err(Diagnostic::new(
                    message,
                    "Keep WEEK in the name of a week, and FISC in that of a fiscal year.",
                ));
            }
            ["transformation", _, _, target, "time"] if target == old && rule.path.len() > 3 => {
                text = if node_at(root, &path).is_none() {
                    update(&text, &path, None, &part.into())
                } else {
                    text
                };
            }
            _ => {}
        }
    }
    Ok(text)
}

/// Renames a field, object, provider, transformation, DTP or chain in a scenario without problems.
pub fn rename(text: &str, old: &str, new: &str) -> Result<String, Diagnostic> {
    let scenario = Scenario::parse(text, &[]).map_err(|mut problems| problems.remove(0))?;
    let (own, root) = opened(text)?;
    let names = Names::of(&root);
    let made_for = &names.defined(old)?.made_for;
    let history = ModelHistory::of(&scenario);
    let refusal = |message: String, hint: &str| Err(Diagnostic::new(message, hint));
    check_name(new)?;
    if let Some(other) = names.find(new).filter(|other| other.name != old) {
        let owner = DefinitionPath::new(&other.section, &other.name).in_words();
        return refusal(format!("the name {new} is taken by {owner}"), "Choose another.");
    } else if old == new {
        return Ok(text.into());
    }
    if let Some(adso) = made_for {
        // `create_adso` names its DTP and its transformation itself, so they need steps of their own first.
        return rename(&history.with_adso_spelled_out(adso).text(text), old, new);
    }
    let own = keep_heading(&own, &root, old);
    let keep_meaning = |field: Rc<Field>| {
        keep_variant(&keep_time(&own, &root, &field, new)?, &history, &field, new)
    };
    let timed = field_named(&history, old).map(keep_meaning).transpose()?;
    let (own, root) = opened(&timed.unwrap_or(own))?;
    let (renaming, all) = (Renaming::new(&names, old, new), references(&root));
    let changes: HashMap<_, _> = all
        .iter()
        .filter_map(|own| {
            Some((
                (&own.path[..], own.syntax == Syntax::Key),
                (own.text, renaming.apply(own, &root)?),
            ))
        })
        .collect();
    let (entries, mut renamed, mut done) = (outline(&own), String::new(), 0);
    for entry in &entries {
        let keys = entry.keys.iter().map(|(length, span)| (&entry.path[..*length], true, span));
        for (path, is_key, Range { start, end }) in
            keys.chain([(&entry.path[..], false, &entry.value)])
        {
            let (Some((before, after)), written) =
                (changes.get(&(path, is_key)), &own[*start..*end])
            else {
                continue;
            };
            renamed += &own[done..*start];
            renamed += &match written.rfind(before).filter(|_| written.starts_with(['"', '\''])) {
                Some(at) => [&written[..at], after, &written[at + before.len()..]].concat(),
                None if is_key => dotted(std::slice::from_ref(after)),
                None => syntax::to_toml(&after.as_str().into()).to_string(),
            };
            done = *end;
        }
    }
    renamed += &own[done..];
    match problems(&renamed).first() {
        None => Ok(closed(text, renamed)),
        Some(problem) => refusal(
            format!("{old} cannot be renamed to {new}: {}", problem.message),
            &problem.hint.to_string(),
        ),
    }
}
