//! The sentence for each beat of a transfer, from the request's log.

use crate::data::words::{count, grouped, list, verb};
use crate::engine::{PackageLog, Request, Status, TransferMode, schedule};
use crate::model::{Dtp, ErrorHandling, PackageStage, Role, TableKind};

/// Errors beyond this many are counted but not listed.
const LISTED_ERRORS: usize = 20;

fn total(request: &Request, of: impl Fn(&PackageLog) -> usize) -> usize {
    request.packages.iter().map(of).sum()
}

pub fn read(dtp: &Dtp, request: &Request, from: &str) -> String {
    let (name, source, rows) = (&dtp.name, &dtp.source.name, count(request.transferred, "row"));
    match request.mode() {
        Some(TransferMode::Errors) => {
            format!("The error DTP reads {rows} from the error stack of {name}.")
        }
        Some(TransferMode::Delta) if from.is_empty() => {
            format!("{name} finds nothing new in {source}.")
        }
        _ if from.is_empty() => format!("{name} finds nothing to read in {source}."),
        Some(TransferMode::Delta) if request.read_active => {
            format!("The first delta of {name} reads {from} of {source}: {rows}.")
        }
        Some(TransferMode::Delta) => {
            format!("{name} reads what it has not fetched yet, {from} of {source}: {rows}.")
        }
        _ => format!("{name} reads everything, {from} of {source}: {rows}."),
    }
}

pub fn package(dtp: &Dtp, request: &Request) -> String {
    let packages = schedule::describe(request.packages.len(), dtp.processes);
    if dtp.semantic_group.is_empty() {
        return format!("At up to {} each, they make {packages}.", count(dtp.package_size, "row"));
    }
    let sorted = format!("Sorted by {}, they make {packages}.", list(dtp.group_names()));
    match request.packages.iter().zip(1..).find(|(package, _)| package.rows > dtp.package_size) {
        Some((package, number)) => {
            format!(
                "{sorted} Package {number} takes {} rows, to keep a group whole.",
                grouped(package.rows)
            )
        }
        None => sorted,
    }
}

/// The sentence, and a note for each of the first errors.
pub fn transform(dtp: &Dtp, request: &Request) -> (String, Vec<String>) {
    let errors = total(request, PackageLog::errors);
    let aborts = request.packages.iter().zip(1..).filter_map(|(package, number)| {
        Some(format!("Package {number} is aborted. {}", package.abort.as_ref()?))
    });
    let mut aborts: Vec<String> = aborts.take(LISTED_ERRORS).collect();
    if !aborts.is_empty() {
        return (aborts.remove(0), aborts);
    }
    if errors == 0 {
        return (stages(dtp, request), Vec::new());
    }
    if dtp.errors == ErrorHandling::Off {
        return (
            "A record fails. With error handling off, BW does not say which.".into(),
            Vec::new(),
        );
    }
    let mut notes = Vec::new();
    for (package, number) in request.packages.iter().zip(1..) {
        let failed = package
            .faults
            .iter()
            .filter(|(_, fault)| !fault.is_held())
            .take(LISTED_ERRORS - notes.len());
        notes.extend(failed.map(|(row, fault)| {
            format!("Record {} of package {number} fails: {}", row + 1, fault.message)
        }));
    }
    if errors == 1 {
        return (notes.remove(0), notes);
    }
    notes.extend(
        (errors > LISTED_ERRORS).then(|| format!("{} more fail.", grouped(errors - LISTED_ERRORS))),
    );
    (format!("{} fail.", count(errors, "record")), notes)
}

