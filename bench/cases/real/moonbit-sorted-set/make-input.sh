#!/bin/sh
exec node "${0%/*}/../moonbit-package.mjs" sorted_set >main.mbt <<'SOURCE'
///|
const REGION : String = "${region}"

///|
fn main {
  let open : SortedSet[Int] = from_array([443, 22, 8080, 80, 5432])
  let allowed : SortedSet[Int] = from_array([80, 443])
  open.remove(22)
  for port in open.difference(allowed) {
    if port > 6000 {
      println("close \{port} in \{REGION}")
    }
  }
}
SOURCE
