use std::fmt;

use crate::model::Sku;

#[derive(Debug, PartialEq)]
pub enum StockError {
    Syntax(String),
    Shortage { sku: Sku, missing: u32 },
}

impl fmt::Display for StockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(line) => write!(f, "cannot read {line:?}"),
            Self::Shortage { sku, missing } => write!(f, "{sku} is short by {missing}"),
        }
    }
}

impl std::error::Error for StockError {}
