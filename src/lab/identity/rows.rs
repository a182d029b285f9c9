//! The single row that a step names, and the same row in another run.
//!
//! Record numbers shift when a line is added to a load, or when another row fails before this one. So a row is known by
//! its request and by the values with which it arrived, which no later edit or correction changes.

use std::rc::Rc;

use crate::data::{Field, Rows};
use crate::engine::{Change, RequestId};
use crate::files::TextTable;
use crate::lab::Lab;
use crate::lab::insight::row_hashes;
use crate::model::{Node, Problems};
use crate::scenario::{Action, StepReader, Verb, verb};

#[derive(Clone, Copy, PartialEq)]
pub struct RowPlace {
    pub request: RequestId,
    /// An error stack has no packages.
    package: Option<usize>,
    record: usize,
}

impl RowPlace {
    /// The `where` that names this row.
    pub fn selection(self, request_name: String) -> Node {
        let mut selection = Node::table([("REQUEST", request_name.into())]);
        selection.put(&["PACKAGE"], self.package.map(|package| package.to_string().into()));
        selection.set(&["RECORD"], self.record.to_string().into());
        selection
    }
}

/// Rows as they arrived: all those of one request, or those that are on an error stack.
pub struct Arrivals {
    fields: Vec<Rc<Field>>,
    rows: Rows,
    places: Vec<RowPlace>,
}

impl Arrivals {
    pub fn of_request(lab: &Lab, id: RequestId) -> Option<Arrivals> {
        let (object, batch) =
            lab.warehouse().ledger().iter().find_map(|entry| match &entry.change {
                Change::Stored { request, batch, .. } if *request == id => {
                    Some((&entry.object, batch.as_ref()?))
                }
                _ => None,
            })?;
        let places = batch.parts().zip(1..).flat_map(|(rows, package)| {
            (1..=rows.len()).map(move |record| RowPlace {
                request: id,
                package: Some(package),
                record,
            })
        });
        let rows = Rows::concat(object.width(), batch.parts());
        Some(Arrivals { fields: object.fields.clone(), rows, places: places.collect() })
    }

    pub fn on_stack(lab: &Lab, dtp: &str) -> Option<Arrivals> {
        let dtp = lab.warehouse().model().dtps.get(dtp)?;
        let stack = &lab.warehouse().dtp_state(&dtp.name).stack;
        let entries = stack.all(dtp);
        let place = |(row, record)| RowPlace {
            request: entries.requests().get(row) as RequestId,
            package: None,
            record,
        };
        let places = stack.records(&entries).into_iter().enumerate().map(place).collect();
        Some(Arrivals {
            fields: dtp.source.fields.clone(),
            rows: stack.as_arrived(dtp, &entries),
            places,
        })
    }

    fn hashes(&self, columns: &[usize]) -> Vec<(RowPlace, u64)> {
        let fields: Vec<_> = columns.iter().map(|&column| self.fields[column].clone()).collect();
        let hashes = row_hashes(&fields, &self.rows.project(columns.iter().copied()), &[]);
        self.places.iter().copied().zip(hashes).collect()
    }

    fn cells(&self, place: RowPlace) -> Vec<String> {
        let row =
            self.places.iter().position(|&known| known == place).expect("the row is one of these");
        TextTable::of(&self.fields, &self.rows.slice(row..row + 1)).rows.remove(0)
    }
}

fn action_of(lab: &Lab, step: &Node) -> Option<Action> {
    let problems = Problems::default();
    let reader = StepReader {
        warehouse: lab.warehouse(),
        labels: &lab.labels,
        rehearsal: false,
        problems: &problems,
    };
    let action = reader.read(step).action;
    problems.or(action).ok()
}

/// The rows on an error stack that a `correct` step selects now, by their positions.
pub fn corrected_rows(lab: &Lab, step: &Node) -> Vec<u32> {
    match action_of(lab, step) {
        Some(Action::Correct(dtp, selection, _)) => {
            lab.warehouse().rows_to_correct(&dtp, &selection)
        }
        _ => Vec::new(),
    }
}

/// The row of a table by request that a step selects now, if that is a single one.
fn only_selected_row(lab: &Lab, step: &Node) -> Option<RowPlace> {
    let (Action::Edit(object, selection, _) | Action::DeleteRows(object, selection)) =
        action_of(lab, step)?
    else {
        return None;
    };
    let mut keys = lab.warehouse().selected_records(&object, &selection);
    let (request, package, record) = keys.next()?;
    keys.next().is_none().then_some(RowPlace { request, package: Some(package), record })
}

