use std::fmt;

/// A stock-keeping unit, always in upper case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sku(String);

impl From<&str> for Sku {
    fn from(code: &str) -> Self {
        Self(code.trim().to_ascii_uppercase())
    }
}

impl fmt::Display for Sku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
