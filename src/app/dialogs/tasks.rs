//! The steps that need a form: what each says, and what it asks for.

use stagelab::data::RESERVED;
use stagelab::files::Setting;
use stagelab::lab::view::{DtpView, FieldView, ObjectView};
use stagelab::model::{Node, ObjectKind, Role};
use stagelab::scenario::Verb;

use super::Dialog;
use super::definitions::ADSO_TYPES;
use crate::forms::{Control, Input};
use crate::widgets::Picked;

#[derive(Clone, PartialEq)]
pub struct Task {
    /// Its name among others.
    pub label: String,
    pub title: String,
    pub intro: String,
    pub submit: &'static str,
    pub step: Node,
    pub controls: Vec<Control>,
    /// The controls whose first value is not a default, and so is always written.
    kept: Vec<String>,
}

impl From<Task> for Dialog {
    fn from(task: Task) -> Dialog {
        Dialog::Tasks(vec![task])
    }
}

impl Task {
    pub(super) fn new(step: Node, submit: &'static str, title: String, intro: &str) -> Task {
        Task {
            label: submit.into(),
            title,
            intro: intro.into(),
            submit,
            step,
            controls: Vec::new(),
            kept: Vec::new(),
        }
    }

    pub fn labelled(self, label: &str) -> Task {
        Task { label: label.into(), ..self }
    }

    pub(super) fn asking(mut self, control: Control) -> Task {
        self.controls.push(control);
        self
    }

    /// A control that is left out of the step unless it is changed.
    pub(super) fn offering(mut self, control: Control, default: impl Into<Node>) -> Task {
        self.step.set(&control.keys(), default.into());
        self.asking(control)
    }

    pub(super) fn requiring(mut self, control: Control, start: impl Into<Node>) -> Task {
        self.kept.push(control.path.clone());
        self.offering(control, start)
    }

    /// Starts with what the user has decided about its file already.
    pub(super) fn with_settings(mut self, settings: &[Setting]) -> Task {
        for Setting { key, value } in settings {
            self.step.set(&[key.name()], value.into());
            self.kept.push(key.name().into());
        }
        self
    }

    pub fn finished(&self, draft: &Node) -> Node {
        let mut step = draft.clone();
        for keys in self
            .controls
            .iter()
            .filter(|control| !self.kept.contains(&control.path))
            .map(Control::keys)
        {
            if draft.at(&keys) == self.step.at(&keys) {
                step.put(&keys, None);
            }
        }
        step
    }
}

pub fn names<'a>(fields: impl IntoIterator<Item = &'a FieldView>) -> Vec<String> {
    fields.into_iter().map(|field| field.name.clone()).collect()
}

pub fn characteristics(fields: &[FieldView]) -> Vec<String> {
    names(fields.iter().filter(|field| !field.is_key_figure))
}

fn first_condition(fields: &[String]) -> Node {
    Node::table(fields.first().map(|field| (field, "".into())))
}

fn with_notation(task: Task) -> Task {
    let marks =
        Input::choice(&[("", "Work it out"), (".", "Point: 1,234.50"), (",", "Comma: 1.234,50")]);
    let orders = Input::choice(&[
        ("", "Work it out"),
        ("DD/MM/YYYY", "Day first"),
        ("MM/DD/YYYY", "Month first"),
    ]);
    task.asking(marks.at("decimal", "Decimal mark", "")).asking(orders.at(
        "date_format",
        "Dates",
        "",
    ))
}

pub(super) fn with_rows(task: Task, object: &ObjectView) -> Task {
    let header: Vec<String> = names(&object.fields)
        .into_iter()
        .chain(object.carries_mode.then(|| "RECORDMODE".into()))
        .collect();
    let help = match object.carries_mode {
        true => {
            "A line for each row, with | between the cells. Or paste cells from a spreadsheet. Leave RECORDMODE blank for a new or changed row; D deletes its key."
        }
        false => {
            "A line for each row, with | between the cells. Or paste cells from a spreadsheet."
        }
    };
    with_notation(task.requiring(Input::Rows.at("rows", "Rows", help), header.join(" | ") + "\n"))
}

pub fn load(source: &ObjectView) -> Vec<Task> {
    let task = Task::new(
        Verb::Load.step(&source.name),
        "Load",
        format!("Load {}", source.name),
        "The rows become one request in the PSA.",
    );
    vec![with_rows(task, source).labelled("Type or paste"), load_file(source, None)]
}

