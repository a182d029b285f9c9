//! Turns the English catalogue into Rust, so that the compiler checks each use of a message.
//!
//! ```text
//! # $rows (Count)
//! RowsWait = { $rows } rows wait in { $table }.    pub struct RowsWait { rows: Count, table: Text }
//! ```
//!
//! `src/message/mod.rs` says how messages are written and used.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement};
use fluent_syntax::{parser, serializer};

const CATALOGUE: &str = "messages/en";

fn main() {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let mut facts = String::new();
    let mut library = String::new();
    let mut page = String::new();
    let mut command = String::new();
    for folder in sorted_paths(Path::new(CATALOGUE)).iter().filter(|path| path.is_dir()) {
        // A program carries only the messages that it can show.
        let part = match folder.file_name().and_then(OsStr::to_str) {
            Some("app") => &mut page,
            Some("cli") => &mut command,
            _ => &mut library,
        };
        for file in sorted_paths(folder) {
            *part += &read_messages(&file, &mut facts);
        }
    }

    // The WebAssembly modules are handed their messages: see `add_catalogue`.
    let is_module = env::var_os("CARGO_FEATURE_API").is_some()
        && env::var_os("CARGO_CFG_TARGET_ARCH").is_some_and(|target| target == "wasm32");
    let built_in = if is_module { String::new() } else { format!("{library}{page}{command}") };
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names a folder for output"));
    for (name, text) in [
        ("facts.rs", facts),
        ("library.ftl", library),
        ("page.ftl", page),
        ("built_in.ftl", built_in),
    ] {
        fs::write(output.join(name), text).expect("the output folder can be written");
    }
}

fn sorted_paths(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder).expect("the catalogue is made of folders");
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Adds a file's messages to `facts`, and gives them back without their comments.
fn read_messages(file: &Path, facts: &mut String) -> String {
    let text = fs::read_to_string(file).expect("a catalogue is UTF-8 text");
    let mut resource = parser::parse(text.as_str()).unwrap_or_else(|(_, errors)| {
        let line = 1 + text[..errors[0].pos.start].matches('\n').count();
        panic!("{}:{line}: {}", file.display(), errors[0])
    });
    resource.body.retain(|entry| matches!(entry, Entry::Message(_) | Entry::Term(_)));
    for entry in &mut resource.body {
        if let Entry::Message(message) = entry {
            *facts += &fact(message);
            message.comment = None;
        }
    }
    serializer::serialize(&resource)
}

/// A struct with a typed field for each argument, and its conversion into a `Message`.
fn fact(message: &Message<&str>) -> String {
    let id = message.id.name;
    let arguments = arguments(message);
    let names: Vec<&str> = arguments.keys().copied().collect();
    let mut fields = String::new();
    let mut values = String::new();
    for (name, kind) in &arguments {
        _ = write!(fields, "pub {name}: argument::{kind}, ");
        _ = write!(values, "_fact.{name}.0, ");
    }
    format!(
        "pub struct {id} {{ {fields} }}
        impl From<{id}> for crate::message::Message {{
            #[inline]
            fn from(_fact: {id}) -> Self {{ Self::fact({id:?}, &{names:?}, [{values}]) }}
        }}\n"
    )
}

/// The name and type of each argument. One that the comment does not give a type is `Text`.
fn arguments<'a>(message: &Message<&'a str>) -> BTreeMap<&'a str, &'a str> {
    let mut variables = Vec::new();
    if let Some(pattern) = &message.value {
        variables_of_pattern(pattern, &mut variables);
    }
    let mut arguments: BTreeMap<_, _> = variables.into_iter().map(|name| (name, "Text")).collect();
    let comment = message.comment.iter().flat_map(|comment| &comment.content);
    for declaration in comment.flat_map(|line| line.split('$').skip(1)) {
        let typed = declaration.split_once(')').and_then(|(start, _)| start.split_once(" ("));
        if let Some((name, kind)) = typed {
            arguments.insert(name, kind);
            if matches!(kind, "List" | "Alternatives") {
                // A list brings its own length.
                arguments.remove(format!("{name}_count").as_str());
            }
        }
    }
    arguments
}

fn variables_of_pattern<'a>(pattern: &Pattern<&'a str>, found: &mut Vec<&'a str>) {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            variables_of_expression(expression, found);
        }
    }
}

fn variables_of_expression<'a>(expression: &Expression<&'a str>, found: &mut Vec<&'a str>) {
    let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
    if let InlineExpression::VariableReference { id } = inline {
        found.push(id.name);
    }
    if let Expression::Select { variants, .. } = expression {
        for variant in variants {
            variables_of_pattern(&variant.value, found);
        }
    }
}
