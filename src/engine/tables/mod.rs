//! Every table by its name, such as `ORDERS.changelog`, as a window that reads only the rows that
//! are asked for.

mod catalog;
mod errors;
mod queues;
mod stages;
mod stores;
mod table;

pub use table::Table;
