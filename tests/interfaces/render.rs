//! `stagelab render`: its pictures, its walk-throughs and its exit status.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag};
use roxmltree::{Document, Node};

const HELD: &str = "www/examples/held-record.toml";
const CHANGE_LOG: &str = "www/examples/change-log.toml";
const MODEL: &str = r#"format = 1
field = { ORDER = { type = "CHAR(80)", lowercase = true }, QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
"#;

/// The exit status, standard output and standard error.
fn render(file: impl AsRef<Path>, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_stagelab"))
        .arg("render")
        .arg(file.as_ref())
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn rendered(file: impl AsRef<Path>, arguments: &[&str]) -> String {
    let (status, output, errors) = render(&file, arguments);
    assert_eq!(status, 0, "{}: {errors}", file.as_ref().display());
    output
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("render").join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn scenario(name: &str, text: &str) -> PathBuf {
    let path = folder(name).join("scenario.toml");
    fs::write(&path, text).unwrap();
    path
}

/// The picture, which is well-formed and has only shapes and text.
fn parsed(svg: &str) -> Document<'_> {
    let document = Document::parse(svg).unwrap();
    for element in document.descendants().filter(Node::is_element) {
        let name = element.tag_name().name();
        assert!(
            ["svg", "title", "desc", "g", "rect", "path", "text", "tspan"].contains(&name),
            "{name}"
        );
        for attribute in element.attributes() {
            let name = attribute.name();
            let value = attribute.value();
            let is_sound = match name {
                "fill" | "stroke" => value == "none" || value.starts_with('#'),
                "x" | "y" | "width" | "height" => {
                    value.parse().is_ok_and(|number: f64| number >= 0.0)
                }
                _ => !name.starts_with("on") && name != "href",
            };
            assert!(is_sound, "{name}={value}");
        }
    }
    document
}

/// The texts of the card or table of this name, with `|` between them.
fn texts(svg: &str, name: &str) -> String {
    texts_in(&parsed(svg), name)
}

fn texts_in(document: &Document, name: &str) -> String {
    let group = document.descendants().filter(|node| node.attribute("data-name") == Some(name));
    let lines =
        group.flat_map(|group| group.descendants()).filter(|node| node.has_tag_name("text"));
    let lines: Vec<String> =
        lines.map(|line| line.children().filter_map(|span| span.text()).collect()).collect();
    lines.join("|")
}

#[test]
fn a_picture_shows_the_tables_and_words_of_its_step() {
    let svg = rendered(HELD, &["--step", "9"]);
    assert_eq!(
        texts(&svg, "ORDERS.queue"),
        "Activation queue|2 rows|REQ·PK·REC|ORDER|QTY|8·1·1|1001|70|8·2·1|1003|15"
    );
    assert!(texts(&svg, "TO_ORDERS.errors").contains("1002|2O|error|1002|25|held"));
    assert!(texts(&svg, "CUBE").contains("Total QTY|50"));
    let story = texts(&svg, "story");
    assert!(
        story.contains("Step 9 of 13")
            && story.contains("Request 8 is green")
            && story.contains("25 is held,")
    );
    assert!(texts(&rendered(HELD, &[]), "CUBE").contains("Total QTY|110"));
    assert!(
        texts(&rendered(HELD, &["--set", "dtp.TO_ORDERS.semantic_group=[]"]), "CUBE")
            .contains("Total QTY|105")
    );
    assert!(texts(&rendered(HELD, &["--step", "0"]), "SALES.psa").starts_with("PSA|0 rows"));
}

#[test]
fn chosen_objects_bring_the_dtps_between_them() {
    let svg = rendered(CHANGE_LOG, &["--objects", "ORDERS,CUBE"]);
    let shown = ["SALES", "TO_ORDERS", "ORDERS", "TO_CUBE", "CUBE"]
        .map(|name| !texts(&svg, name).is_empty());
    assert_eq!(shown, [false, false, true, true, true]);
    assert!(
        !rendered(CHANGE_LOG, &["--objects", "ORDERS", "--format", "markdown"])
            .contains("**SALES**")
    );
    assert!(
        texts(&rendered("www/examples/night-chain.toml", &["--objects", "NIGHT"]), "NIGHT")
            .contains("Run 1")
    );
}

#[test]
fn each_theme_has_the_colours_of_the_page() {
    let styles = fs::read_to_string("www/styles/base.css").unwrap();
    for (theme, before, after) in [("light", "light-dark(", ","), ("dark", ", ", ");")] {
        let svg = rendered("www/examples/red-activation.toml", &["--step", "3", "--theme", theme])
            + &rendered(HELD, &["--step", "9", "--theme", theme]);
        for colour in svg.split('"').filter(|value| value.starts_with('#')) {
            assert!(
                styles.contains(&format!("{before}{colour}{after}")),
                "base.css has no {theme} {colour}"
            );
        }
    }
}

#[test]
fn a_picture_names_its_images_and_cuts_no_number() {
    assert!(texts(&rendered(CHANGE_LOG, &[]), "ORDERS.changelog").contains("X|before|111|-50"));
    let wide = r#"format = 1
field = { NAME = "CHAR(24)", QTY = "INT" }
datasource.SALES.fields = ["NAME", "QTY"]
dso.STAGE = { type = "write-optimized", data = ["NAME", "QTY"] }
dtp.TO_STAGE = { source = "SALES", target = "STAGE" }
step = [{ load = "SALES", rows = "NAME|QTY\nABCDEFGHIJKLMNOPQRSTUVWX|90000" }, { run = "TO_STAGE" }]
"#;
    let package = texts(&rendered(scenario("wide", wide), &[]), "TO_STAGE");
    assert!(package.contains("|ABCDEFGHIJKLMNOPQRSTUVWX …"), "{package}");
}

#[test]
fn the_first_view_has_the_story_and_the_flow_in_the_pages_colours() {
    let arguments = ["first-view", HELD, "--step", "9"];
    let output = Command::new(env!("CARGO_BIN_EXE_stagelab")).args(arguments).output().unwrap();
    assert!(output.status.success());
    let markup = String::from_utf8(output.stdout).unwrap().replacen(" hidden>", ">", 1);
    let document = Document::parse(&markup).unwrap();
    let text_of = |matches: &dyn Fn(&Node) -> bool| document.descendants().find(matches)?.text();
    assert_eq!(
        text_of(&|node| node.has_tag_name("h1")),
        Some("Why is a good record on the error stack?")
    );
    let sentence = text_of(&|node| node.attribute("class") == Some("sentence"));
    assert!(sentence.unwrap().starts_with("Request 8 is green"));
    assert_eq!(texts_in(&document, "CUBE").matches("Total QTY|50").count(), 3);

    // The page's policy forbids `style` attributes, and nothing may look as if it could be used.
    let styles = fs::read_to_string("www/styles/base.css").unwrap();
    for element in document.descendants() {
        assert!(!["button", "a", "script", "style"].contains(&element.tag_name().name()));
        assert!(!element.has_attribute("style"));
        let paints = ["fill", "stroke"].into_iter().filter_map(|name| element.attribute(name));
        for paint in paints.filter(|paint| *paint != "none") {
            let token = paint.strip_prefix("var(").unwrap().trim_end_matches(')');
            assert!(styles.contains(&format!("{token}: light-dark(")), "base.css has no {token}");
        }
    }
}

#[test]
fn a_walkthrough_has_the_tables_that_each_step_changed() {
    let text = rendered(CHANGE_LOG, &["--format", "markdown"]);
    let steps: Vec<&str> = text.split("\n## ").collect();
    let changed =
        |step: usize| steps[step].lines().filter(|line| line.starts_with("**")).collect::<Vec<_>>();
    assert!(steps[0].starts_with("# Why does a cube need a change log?\n\nOrder 111"), "{text}");
    assert!(
        steps[7].starts_with("Step 7: Activate ORDERS\n\n> The active row is overwritten."),
        "{text}"
    );
    assert_eq!(
        changed(7),
        [
            "**ORDERS**, activation queue: 0 rows",
            "**ORDERS**, active table: 1 row",
            "**ORDERS**, change log: 3 rows"
        ]
    );
    assert!(
        steps[7].contains("| N | 111 | 50 |\n")
            && steps[7].contains("| **X** | **111** | **-50** |"),
        "{text}"
    );
    assert_eq!(changed(9), ["**SHORTCUT**, F table: 2 rows", "**SHORTCUT** reports QTY 120."]);
    assert_eq!(changed(10), [""; 0]);
}

#[test]
fn a_long_table_is_cut_where_the_step_wrote() {
    let steps =
        "step = [{ generate = 'SALES', count = 1000 }, { generate = 'SALES', count = 500 }]";
    let path = scenario("long", &format!("{MODEL}{steps}"));
    assert!(texts(&rendered(&path, &[]), "SALES.psa").ends_with("|Rows 1,000 to 1,009 of 1,500"));
    let text = rendered(&path, &["--format", "markdown"]);
    assert!(
        text.contains("Rows 1 to 10 of 1,000.") && text.contains("Rows 1,000 to 1,009 of 1,500."),
        "{text}"
    );
    assert_eq!(text.lines().filter(|line| line.starts_with('|')).count(), 2 * 12);
}

#[test]
fn users_text_stays_text() {
    let values = [
        "</text><script>",
        "<img src=x onerror=1>",
        "&lt; ]]> \"'",
        "![a](b) [c](d)",
        "`a` **b** _c_ \\",
        "1. # x",
    ];
    let prose = [
        "<script>alert(1)</script>",
        "a <b onclick=1>b</b> ![a picture](https://example.com/x.png) \
         [bad](javascript:alert(1)) \\u0007 \\uffff",
        "Look\\\\![good](<https://example.com/a b>) and **bold**",
        "\\\\# no heading",
        "```\\n<i>unclosed",
    ];
    let prose = prose.join("\\n\\n");
    let rows = values.map(|value| format!("\"{}\"", value.replace('"', "\"\""))).join("\n");
    let step = format!(
        "[[step]]\nload = 'SALES'\nsay = \"{prose}\"\nrows = '''\nORDER\n{rows}\n\"a|b\"\n'''"
    );
    let path =
        scenario("hostile", &format!("title = '</title><b>'\nabout = \"{prose}\"\n{MODEL}{step}"));

    let svg = rendered(&path, &[]);
    assert!(values.iter().all(|value| texts(&svg, "SALES.psa").contains(value)), "{svg}");
    assert!(texts(&svg, "story").contains("<script>alert(1)</script>"));

    let text = rendered(&path, &["--format", "markdown"]);
    let mut shown = String::new();
    let mut links = Vec::new();
    let mut headings = 0;
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                panic!("{event:?} in\n{text}")
            }
            Event::Start(Tag::Link { dest_url, .. }) => links.push(dest_url.into_string()),
            Event::Start(Tag::Heading { .. }) => headings += 1,
            Event::Text(text) => shown += &text,
            _ => {}
        }
    }
    assert_eq!((links, headings), (vec!["https://example.com/a%20b".to_owned(); 2], 2), "{text}");
    assert!(
        values
            .iter()
            .chain(&["a|b", "</title><b>", "# no heading"])
            .all(|value| shown.contains(value)),
        "{text}"
    );
}

