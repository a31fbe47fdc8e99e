#!/bin/sh
exec "${0%/*}/../inline-crate.py" /usr/share/cargo/registry/humantime-2.1.0/src/lib.rs >main.rs <<'SOURCE'
fn main() {
    let started: Timestamp = "2018-02-14T00:28:07Z".parse().unwrap();
    for line in ["2h 37min", "15days 2s", "soon", "18446744073709551615s 1000ms"].iter() {
        match line.parse::<Duration>() {
            Ok(limit) => println!("{} + {}", started, limit),
            Err(error) => println!("{}: {}", line, error),
        }
    }
}
SOURCE
