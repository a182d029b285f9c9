//! The API of a direct-update store. A call replaces whole rows, and is all or nothing.

use std::rc::Rc;

use crate::data::words::count;
use crate::data::{Groups, RecordMode, Rows, Selection};
use crate::engine::{
    Beat, ChangeCause, Finish, MarkKind, Marked, Phase, Refusal, Remedy, Status, Warehouse,
};
use crate::files::TextTable;
use crate::model::{Object, Role, TableKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteCall {
    Insert,
    Update,
    Modify,
}

pub fn write_direct(
    warehouse: &mut Warehouse,
    object: &Rc<Object>,
    call: WriteCall,
    rows: &Rows,
) -> Result<Finish, Refusal> {
    let name = &object.name;
    if object.role() != Role::Direct || !object.kind.is_provider() {
        let cause = format!(
            "{name} is {}, and the API writes to direct-update stores only.",
            object.kind.with_article()
        );
        return Err(Refusal::new(
            cause,
            if !object.kind.is_provider() {
                "Use `load` for a DataSource, and `post` for a source table."
            } else {
                "Fill it with a DTP."
            },
        ));
    }
    let refuse = |cause: String, hint: &str| {
        Err(Refusal::new(format!("{cause} No row is written."), hint).offering(Remedy::Modify))
    };
    if let Some(row) =
        Groups::of(&object.keys(rows)).first_repeat().filter(|_| call == WriteCall::Insert)
    {
        return refuse(
            format!("{} comes twice in this call.", object.describe_key(rows, row)),
            "Send each key once, or use Modify.",
        );
    }
    let change = warehouse.overwrite_active(
        object,
        [super::with_mode(rows, RecordMode::After)],
        ChangeCause::Api,
    );
    match (call, change.present_key, change.absent_key) {
        (WriteCall::Insert, Some(key), _) => refuse(
            format!("{name} has {key} already (RECORD_KEY_ALREADY_EXISTS)."),
            "Insert needs new keys. Modify takes both.",
        ),
        (WriteCall::Update, _, Some(key)) => refuse(
            format!("{name} has no {key} (RECORD_KEY_DOES_NOT_EXIST)."),
            "Update needs existing keys. Modify takes both.",
        ),
        _ => {
            let sentence = format!(
                "The API writes straight into {name}, with no request: {}.",
                change.tally.describe()
            );
            let written = Marked::Keys(vec![change.images]);
            Ok(Beat::new(Phase::Write, name, sentence)
                .marking(name, Some(TableKind::Active), MarkKind::Written, written)
                .finish(Status::Green))
        }
    }
}

/// The read API: some columns of the first active rows that match, in key order.
pub fn read_active(
    warehouse: &Warehouse,
    object: &Object,
    columns: &[usize],
    selection: &Selection,
    limit: usize,
) -> Result<Finish, Refusal> {
    let name = &object.name;
    if !matches!(object.role(), Role::Direct | Role::Keyed | Role::Master) {
        let cause = format!(
            "{name} is {}, which has no active rows by key to read.",
            object.kind.with_article()
        );
        return Err(Refusal::new(cause, "Use a `query`."));
    }
    let active = &warehouse.store(name).active;
    let matching = selection.filter(&active.in_key_order(object, 0..active.len()));
    let rows = matching.slice(0..matching.len().min(limit)).project(columns.iter().copied());
    let fields: Vec<_> = columns.iter().map(|&column| object.fields[column].clone()).collect();
    let more = (matching.len() > limit)
        .then(|| format!("{} match; `limit` cuts the list.", count(matching.len(), "row")));
    let beat = Beat::new(
        Phase::Read,
        name,
        format!("The API reads {} from {name}.", count(rows.len(), "row")),
    )
    .noting(more)
    .marking(
        name,
        Some(TableKind::Active),
        MarkKind::Read,
        Marked::Matching(selection.clone()),
    );
    Ok(Finish { result: Some(TextTable::of(&fields, &rows)), ..beat.finish(Status::Green) })
}
