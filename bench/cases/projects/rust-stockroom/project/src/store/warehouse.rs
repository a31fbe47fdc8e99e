use std::collections::BTreeMap;

use super::Sink;
use crate::error::StockError;
use crate::model::{Direction, Movement, Sku};

pub struct Warehouse<S> {
    levels: BTreeMap<Sku, u32>,
    sink: S,
}

impl<S: Sink> Warehouse<S> {
    pub fn new(sink: S) -> Self {
        Self { levels: BTreeMap::new(), sink }
    }

    pub fn apply(&mut self, movement: Movement) -> Result<(), StockError> {
        let held = self.levels.get(&movement.sku).copied().unwrap_or(0);
        let level = match movement.direction {
            Direction::In => held.saturating_add(movement.quantity),
            Direction::Out if movement.quantity <= held => held - movement.quantity,
            Direction::Out => {
                let missing = movement.quantity - held;
                return Err(StockError::Shortage { sku: movement.sku, missing });
            }
        };
        self.sink.record(movement);
        self.levels.insert(movement.key(), level);
        Ok(())
    }

    pub fn levels(&self) -> impl Iterator<Item = (&Sku, u32)> {
        self.levels.iter().map(|(sku, &count)| (sku, count))
    }

    pub fn sink(&self) -> &S {
        &self.sink
    }
}
