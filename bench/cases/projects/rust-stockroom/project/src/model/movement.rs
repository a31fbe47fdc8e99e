use std::str::FromStr;

use super::Sku;
use crate::error::StockError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Movement {
    pub direction: Direction,
    pub sku: Sku,
    pub quantity: u32,
}

impl Movement {
    /// The key under which this movement is counted.
    pub fn key(&self) -> Sku {
        self.sku.clone()
    }
}

impl FromStr for Movement {
    type Err = StockError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let syntax = || StockError::Syntax(line.to_owned());
        let words: Vec<_> = line.split_whitespace().collect();
        let (direction, sku, quantity) = match words[..] {
            ["in", sku, n] => (Direction::In, sku, n),
            ["out", sku, n] => (Direction::Out, sku, n),
            _ => return Err(syntax()),
        };
        Ok(Self {
            direction,
            sku: sku.into(),
            quantity: quantity.parse().map_err(|_| syntax())?,
        })
    }
}
