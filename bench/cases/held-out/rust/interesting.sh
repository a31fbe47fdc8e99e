#!/bin/bash
# The only error is a mutable borrow of self while it is borrowed.
out=$(timeout 20 rustc --edition 2021 --crate-type lib --emit metadata --error-format short \
  -A warnings --out-dir "$PWD/out" sheet.rs 2>&1)
[[ $? == 1 && $out == *'error[E0502]: cannot borrow `*self` as mutable because it is also borrowed as immutable'* ]] &&
  [[ $(grep -c '^sheet.rs:.*error' <<<"$out") == 1 && $out =~ 'due to '(1 )?'previous error' ]]
