#!/bin/sh
exec "${0%/*}/../inline-crate.py" /usr/share/cargo/registry/json-0.12.4/src/lib.rs >main.rs <<'SOURCE'
fn main() {
    let order = parse(r#"{"id": 7, "lines": [{"price": 5.99}, {"price": 12}, {"price": 25e32767}]}"#).unwrap();
    for line in order["lines"].members() {
        println!("{} costs {:?} cents", line.dump(), line["price"].as_fixed_point_u64(2));
    }
}
SOURCE
