//! How a DataSource gets its rows from a table in the source system.

use std::rc::Rc;

use super::{Choices, Fix, Model, Object, ObjectKind, Section};
use crate::data::Kind;
use crate::data::duration::DAY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeltaProcess {
    /// New, before, after and reverse images.
    Abr,
    /// After images, pushed.
    Aim,
    /// After images and deletions, pushed.
    Aimd,
    /// After images, pulled.
    Aie,
    /// Differences.
    Add,
    Full,
    /// The current row of each logged key, or its deletion.
    Slt,
}

impl DeltaProcess {
    pub const CHOICES: Choices<DeltaProcess> = &[
        ("ABR", Self::Abr),
        ("AIM", Self::Aim),
        ("AIMD", Self::Aimd),
        ("AIE", Self::Aie),
        ("ADD", Self::Add),
        ("full", Self::Full),
    ];

    /// Whether only keys are noted, and their rows are read when someone asks.
    pub fn reads_late(self) -> bool {
        matches!(self, Self::Aie | Self::Slt)
    }

    /// Whether the posting itself writes the images, by one of the update modes.
    pub fn has_update_mode(self) -> bool {
        !self.reads_late() && self != Self::Full
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateMode {
    Direct,
    Queued,
    Unserialized,
}

impl UpdateMode {
    pub const CHOICES: Choices<UpdateMode> =
        &[("direct", Self::Direct), ("queued", Self::Queued), ("unserialized", Self::Unserialized)];
}

#[derive(Debug)]
pub struct Extractor {
    pub table: Rc<Object>,
    /// For each column of the DataSource, the table's. The record mode has none unless it is listed.
    pub columns: Vec<Option<usize>>,
    pub process: DeltaProcess,
    pub update_mode: UpdateMode,
    pub setup_tables: bool,
    /// For a generic delta by the table's timestamp, the lower and the upper safety interval.
    pub safety: Option<(u64, u64)>,
    /// How long confirmed data stays in the queue.
    pub retention: u64,
}

/// The column that a source table stamps with the time of each posting.
pub(super) fn read_timestamp(model: &Model, section: &Section, table: &Object) -> Option<usize> {
    let node = section.get("timestamp")?;
    let column = model.find_column(table, section.text_of(node)?, node, section.problems)?;
    if column < table.key_width
        || !matches!(table.fields[column].kind, Kind::Dats | Kind::Numc(14 | 17))
    {
        section.problems.add(
            node,
            "this field cannot be a timestamp",
            "Name a data field that is DATS, NUMC(14) for seconds or NUMC(17) for milliseconds.",
        );
    }
    Some(column)
}

const EXTRACTOR_KEYS: [&str; 8] = [
    "context",
    "delta_process",
    "update_mode",
    "setup_tables",
    "generic_delta",
    "safety_lower",
    "safety_upper",
    "retention",
];

pub(super) fn read_extractor(
    model: &Model,
    section: &Section,
    source: &Object,
) -> Option<Extractor> {
    let (node, problems) = (section.get("table"), section.problems);
    let is_slt = section.choice("context", &[("sapi", false), ("slt", true)]);
    let (process, update_mode) = (
        section.optional_choice("delta_process", DeltaProcess::CHOICES),
        section.choice("update_mode", UpdateMode::CHOICES),
    );
    let (setup_tables, is_generic) =
        (section.flag("setup_tables", false), section.flag("generic_delta", false));
    let [lower, upper, retention] =
        ["safety_lower", "safety_upper", "retention"].map(|key| section.duration(key));
    let process = if is_slt {
        DeltaProcess::Slt
    } else {
        process.unwrap_or(if is_generic { DeltaProcess::Aie } else { DeltaProcess::Abr })
    };
    let Some(node) = node else {
        let stray =
            section.node.entries().iter().find(|(key, node)| {
                EXTRACTOR_KEYS.contains(&key.as_str()) && *node != false.into()
            });
        stray.into_iter().for_each(|(key, node)| {
            problems.add(
                &node.key(),
                format!("`{key}` needs a `table`"),
                "Name the source table that it reads.",
            )
        });
        return None;
    };
    let table =
        model.find(&model.objects, "source table", section.text_of(node)?, node, problems)?;

    let name = &source.name;
    if table.kind != ObjectKind::SourceTable {
        let problem = section.fault(
            "table",
            format!("{} is not a source table", table.name),
            "Define one under `source_table`.",
        );
        problems.push(problem.form_hint("Add one under Model."));
    }
    if update_mode != UpdateMode::Direct && !process.has_update_mode() {
        let problem = section.fault(
            "update_mode",
            "only ABR, AIM, AIMD and ADD have an update mode",
            "Set it to \"direct\".",
        );
        let fix = Fix::remove("Use direct delta", name, "update_mode");
        problems.push(problem.form_hint("Leave it at direct delta.").fixed_by(fix));
    }
    if setup_tables && is_slt {
        let problem = section.fault(
            "setup_tables",
            "SLT reads the table itself",
            "Switch the setup tables off.",
        );
        problems.push(problem.fixed_by(Fix::remove("Switch them off", name, "setup_tables")));
    }
    if is_generic && (process != DeltaProcess::Aie || table.timestamp.is_none()) {
        let message = "a generic delta is AIE on a table with a `timestamp`";
        let problem = section
            .fault("generic_delta", message, "Change those, or switch it off.")
            .form_message("a generic delta needs the delta process AIE, and a source table with a timestamp field");
        problems.push(problem.fixed_by(Fix::remove("Switch it off", name, "generic_delta")));
    }
    let column = |(at, field): (usize, &Rc<crate::data::Field>)| {
        source
            .listed
            .contains(&at)
            .then(|| model.find_column(table, &field.name, &section.place("fields"), problems))?
    };
    Some(Extractor {
        table: table.clone(),
        columns: source.fields.iter().enumerate().map(column).collect(),
        process,
        update_mode,
        setup_tables,
        safety: is_generic.then(|| (lower.unwrap_or(0), upper.unwrap_or(0))),
        retention: retention.unwrap_or(DAY),
    })
}