/// What became of the rows at each stage, where none failed.
fn stages(dtp: &Dtp, request: &Request) -> String {
    let after = |stage: PackageStage| {
        total(request, |package| {
            package.stages.as_ref().map_or(0, |stages| stages.get(stage).rows.len())
        })
    };
    let [_, started, ruled, merged, ended] = PackageStage::ALL.map(after);
    let transformation = &dtp.transformation;
    let (groups, skips) = (transformation.groups.len(), total(request, PackageLog::skips));
    let rules = match groups {
        _ if transformation.is_expert => {
            format!("The expert routine makes {}.", count(ruled, "row"))
        }
        1 if skips == 0 || transformation.has_start || transformation.has_end => {
            format!(
                "The rules bring {} into the format of {}.",
                count(ruled, "row"),
                dtp.target.name
            )
        }
        1 => format!(
            "The rules skip {}, and bring the rest into the format of {}.",
            count(skips, "row"),
            dtp.target.name
        ),
        _ => format!("{groups} rule groups make {}.", count(ruled, "row")),
    };
    let only_adds = dtp.target.fields.iter().all(|field| field.extreme.is_none());
    let merging = if dtp.target.role() == Role::Additive && only_adds {
        "Rows with equal characteristics are added up"
    } else {
        "Rows with the same key merge"
    };
    let parts = [
        transformation
            .has_start
            .then(|| format!("The start routine leaves {}.", count(started, "row"))),
        Some(rules),
        (merged < ruled).then(|| format!("{merging}, which leaves {}.", grouped(merged))),
        transformation
            .has_end
            .then(|| format!("The end routine hands on {}.", count(ended, "row"))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn hold(dtp: &Dtp, request: &Request) -> String {
    let kept = || request.packages.iter().filter(|package| !package.dropped);
    let errors: usize = kept().map(PackageLog::errors).sum();
    let held = kept().map(|package| package.faults.len()).sum::<usize>() - errors;
    let goes = match request.mode() {
        Some(TransferMode::Errors) => verb(errors, "stays on", "stay on"),
        _ => verb(errors, "goes to", "go to"),
    };
    let failed = format!("{} {goes} the error stack", count(errors, "failed record"));
    let waiting = match dtp.holds_back() {
        true => format!("{} of the same {}", count(held, "later record"), list(dtp.group_names())),
        false => {
            format!("{} that the end routine got in the same row", count(held, "other record"))
        }
    };
    let waiting = format!("{waiting} {}", verb(held, "waits", "wait"));
    match (errors, held) {
        (_, 0) => format!("{failed}."),
        (0, _) => format!("The error stack has a failed record, so {waiting} behind it."),
        _ => format!("{failed}, and {waiting} behind {}.", verb(errors, "it", "them")),
    }
}

pub fn write(dtp: &Dtp, request: &Request) -> (String, Vec<String>) {
    let kind = dtp.target.kind;
    let table = if kind.role() == Role::Master {
        "master data".into()
    } else {
        kind.inbound_table().unwrap_or(TableKind::Active).title()
    };
    let (transferred, added) = (grouped(request.transferred), grouped(request.added));
    let status = request.status.name();
    let sentence = format!(
        "Request {} is {status}: {transferred} transferred, {added} added to the {table} of {}.",
        request.id, dtp.target.name
    );
    let dropped: Vec<usize> = request
        .packages
        .iter()
        .zip(1..)
        .filter(|(package, _)| package.dropped)
        .map(|(_, number)| number)
        .collect();
    let which = format!(
        "{} {} {}",
        verb(dropped.len(), "Package", "Packages"),
        list(&dropped),
        verb(dropped.len(), "is", "are")
    );
    if request.broke {
        return (
            sentence,
            vec!["An injected failure has ended it before it wrote anything.".into()],
        );
    }
    let note = match dtp.errors.has_stack() {
        _ if request.status == Status::Green => None,
        _ if request.packages.iter().any(|package| package.abort.is_some()) => {
            Some(format!("{which} dropped whole, after the abort."))
        }
        true if dropped.is_empty() => Some(
            "The good rows are written, but nothing can use them until the request is set green."
                .into(),
        ),
        true => Some(format!(
            "{which} dropped whole, for more than {}.",
            count(dtp.max_errors, "error")
        )),
        false => Some(format!(
            "{which} dropped whole, good rows included, because this DTP has no error stack."
        )),
    };
    (sentence, note.filter(|_| dtp.errors.has_stack() || !dropped.is_empty()).into_iter().collect())
}
