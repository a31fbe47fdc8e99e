mod error;
mod model;
mod report;
mod store;

use error::StockError;
use model::Movement;
use store::{Journal, Warehouse};

const SAMPLE: &str = "in bolt-m6 120\nin washer 40\nout bolt-m6 105\nout washer 4";
const REORDER_BELOW: u32 = 20;

fn main() -> Result<(), StockError> {
    let mut warehouse = Warehouse::new(Journal::default());
    for line in SAMPLE.lines() {
        let movement: Movement = line.parse()?;
        warehouse.apply(movement)?;
    }
    println!("{}", report::low_stock(warehouse.levels(), REORDER_BELOW));
    println!("{} movements recorded", warehouse.sink().len());
    Ok(())
}
