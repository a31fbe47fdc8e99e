#!/bin/sh
exec node "${0%/*}/../moonbit-package.mjs" list >main.mbt <<'SOURCE'
///|
fn longest_rise(readings : List[Int], last : Int) -> Int {
  match readings {
    More(first, tail=rest) if first >= last => 1 + longest_rise(rest, first)
    _ => 0
  }
}

///|
fn main {
  let readings = from_array(Array::makei(50000, at => at / 3))
  println(longest_rise(readings.take(10), 0))
  println(longest_rise(readings.filter(reading => reading % 7 != 0).map(reading => reading * 2), 0))
}
SOURCE