#[test]
fn every_example_renders_with_a_picture_for_each_step() {
    let folder = folder("examples");
    fs::create_dir(folder.join("text")).unwrap();
    let output = folder.join("text/walk.md");
    let pictures = folder.join("my pictures");
    let examples = ["www/examples", "www/templates", "www/rules"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    for path in examples.map(|entry| entry.unwrap().path()) {
        rendered(
            &path,
            &["--output", output.to_str().unwrap(), "--pictures", pictures.to_str().unwrap()],
        );
        let text = fs::read_to_string(&output).unwrap();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let steps = fs::read_to_string(&path).unwrap().matches("[[step]]").count();
        for name in (1..=steps).map(|step| format!("{stem}-{step}.svg")) {
            assert!(text.contains(&format!("](../my%20pictures/{name})")), "{text}");
            assert!(
                texts(&fs::read_to_string(pictures.join(name)).unwrap(), "story")
                    .contains(&format!("of {steps}"))
            );
        }
        assert!(!texts(&rendered(&path, &["--step", "0"]), "story").is_empty());
    }
}

#[test]
fn the_exit_status_is_that_of_run() {
    let failing =
        scenario("failing", &format!("{MODEL}step = [{{ expect = 'SALES.psa', count = 1 }}]"));
    let (status, output, errors) = render(&failing, &["--format", "markdown"]);
    assert!(
        status == 1 && output.contains("(failed)") && errors.contains("FAILED"),
        "{output}{errors}"
    );
    assert_eq!(render(&failing, &["--step", "0"]).0, 0);
    let broken = scenario("broken", &MODEL.replace("INT", "INTEGER"));
    for (file, arguments, cause) in [
        (broken.as_path(), &[][..], "scenario.toml:2"),
        (Path::new("missing.toml"), &[], "missing.toml cannot be read"),
        (Path::new(HELD), &["--step", "14"], "has 13 steps"),
        (Path::new(HELD), &["--objects", "ORDER"], "there is no object “ORDER”"),
        (Path::new(HELD), &["--format", "svg", "--pictures", "unused"], "--format markdown"),
        (
            failing.as_path(),
            &["--output", failing.to_str().unwrap()],
            "a .toml file is not what this writes",
        ),
        (Path::new(HELD), &["--objects", "ORDERS, CUB"], "there is no object “CUB”"),
        (Path::new(HELD), &["--output", "missing/out.svg"], "cannot be written"),
    ] {
        let (status, output, errors) = render(file, arguments);
        assert!(
            status == 2 && output.is_empty() && errors.contains(cause),
            "{arguments:?}: {errors}"
        );
    }
}
