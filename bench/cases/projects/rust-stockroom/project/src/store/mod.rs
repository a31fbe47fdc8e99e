mod journal;
mod warehouse;

pub use journal::Journal;
pub use warehouse::Warehouse;

use crate::model::Movement;

/// Receives every movement that a warehouse accepts.
pub trait Sink {
    fn record(&mut self, movement: Movement);
}
