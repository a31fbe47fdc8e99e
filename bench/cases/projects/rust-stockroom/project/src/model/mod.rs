mod movement;
mod sku;

pub use movement::{Direction, Movement};
pub use sku::Sku;
