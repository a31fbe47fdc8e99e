#!/bin/sh
exec "${0%/*}/../inline-crate.py" /usr/share/cargo/registry/ipnet-2.5.0/src/lib.rs >main.rs <<'SOURCE'
fn main() {
    for route in ["10.1.0.0/24", "192.168.7.1/33", "fd00::/120", "::/0"].iter() {
        match route.parse::<IpNet>() {
            Ok(net) => println!("{} has {} hosts", net.trunc(), net.hosts().count()),
            Err(error) => println!("{}: {}", route, error),
        }
    }
}
SOURCE
