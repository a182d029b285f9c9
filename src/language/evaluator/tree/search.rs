//! How one row of an internal table is found. The compiler picks the fastest way that the table
//! allows.

use super::Expression;

/// Cells of a row, and the values of their types that they must have.
#[derive(Clone, Debug, Default)]
pub struct SearchKey {
    pub cells: Vec<usize>,
    pub values: Vec<Expression>,
}

#[derive(Debug)]
pub struct TableSearch {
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
    /// Compares row after row.
    Scan(SearchKey),
    /// A binary search on so many leading cells of the key.
    BinarySearch(SearchKey, usize),
    /// By the index of a hashed table. The key begins with that of the table.
    Hash(SearchKey),
}
