//! The flow diagram: cards in columns, with measured edges between them.

mod board;
mod card;
mod connecting;
mod dtp_card;
mod edges;
mod fitting;
mod layout;
mod object_card;
mod routing;

pub use board::Board;
pub use card::{chip, heading};
