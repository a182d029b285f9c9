//! Data objects, as ABAP calls whatever holds a value: a variable, a component, a row or a table.
//!
//! The compiler knows each as a place in memory and a type. Reading one gives an expression.

use std::rc::Rc;

use crate::language::evaluator::tree::{Expression, MemoryPlace, TreeNode};
use crate::language::evaluator::{Scalar, TableType, Type};

/// Something that holds a value. For a table, the place's offset is the table's number.
#[derive(Clone)]
pub struct DataObject {
    pub place: MemoryPlace,
    pub of: Type,
    /// An offset and perhaps a length, or nothing.
    pub part: Vec<Expression>,
    pub read_only: bool,
    /// The value is known while compiling.
    pub constant: bool,
}

impl DataObject {
    pub fn new(place: MemoryPlace, of: Type) -> DataObject {
        DataObject { place, of, part: Vec::new(), read_only: false, constant: false }
    }

    pub fn read(&self, of: Scalar) -> Expression {
        Expression::new(of, TreeNode::Read(self.place.clone()))
    }

    /// The component that begins so many cells in.
    pub fn within(&self, offset: usize, of: Type) -> DataObject {
        DataObject { place: self.place.plus(offset), of, ..self.clone() }
    }

    /// The value of one elementary cell of a structure.
    pub fn cell(&self, cell: usize) -> Expression {
        Expression::new(self.of.cells()[cell], TreeNode::Read(self.place.plus(cell)))
    }
}

/// An internal table that a statement names.
pub struct TableHandle {
    pub number: usize,
    pub of: Rc<TableType>,
}

/// A text of fixed length with its trailing blanks.
pub fn padded(mut text: Expression) -> Expression {
    match text.of {
        Scalar::Char(_) if matches!(text.node, TreeNode::Slice(_)) => {
            text.of = Scalar::String;
            text
        }
        Scalar::Char(length) => match text.constant().filter(|_| length <= 255) {
            Some(value) => Expression::string(&format!("{:length$}", &*value.text())),
            None => {
                Expression::new(Scalar::String, TreeNode::Slice(vec![text, Expression::integer(0)]))
            }
        },
        _ => text,
    }
}

/// The characters of a structure that has only texts of fixed length.
pub fn text_length(of: &Type) -> Option<usize> {
    of.cells()
        .iter()
        .map(|cell| cell.length())
        .sum::<Option<usize>>()
        .filter(|length| (1..=65_535).contains(length))
}

/// `text+offset(length)`, in the type that ABAP gives it. `part` is the offset and perhaps the
/// length.
pub fn slice(text: Expression, part: &[Expression]) -> Expression {
    let known = |at: usize| part.get(at)?.constant()?.count().ok();
    let length = if part.len() == 1 {
        text.of.length().zip(known(0)).map(|(whole, offset)| whole.saturating_sub(offset))
    } else {
        known(1)
    };
    let of = match (text.of, length) {
        (Scalar::String, _) => Scalar::String,
        (Scalar::Char(_), Some(length)) => Scalar::Char(length),
        (_, Some(length)) => Scalar::Numc(length),
        (fixed, None) => Scalar::Char(fixed.length().unwrap_or(1)),
    };
    Expression::new(
        of,
        TreeNode::Slice(std::iter::once(text).chain(part.iter().cloned()).collect()),
    )
}

/// The row whose components stand on the left in a `WHERE` condition.
pub struct Subject {
    pub row: DataObject,
    pub is_database: bool,
    /// The cells of the row that the condition reads.
    pub cells: Vec<usize>,
    /// The name of the table of `FOR ALL ENTRIES`, and its row.
    pub entries: Option<(Rc<str>, DataObject)>,
    /// The cells of that row that the condition reads.
    pub entry_cells: Vec<usize>,
}

impl Subject {
    pub fn new(row: DataObject, is_database: bool) -> Subject {
        Subject { row, is_database, cells: Vec::new(), entries: None, entry_cells: Vec::new() }
    }

    /// The row of `FOR ALL ENTRIES`, if this is the name of its table.
    pub fn entry(&self, name: &str) -> Option<DataObject> {
        self.entries.as_ref().filter(|(table, _)| **table == *name).map(|(_, row)| row.clone())
    }
}
