//! What a kind of store is, in plain words.

use crate::data::words::list;
use crate::model::{DeltaProcess, Object, ObjectKind, Role, SidTiming, TableKind, name_of};

const ROLLBACK: &str =
    "Any request. An activated one is rolled back through the change log, with all later ones.";
const GREEN_REQUESTS: &str = "The requests before the first that is not green.";

pub fn traits(object: &Object) -> Vec<String> {
    let flags = [
        (object.unique, "unique"),
        (object.is_dated(), "time-dependent"),
        (object.snapshot, "snapshot"),
        (object.keep_inbound, "keeps inbound"),
        (object.field_based, "field-based"),
        (object.delta_consistency, "delta consistency"),
        (object.sids == SidTiming::Reporting, "SIDs at reporting"),
        (object.sids == SidTiming::Never, "no SIDs"),
    ];
    let extractor = object.extractor.iter().flat_map(|own| {
        let process = if own.process == DeltaProcess::Slt {
            "SLT"
        } else {
            name_of(DeltaProcess::CHOICES, own.process)
        };
        let mode = ["direct delta", "queued delta", "unserialized V3"][own.update_mode as usize];
        [
            (true, process),
            (own.process.has_update_mode(), mode),
            (own.safety.is_some(), "by timestamp"),
        ]
    });
    flags.into_iter().chain(extractor).filter(|flag| flag.0).map(|flag| flag.1.into()).collect()
}

pub fn of(object: &Object) -> Vec<(String, String)> {
    use ObjectKind::*;
    let kind = object.kind;
    if kind == SourceTable {
        return vec![(
            "What it is".into(),
            "A table in the source system. BW reads it only through a DataSource.".into(),
        )];
    }
    if let Some(extractor) = &object.extractor {
        let images = match extractor.process {
            DeltaProcess::Abr => {
                "N for a new row, X and blank for a change, R for a deletion. Any target can take these."
            }
            DeltaProcess::Aim | DeltaProcess::Aie => {
                "The new state of a row, and nothing for a deletion. The target must overwrite."
            }
            DeltaProcess::Aimd => {
                "The new state of a row, or D for a deletion. The target must overwrite."
            }
            DeltaProcess::Add => "The differences of the key figures. The target must add.",
            DeltaProcess::Full => "Nothing. It is loaded in full.",
            DeltaProcess::Slt => {
                "The current row of each changed key, or D. The target must overwrite."
            }
        };
        let init = if extractor.setup_tables {
            "The setup tables, which must be filled first."
        } else {
            "The table as it stands."
        };
        let facts = [
            ("Source table", extractor.table.name.as_str()),
            ("An init or full load reads", init),
            ("A delta delivers", images),
        ];
        return facts.map(|(question, answer)| (question.into(), answer.into())).into();
    }
    let tables = format!("The {}.", list(kind.tables().map(TableKind::title)));
    let (reporting, extraction, undo) = match kind.role() {
        Role::Source => (
            "Nothing. A DTP must move the rows into a store first.",
            "The PSA, by whole requests.",
            "Any request.",
        ),
        Role::Appending => (
            GREEN_REQUESTS,
            "Its one table, by whole requests.",
            match kind {
                WriteOptimizedDso if !object.delta_consistency => {
                    "Any request, even one that a delta has fetched."
                }
                _ => "Any request that no delta has fetched.",
            },
        ),
        Role::Keyed if kind.has_changelog() => (
            "The active table.",
            "A full load and the first delta read the active table; later deltas read the change log.",
            ROLLBACK,
        ),
        Role::Keyed if object.keep_inbound => (
            "The active table.",
            "The inbound table, which keeps every request.",
            "A request until it is activated.",
        ),
        Role::Keyed => (
            "The active table.",
            "A delta reads the inbound table; a full load reads both.",
            "A request until it is activated.",
        ),
        Role::Additive => (
            "Both tables together, up to the first request that is not green.",
            "A delta reads the requests that are not compressed; a full load reads both tables.",
            "A request until it is compressed.",
        ),
        Role::Master if kind == Texts => {
            ("The texts, at once.", "All of it, in full only.", "Nothing by request.")
        }
        Role::Master => (
            "The active version. A new key is there at once, a change after the change run.",
            "The active version, in full only.",
            "Nothing by request.",
        ),
        Role::Direct => (
            "The active table.",
            "The active table, in full only.",
            "Nothing by request. Rows are deleted by selection.",
        ),
    };
    let counterpart = match kind {
        DataSource | Attributes | Texts | SourceTable => None,
        StandardDso => Some(("As an ADSO", "A standard ADSO.")),
        WriteOptimizedDso => Some(("As an ADSO", "A staging ADSO.")),
        DirectUpdateDso => Some(("As an ADSO", "A direct-update ADSO.")),
        Cube => Some(("As an ADSO", "A data-mart ADSO.")),
        StandardAdso => Some(("Classic counterpart", "A standard DSO.")),
        StagingAdso => Some((
            "Classic counterpart",
            "A write-optimized DSO without the uniqueness check, or a PSA.",
        )),
        CorporateMemoryAdso => Some((
            "Classic counterpart",
            "None exactly. A write-optimized DSO often kept this history.",
        )),
        DataMartAdso => Some((
            "Classic counterpart",
            "An InfoCube: the inbound table is its F table, the active table its E table.",
        )),
        DirectUpdateAdso => {
            Some(("Classic counterpart", "A direct-update DSO, which no DTP can write to."))
        }
    };
    let facts = [
        ("Tables", tables.as_str()),
        ("Reporting reads", reporting),
        ("Extraction reads", extraction),
        ("Can be undone", undo),
    ];
    facts
        .into_iter()
        .chain(counterpart)
        .map(|(question, answer)| (question.into(), answer.into()))
        .collect()
}
