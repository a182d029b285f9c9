//! The fenced examples of the manual. `examples.test.js` takes those in JavaScript.
//!
//! - A whole scenario, in `toml` or in an `html` script, runs green. SAP would compile its code,
//!   and a lesson is sound.
//! - Other `toml` parses. Below `<!-- with: FILE -->` it is appended to that scenario, which must
//!   then run green. So is `abap`, as an `end_routine`.
//! - A `stagelab` line in `sh` succeeds, with the project's `www` folder at hand.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use stagelab::scenario::Scenario;

use crate::{pages, place};

const STAGELAB: &str = env!("CARGO_BIN_EXE_stagelab");

struct Example {
    place: String,
    language: String,
    with: Option<PathBuf>,
    code: String,
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for page in pages() {
        let mut open = None;
        for (event, span) in Parser::new(&page.1).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    let above = page.1[..span.start]
                        .trim_end()
                        .lines()
                        .next_back()
                        .unwrap_or_default()
                        .trim();
                    let with = above
                        .strip_prefix("<!-- with: ")
                        .and_then(|rest| rest.strip_suffix(" -->"));
                    let place = place(&page, span.start);
                    let language = language.into_string();
                    open = Some(Example {
                        place,
                        language,
                        with: with.map(PathBuf::from),
                        code: String::new(),
                    });
                }
                Event::Text(text) => open.iter_mut().for_each(|example| example.code += &text),
                Event::End(TagEnd::CodeBlock) => examples.extend(open.take()),
                _ => {}
            }
        }
    }
    examples
}

fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// What the command printed, if it ends with a status past this one.
fn failure(command: &mut Command, most: i32) -> Option<String> {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    output.status.code().is_none_or(|status| status > most).then_some(printed)
}

/// Runs a scenario beside the data files of `tests/manual/models`.
fn scenario_failure(text: &str) -> Option<String> {
    let folder = fresh_folder("manual-scenario");
    for entry in fs::read_dir("tests/manual/models").unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    fs::write(folder.join("example.toml"), text).unwrap();
    if let Some(remark) =
        Scenario::parse(text, &[]).ok().and_then(|scenario| scenario.remarks.into_iter().next())
    {
        return Some(format!("SAP would not compile it: {remark}"));
    }
    let is_lesson = text
        .parse::<toml_edit::DocumentMut>()
        .is_ok_and(|document| document.contains_key("lesson"));
    failure(
        Command::new(STAGELAB)
            .args([if is_lesson { "check" } else { "run" }, "example.toml"])
            .current_dir(folder),
        0,
    )
}

#[test]
fn scenarios_and_their_fragments_run() {
    let mut checked = 0;
    let mut failures = Vec::new();
    for Example { place, language, with, code } in examples() {
        let read = |path| {
            fs::read_to_string(&path).unwrap_or_else(|error| panic!("{place}: {path:?}: {error}"))
        };
        let failure = match (language.as_str(), with.map(read)) {
            ("toml", Some(model)) => scenario_failure(&format!("{model}\n{code}")),
            ("toml", None) if code.lines().any(|line| line.starts_with("format = ")) => {
                scenario_failure(&code)
            }
            ("toml", None) => {
                code.parse::<toml_edit::DocumentMut>().err().map(|error| error.to_string())
            }
            ("abap", Some(model)) => {
                scenario_failure(&format!("{model}\nend_routine = '''\n{code}'''"))
            }
            ("abap", None) => Some("ABAP needs a scenario that ends in a transformation.".into()),
            ("html", _) => (code.split("<script type=\"application/toml\">").skip(1))
                .find_map(|rest| scenario_failure(rest.split("</script>").next().unwrap())),
            _ => continue,
        };
        failures.extend(failure.map(|failure| format!("The example at {place} fails:\n{failure}")));
        checked += 1;
    }
    let hint = "Name the scenario for a fragment in a line `<!-- with: FILE -->` above it.";
    assert!(failures.is_empty() && checked > 0, "\n{}\n{hint}", failures.join("\n"));
}

#[cfg(unix)]
#[test]
fn command_lines_run() {
    let folder = fresh_folder("manual-commands");
    let mut checked = 0;
    std::os::unix::fs::symlink(Path::new("www").canonicalize().unwrap(), folder.join("www"))
        .unwrap();
    for example in examples().into_iter().filter(|example| example.language == "sh") {
        for line in example.code.lines() {
            let Some(arguments) =
                line.trim_start_matches("target/release/").strip_prefix("stagelab ")
            else {
                continue;
            };
            // Two variants that differ are no failure.
            let most = i32::from(arguments.starts_with("compare "));
            let script = format!("\"$0\" {arguments}");
            if let Some(failure) = failure(
                Command::new("sh").args(["-c", &script, STAGELAB]).current_dir(&folder),
                most,
            ) {
                panic!(
                    "`{line}` at {} fails. It may name any file in www/.\n{failure}",
                    example.place
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 0);
}
