//! Finds the lines of a file that add up other lines, in any language and with or without a label.
//!
//! ```text
//! North;A;100
//! North;B;200
//! North;Tulos;300     <- every row that says "Tulos" is the sum of the rows since the last one
//! South;A;50
//! South;Tulos;50
//! ;;350               <- the only row with a blank, and the sum of all data
//! ```
//!
//! Any row may equal the sum of others by chance, so a sum alone proves little. Rows count as
//! totals when they also have something in common that the data lacks.
//!
//! `table` keeps what the search needs of a file. `search` looks for totals that reach an end of
//! the file, `ends` repeats that around grand totals and footers, and `groups` finds subtotals that
//! stand only in the middle. The search reads the file twice, so a load starts it only on a
//! [`Suspicion`].

mod classes;
mod ends;
mod figures;
mod groups;
mod outline;
mod question;
mod runs;
mod search;
mod sums;
mod suspicion;
mod table;
mod walk;
mod watch;

pub use question::FileTotals;
pub use suspicion::Suspicion;
