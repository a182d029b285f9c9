//! Statements. ABAP's many become a few of these.

use std::rc::Rc;

use super::{Condition, Expression, Place};
use crate::data::Field;
use crate::language::DatabaseTable;
use crate::language::evaluator::{Cause, Value};

/// Cells of a row, and the values of their types that they must have.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub cells: Vec<usize>,
    pub values: Vec<Expression>,
}

#[derive(Debug)]
pub struct Search {
    pub table: usize,
    pub by: By,
}

#[derive(Debug)]
pub enum By {
    Index(Expression),
    /// The index of `MODIFY` or `DELETE`. One below 1 is a short dump.
    IndexToChange(Expression),
    /// The row of the innermost loop over the table.
    Current,
    Scan(Key),
    /// A binary search on so many leading cells of the key.
    Halving(Key, usize),
    /// The key begins with the table's own.
    Hash(Key),
}

#[derive(Debug)]
pub struct Statement {
    pub line: u32,
    /// What one execution takes from the work budget.
    pub cost: u32,
    pub action: Action,
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub enum Action {
    Assign(Place, Expression),
    Copy {
        to: Place,
        from: Place,
        cells: usize,
    },
    /// `MODIFY`: a copy that may write a key with the value that it has already.
    Modify {
        to: Place,
        from: Place,
        cells: usize,
    },
    Fill(Place, Vec<Value>),
    /// Runs the first branch whose condition holds.
    Branch(Vec<Branch>),
    Do(Option<Expression>, Block),
    While(Condition, Block),
    Loop(Box<Loop>),
    Leave(Flow),
    Try(Block, Vec<(Vec<Cause>, Block)>),
    /// Assigns or unassigns a field symbol.
    Point(usize, Option<Place>),
    /// Sets `sy-subrc`, and on a hit points the symbol at the row and runs the block.
    Find {
        search: Rc<Search>,
        symbol: usize,
        sets_index: bool,
        then: Block,
    },
    Insert {
        table: usize,
        row: Place,
        at: Position,
        symbol: Option<usize>,
    },
    Collect {
        table: usize,
        row: Place,
    },
    Delete(Search),
    DeleteAdjacent {
        table: usize,
        cells: Vec<usize>,
    },
    /// Cells, each with whether it descends.
    Sort {
        table: usize,
        by: Vec<(usize, bool)>,
    },
    Empty(usize),
    /// Fills a table of strings with the pieces of a text, of which the last takes the rest.
    Split {
        text: Expression,
        separator: Expression,
        table: usize,
        pieces: usize,
    },
    Select(Box<Select>),
    Write {
        new_line: bool,
        text: Expression,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    Continue,
    Exit,
    Return,
}

#[derive(Debug)]
pub struct Branch {
    pub line: u32,
    pub cost: u32,
    pub condition: Condition,
    pub body: Block,
}

#[derive(Debug)]
pub enum Position {
    Append,
    Index(Expression),
    Current,
    /// By the table's key. A duplicate sets `sy-subrc`.
    Key,
    /// By the table's key, after any rows with an equal one. A duplicate is a short dump.
    Bulk,
    /// By the table's key, as a row of `VALUE`. A duplicate is an exception that can be caught.
    Constructed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Loop,
    /// `DELETE` or `MODIFY` of the rows that the table has at the start.
    Edit,
    /// Reads the rows that the table has at the start, and leaves `sy-subrc` alone.
    Copy,
}

#[derive(Debug)]
pub struct Loop {
    pub purpose: Purpose,
    pub table: usize,
    /// Points at each row that the condition is asked about.
    pub candidate: usize,
    /// Points at each row that the body runs for.
    pub symbol: usize,
    pub from: Option<Expression>,
    pub to: Option<Expression>,
    /// The start of a sorted table's key, or all of a hashed table's, as far as the condition fixes it.
    pub key: Key,
    pub condition: Option<Condition>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Count,
    Sum,
    Min,
    Max,
}

/// `FOR ALL ENTRIES`: a table, the symbol through which the condition sees its row, and the cells it reads.
#[derive(Debug)]
pub struct Entries {
    pub table: usize,
    pub symbol: usize,
    pub cells: Vec<usize>,
}

#[derive(Debug)]
pub struct Select {
    pub table: DatabaseTable,
    /// A last column that the host does not have, with its one value.
    pub implied: Option<(Rc<Field>, i64)>,
    /// The first of the variables through which the condition sees a database row.
    pub row: usize,
    /// The columns that the condition reads.
    pub tested: Vec<usize>,
    pub condition: Option<Condition>,
    /// The columns that the condition fixes, ascending.
    pub key: Key,
    pub entries: Option<Entries>,
    pub columns: Vec<usize>,
    /// One for each column, or none.
    pub aggregates: Vec<Aggregate>,
    /// A count that stands alone and has no name also goes to `sy-dbcnt`.
    pub reports_count: bool,
    /// If there are any, rows that are equal in these columns come only once.
    pub distinct: Vec<usize>,
    pub order: Vec<(usize, bool)>,
    pub limit: Option<Expression>,
    /// A table to empty once the rows are found.
    pub replaces: Option<usize>,
    /// The first of the variables that hold a result row while the body runs.
    pub result: usize,
    pub body: Block,
}
