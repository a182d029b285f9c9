//! Statements. The compiler turns each of ABAP's many statements into one or more of these few.
//!
//! For example, `DELETE rows WHERE qty = 0` becomes a [`Loop`] with a condition, whose body deletes
//! the current row. Tables and field symbols are named by their numbers in the machine.

use std::rc::Rc;

use super::{Expression, MemoryPlace, Predicate, SearchKey, TableSearch};
use crate::data::Field;
use crate::language::DatabaseTable;
use crate::language::evaluator::{AbapValue, ExceptionCause};

#[derive(Debug)]
pub struct Statement {
    pub line: u32,
    /// What one execution takes from the work budget.
    pub cost: u32,
    pub instruction: Instruction,
}

pub type StatementBlock = Vec<Statement>;

#[derive(Debug)]
pub enum Instruction {
    Assign(MemoryPlace, Expression),
    Copy {
        to: MemoryPlace,
        from: MemoryPlace,
        cells: usize,
    },
    /// `MODIFY`: a copy that may write a key with the value that it has already.
    Modify {
        to: MemoryPlace,
        from: MemoryPlace,
        cells: usize,
    },
    /// Writes constants into neighbouring cells, as `CLEAR` does.
    Fill(MemoryPlace, Vec<AbapValue>),
    /// Runs the first branch whose condition holds.
    Branch(Vec<Branch>),
    /// With the number of passes, if there is one.
    Do(Option<Expression>, StatementBlock),
    While(Predicate, StatementBlock),
    Loop(Box<Loop>),
    Leave(Flow),
    /// A body, and each handler with the causes that it catches.
    Try(StatementBlock, Vec<(Vec<ExceptionCause>, StatementBlock)>),
    /// Assigns or unassigns a field symbol.
    Point(usize, Option<MemoryPlace>),
    /// Sets `sy-subrc`, and on a hit points the symbol at the row and runs the block.
    Find {
        search: Rc<TableSearch>,
        symbol: usize,
        sets_index: bool,
        then: StatementBlock,
    },
    Insert {
        table: usize,
        row: MemoryPlace,
        at: InsertPosition,
        symbol: Option<usize>,
    },
    Collect {
        table: usize,
        row: MemoryPlace,
    },
    Delete(TableSearch),
    DeleteAdjacent {
        table: usize,
        cells: Vec<usize>,
    },
    /// Cells, each with whether it descends.
    Sort {
        table: usize,
        by: Vec<(usize, bool)>,
    },
    /// Removes all rows of a table.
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

/// How the program goes on after a statement.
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
    pub condition: Predicate,
    pub body: StatementBlock,
}

/// Where a new row goes.
#[derive(Debug)]
pub enum InsertPosition {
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

/// Which statement a loop stands for. They differ in the system fields that they set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// `LOOP AT`, which also visits the rows that its body appends.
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
    /// The start of a sorted table's key, or all of a hashed table's, as far as the condition fixes
    /// it.
    pub key: SearchKey,
    pub condition: Option<Predicate>,
    pub body: StatementBlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Count,
    Sum,
    Min,
    Max,
}

/// `FOR ALL ENTRIES`: a table, the symbol through which the condition sees its row, and the cells
/// it reads.
#[derive(Debug)]
pub struct AllEntries {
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
    pub condition: Option<Predicate>,
    /// The columns that the condition fixes, ascending.
    pub key: SearchKey,
    pub entries: Option<AllEntries>,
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
    pub body: StatementBlock,
}