pub const ENCODINGS: [(&str, &str); 12] = [
    ("utf-8", "UTF-8"),
    ("utf-16le", "UTF-16"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1257", "Baltic"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("shift_jis", "Japanese"),
    ("gbk", "Chinese, simplified"),
    ("big5", "Chinese, traditional"),
    ("euc-kr", "Korean"),
];

pub fn load_file(source: &ObjectView, file: Option<&str>) -> Task {
    let intro = format!(
        "A CSV file, workbook or SAP list with columns for {}. It stays in your browser.",
        stagelab::data::words::list(names(&source.fields))
    );
    let mut task =
        Task::new(Verb::Load.step(&source.name), "Load", format!("Load {}", source.name), &intro)
            .labelled("From a file");
    task = match file {
        Some(file) => task.requiring(Input::File.at("file", "File", ""), file),
        None => task.asking(Input::File.at("file", "File", "")),
    };
    let separators = Input::choice(&[
        ("", "Work it out"),
        (",", "Comma"),
        (";", "Semicolon"),
        ("\t", "Tab"),
        ("|", "Bar"),
        ("fixed", "None: fixed width"),
    ]);
    let encodings = Input::choice(&[&[("", "Work it out")], &ENCODINGS[..]].concat());
    with_notation(task)
        .asking(
            Input::choice(&[
                ("", "As a user reads them"),
                ("internal", "Internal: always two decimals"),
            ])
            .at("amounts", "Amounts", ""),
        )
        .asking(Input::Setting.at("sheet", "Sheet of a workbook", "The first, if left blank."))
        .asking(separators.at("separator", "Separator", ""))
        .asking(encodings.at("encoding", "Encoding", ""))
        .asking(Input::Number.at("header_lines", "Header lines", "Worked out, if left blank."))
        .offering(
            Input::Flag.at(
                "header",
                "It has a header line",
                "Without one, its columns must be in the order of the fields.",
            ),
            true,
        )
}

pub fn api(store: &ObjectView) -> Vec<Task> {
    let title = || format!("Call the API of {}", store.name);
    let write = |verb: Verb, label, intro| {
        with_rows(Task::new(verb.step(&store.name), "Send the call", title(), intro), store)
            .labelled(label)
    };
    let read = Task::new(
        Verb::Read.step(&store.name),
        "Send the call",
        title(),
        "Reads active rows. They show at the side.",
    )
    .asking(Input::Names(names(&store.fields)).at(
        "fields",
        "Fields",
        "With none ticked, all are read.",
    ))
    .asking(Input::Conditions(names(&store.fields)).at("where", "Rows", ""));
    vec![
        write(Verb::Modify, "Modify", "Adds new keys and replaces the rows of existing ones."),
        write(Verb::Insert, "Insert", "Adds new keys. If one exists already, nothing is written."),
        write(
            Verb::Update,
            "Update",
            "Replaces whole rows. If one key is missing, nothing is written.",
        ),
        Task { title: title(), submit: "Send the call", ..delete_rows(store) }.labelled("Delete"),
        read.labelled("Read"),
    ]
}

/// A form with a row's own fields, of which the changed ones go into `set`.
fn with_values(mut task: Task, (window, at): &Picked, conditions: Node) -> Task {
    let row = &window.rows[*at];
    let mut cells: Vec<_> = window.columns.iter().zip(&row.cells).enumerate().collect();
    cells.retain(|(_, (column, _))| {
        !RESERVED.contains(&column.name.as_str()) || (column.name == "RECORDMODE" && !column.idle)
    });
    cells.sort_by_key(|(at, _)| !row.bad.contains(at));
    task.step.set(&["where"], conditions);
    cells.into_iter().fold(task, |task, (at, (column, text))| {
        let help = if row.bad.contains(&at) { "This value is at fault." } else { "" };
        task.offering(
            Input::Text.at(&format!("set.{}", column.name), &column.name, help),
            text.as_str(),
        )
    })
}

fn cells_of(
    (window, at): &Picked,
    keep: impl Fn(&stagelab::lab::view::ColumnView) -> bool,
) -> Node {
    let cells =
        window.columns.iter().zip(&window.rows[*at].cells).filter(|(column, _)| keep(column));
    Node::table(cells.map(|(column, text)| (&column.name, text.as_str().into())))
}

pub fn correct(dtp: &str, picked @ (window, at): &Picked) -> Task {
    let mut conditions = cells_of(picked, |column| column.name == "REQUEST");
    conditions
        .put(&["RECORD"], window.rows[*at].stack_record.map(|record| record.to_string().into()));
    let intro = window.rows[*at].verdict.as_ref().map_or("", |verdict| &verdict.message);
    with_values(
        Task::new(
            Verb::Correct.step(dtp),
            "Correct",
            "Correct a record on the error stack".into(),
            intro,
        ),
        picked,
        conditions,
    )
}

pub fn edit_record(source: &ObjectView, picked: &Picked) -> Task {
    let conditions =
        cells_of(picked, |column| ["REQUEST", "PACKAGE", "RECORD"].contains(&column.name.as_str()));
    let intro = "A record can be edited until a delta has fetched its request.";
    with_values(
        Task::new(
            Verb::Edit.step(&source.name),
            "Save",
            format!("Edit a record in the PSA of {}", source.name),
            intro,
        ),
        picked,
        conditions,
    )
}

pub fn delete_rows(store: &ObjectView) -> Task {
    let fields = characteristics(&store.fields);
    let intro = "Removes the rows that match. No change log records it, so no delta passes it on.";
    Task::new(
        Verb::Delete.step(&store.name),
        "Delete",
        format!("Delete rows from {}", store.name),
        intro,
    )
    .requiring(Input::Conditions(fields.clone()).at("where", "Rows", ""), first_condition(&fields))
}

pub fn activate(store: &ObjectView) -> Task {
    let waiting = store
        .requests
        .iter()
        .filter(|request| request.state == stagelab::engine::RequestState::Loaded);
    let choices =
        waiting.map(|request| (request.id.to_string(), format!("Request {}", request.id).into()));
    let until =
        Input::Choice([(String::new(), "The newest".into())].into_iter().chain(choices).collect())
            .at("until", "Up to", "");
    if store.kind.role() == Role::Additive {
        let intro =
            "Adds up the rows of all requests. Afterwards those requests can no longer be deleted.";
        let zeros = Input::Flag.at(
            "zero_elimination",
            "Zero elimination",
            "Removes rows whose key figures are all zero.",
        );
        return Task::new(
            Verb::Compress.step(&store.name),
            "Compress",
            format!("Compress {}", store.name),
            intro,
        )
        .asking(until)
        .offering(zeros, false);
    }
    let condense = Input::Flag.at(
        "condense",
        "Condense into one request",
        "Requests that are activated together can only be deleted together.",
    );
    let intro = "Applies the waiting requests to the active table.";
    Task::new(
        Verb::Activate.step(&store.name),
        "Activate",
        format!("Activate {}", store.name),
        intro,
    )
    .asking(until)
    .offering(condense, true)
}

pub fn clean_up(store: &ObjectView) -> Task {
    let table = if store.kind.has_changelog() {
        "change log".into()
    } else {
        store.tables[0].title.to_string()
    };
    let intro =
        format!("Removes old requests from the {table}, as far as every delta has fetched them.");
    Task::new(
        Verb::CleanUp.step(&store.name),
        "Clean up",
        format!("Clean up {}", store.name),
        &intro,
    )
    .offering(Input::Number.at("keep", "Newest requests to keep", ""), 0)
}

pub fn create_adso(source: &ObjectView) -> Task {
    let mut step = Verb::CreateAdso.step("");
    step.set(&["template"], source.name.as_str().into());
    let intro = "A field-based ADSO with the same fields, its 1:1 transformation and its DTP. It draws no SIDs, so any character is allowed.";
    let types = [&[("", "Standard with a key, else staging")], &ADSO_TYPES[..]].concat();
    Task::new(step, "Create", format!("Create an ADSO from {}", source.name), intro)
        .requiring(Input::Text.at("create_adso", "Name", ""), format!("{}_ADSO", source.name))
        .asking(Input::choice(&types).at("type", "Type", ""))
        .asking(Input::Names(characteristics(&source.fields)).at("key", "Key", ""))
}

pub fn repair(dtp: &DtpView, source: &ObjectView) -> Task {
    let fields = names(&source.fields);
    let adds = if source.kind == ObjectKind::DataSource {
        "from every request in the PSA"
    } else {
        "as they are now"
    };
    let intro = format!(
        "A full request for just these rows, {adds}. The delta position stays. A cube or a summed field adds them again, so delete them there first."
    );
    Task::new(Verb::Run.step(&dtp.name), "Run", format!("Repair with {}", dtp.name), &intro)
        .requiring(
            Input::Conditions(fields.clone()).at("repair", "Rows", ""),
            first_condition(&fields),
        )
}

pub fn init_without_data(dtp: &DtpView) -> Task {
    let mut step = Verb::Run.step(&dtp.name);
    step.set(&["without_data"], true.into());
    let intro = format!(
        "All that is in {} now counts as fetched, and nothing moves. Later deltas bring only what comes after.",
        dtp.source
    );
    Task::new(step, "Run", format!("Init {} without data", dtp.name), &intro)
}
