//! The flow diagram: cards in columns, with measured edges between them.

mod board;
mod card;
mod connecting;
mod dtp_card;
mod edges;
mod fitting;
mod object_card;

use stagelab::lab::view::layout;

pub use board::Board;
pub use card::{chip, heading};