pub struct NamedRow {
    pub place: RowPlace,
    among: Arrivals,
}

impl NamedRow {
    pub fn may_be_in(step: &Node) -> bool {
        match Verb::of(step) {
            Some(Verb::Correct | Verb::Edit) => true,
            Some(Verb::Delete) => step.at(&["where", "RECORD"]).is_some(),
            _ => false,
        }
    }

    /// `None` for a step that selects no row, or several.
    pub fn of(lab: &Lab, step: &Node) -> Option<NamedRow> {
        let (verb, subject) = verb(Some(step).filter(|step| NamedRow::may_be_in(step))?);
        if verb == Some(Verb::Correct) {
            let [row] = corrected_rows(lab, step)[..] else { return None };
            let among = Arrivals::on_stack(lab, subject)?;
            return Some(NamedRow { place: among.places[row as usize], among });
        }
        let place = only_selected_row(lab, step)?;
        let among = Arrivals::of_request(lab, place.request)?;
        among.places.contains(&place).then_some(NamedRow { place, among })
    }

    /// Its values as it arrived, without the blank ones.
    pub fn values(&self) -> Vec<String> {
        self.among.cells(self.place).into_iter().filter(|cell| !cell.is_empty()).collect()
    }

    /// The same row among the rows of another run. `request` is what its request is there, if that is made at all.
    pub fn find(&self, others: &Arrivals, request: Option<RequestId>) -> Option<RowPlace> {
        // An edit of the model may have added, dropped or retyped fields.
        let shared = self.among.fields.iter().enumerate().filter_map(|(column, field)| {
            Some((
                column,
                others
                    .fields
                    .iter()
                    .position(|other| other.name == field.name && other.kind == field.kind)?,
            ))
        });
        let (old_columns, new_columns): (Vec<usize>, Vec<usize>) = shared.unzip();
        let old = self.among.hashes(&old_columns);
        let new = others.hashes(&new_columns);
        let only = |rows: &[(RowPlace, u64)], request: Option<RequestId>| -> Vec<(RowPlace, u64)> {
            rows.iter().copied().filter(|(place, _)| Some(place.request) == request).collect()
        };
        let old_in_request = only(&old, Some(self.place.request));
        let new_in_request = only(&new, request);

        let edited_in_place = || {
            let place = self.only_change(&old_in_request, &new_in_request)?;
            let (old_cells, new_cells) = (self.among.cells(self.place), others.cells(place));
            let columns = old_columns.iter().zip(&new_columns);
            (columns.filter(|&(&old, &new)| old_cells[old] != new_cells[new]).count() == 1)
                .then_some(place)
        };
        // On an error stack, the row may have come with another request.
        self.twin(&old_in_request, &new_in_request)
            .or_else(edited_in_place)
            .or_else(|| self.twin(&old, &new))
    }

    /// The row with the same values. Equal rows go by their order, as long as there are as many of them.
    fn twin(&self, old: &[(RowPlace, u64)], new: &[(RowPlace, u64)]) -> Option<RowPlace> {
        let values = old.iter().find(|(place, _)| *place == self.place)?.1;
        let twins = |rows: &[(RowPlace, u64)]| -> Vec<RowPlace> {
            rows.iter().filter(|(_, hash)| *hash == values).map(|(place, _)| *place).collect()
        };
        let (old_twins, new_twins) = (twins(old), twins(new));
        let rank = old_twins.iter().position(|&place| place == self.place)?;
        (old_twins.len() == new_twins.len()).then(|| new_twins[rank])
    }

    /// The row in its position, if every other row is as it was.
    fn only_change(&self, old: &[(RowPlace, u64)], new: &[(RowPlace, u64)]) -> Option<RowPlace> {
        let differing: Vec<_> =
            old.iter().zip(new).filter(|(old, new)| old.1 != new.1).take(2).collect();
        match differing[..] {
            [(before, after)] if old.len() == new.len() && before.0 == self.place => Some(after.0),
            _ => None,
        }
    }

    /// Its place in a request that holds the very same records.
    pub fn place_in(&self, request: RequestId) -> RowPlace {
        RowPlace { request, ..self.place }
    }
}
