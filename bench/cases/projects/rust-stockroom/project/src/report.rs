use crate::model::Sku;

pub fn low_stock<'a>(levels: impl Iterator<Item = (&'a Sku, u32)>, limit: u32) -> String {
    let rows: Vec<_> = levels
        .filter(|&(_, count)| count < limit)
        .map(|(sku, count)| format!("reorder {sku}: {count} left"))
        .collect();
    if rows.is_empty() {
        "nothing to reorder".to_owned()
    } else {
        rows.join("\n")
    }
}
