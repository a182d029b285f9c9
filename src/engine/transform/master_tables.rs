//! Attributes as SAP's P, Q and M tables have them. A key with a change that waits for the change
//! run is there twice, and the initial key always has a row.
//!
//! ```text
//! MATERIAL  OBJVERS  CHANGED  GROUP
//!           A
//! M1        A        D        OLD
//! M1        M        I        NEW
//! M2        A                 BIKES
//! ```

use std::rc::Rc;

use crate::data::{ABSENT, Column, Groups, KeyedTable, Rows, Sorted, positions_where};
use crate::engine::state::{ActiveTable, blank_master_rows};
use crate::engine::warehouse::Warehouse;
use crate::model::{AttributeView, Object, TableColumn, changed_field, version_field};

/// What one table of a field's attributes has beside the active rows.
pub struct Versions {
    object: Rc<Object>,
    view: AttributeView,
    modified: KeyedTable,
    /// The keys of the modified rows, without their dates.
    changed: KeyedTable,
    /// The row of the initial key, unless one was loaded.
    initial: KeyedTable,
    /// The cells of the versions A and M.
    versions: [i64; 2],
    /// The cells of the marks D and I.
    marks: [i64; 2],
}

fn keyed(key_width: usize, rows: &Rows) -> KeyedTable {
    let mut table = KeyedTable::new(key_width, rows.columns.len());
    table.insert(rows);
    table
}

impl Versions {
    pub fn of(warehouse: &Warehouse, object: &Rc<Object>, view: AttributeView) -> Versions {
        let width = object.identity_width();
        let active = warehouse.store(&object.name).active.keyed();
        let mut modified = warehouse.modified_version(object);
        if object.is_dated() && !view.has_periods(object) {
            // A change of the periods alone does not reach the P table.
            let slots = active.find(&modified);
            let differs = |row: usize, column: usize| {
                modified.columns[column].get(row)
                    != active.slots().columns[column].get(slots[row] as usize)
            };
            let steady = object.time_dependent.end..object.mode_column();
            let is_changed = |row: usize| {
                slots[row] != ABSENT && steady.clone().any(|column| differs(row, column))
            };
            modified = modified.gather(&positions_where(modified.len(), is_changed));
        }
        let identities = modified.project(0..width);
        let initial = blank_master_rows(object, &Rows::new(vec![Column::constant(0, 1); width], 1));
        let is_loaded = active.find(&initial)[0] != ABSENT;
        Versions {
            object: object.clone(),
            view,
            changed: keyed(width, &identities.gather(&Groups::of(&identities).first_rows)),
            modified: keyed(object.key_width, &modified),
            initial: keyed(object.key_width, &initial.slice(0..usize::from(!is_loaded))),
            versions: ["A", "M"].map(|letter| version_field().intern(letter)),
            marks: ["D", "I"].map(|letter| changed_field().intern(letter)),
        }
    }

    /// The rows with these full keys of the table, or without keys all of them in key order.
    /// `convert` gets rows in the object's own format.
    pub fn read(
        &self,
        active: &ActiveTable,
        keys: Option<&Rows>,
        convert: impl Fn(Rows) -> Rows,
    ) -> Rows {
        let view = self.view;
        let layout = view.columns(&self.object);
        let part = |table: &KeyedTable, whole: &dyn Fn() -> Rows, is_modified: bool| {
            let rows = match keys {
                Some(keys) => table.rows_with(&self.object_keys(keys, is_modified)),
                None => self.one_row_for_each_key(whole()),
            };
            self.laid_out(&convert(rows), &layout, is_modified)
        };
        let parts = [
            part(&self.initial, &|| self.initial.slots().clone(), false),
            part(active.keyed(), &|| active.rows(), false),
            part(&self.modified, &|| self.modified.slots().clone(), true),
        ];
        let rows = Rows::concat(layout.len(), &parts);
        if keys.is_some() {
            return rows;
        }
        let key_width = view.key_width(&self.object);
        let fields = view.fields(&self.object);
        rows.gather(&Sorted::of(&fields[..key_width], &rows.project(0..key_width)).order)
    }

    /// The object's keys for those of the table's keys that ask for one version.
    fn object_keys(&self, keys: &Rows, is_modified: bool) -> Rows {
        let width = self.object.identity_width();
        let version = self.versions[usize::from(is_modified)];
        let keys = keys
            .gather(&positions_where(keys.len(), |row| keys.columns[width].get(row) == version));
        let mut wanted = keys.project(0..width);
        if self.view.has_periods(&self.object) {
            wanted.columns.push(keys.columns[width + 1].clone());
        } else if self.object.is_dated() {
            wanted.columns.push(Column::constant(self.last_day(), keys.len()));
        }
        wanted
    }

    /// The P table knows no periods. Any of them has the attributes that it shows, so the last one
    /// serves.
    fn one_row_for_each_key(&self, rows: Rows) -> Rows {
        if !self.object.is_dated() || self.view.has_periods(&self.object) {
            return rows;
        }
        let last_day = self.last_day();
        let ends = &rows.columns[self.object.identity_width()];
        rows.gather(&positions_where(rows.len(), |row| ends.get(row) == last_day))
    }

    fn last_day(&self) -> i64 {
        self.object.fields[self.object.identity_width()].intern("99991231")
    }

    fn laid_out(&self, rows: &Rows, layout: &[TableColumn], is_modified: bool) -> Rows {
        let version = usize::from(is_modified);
        let column = |column: &TableColumn| match *column {
            TableColumn::Field(column) => rows.columns[column].clone(),
            TableColumn::Version => Column::constant(self.versions[version], rows.len()),
            TableColumn::Changed => {
                let slots = self.changed.find(&rows.project(0..self.object.identity_width()));
                let mark = |&slot: &u32| if slot == ABSENT { 0 } else { self.marks[version] };
                Column::from_values(&slots.iter().map(mark).collect::<Vec<_>>())
            }
        };
        Rows::new(layout.iter().map(column).collect(), rows.len())
    }
}
