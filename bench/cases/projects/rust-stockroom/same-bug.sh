#!/bin/bash
cd project || exit 1
out=$(timeout 20 rustc --edition 2021 --emit=metadata --out-dir target src/main.rs 2>&1 </dev/null)
status=$?
[ "$status" -eq 1 ] || exit 1
grep -Eq "^error\[E0382\]: borrow of moved value: \`[[:alnum:]_]+\`$" <<<"$out" || exit 1
# No other error may appear.
! grep -E '^error' <<<"$out" | grep -Evq '^error(\[E0382\]: borrow of moved value|: aborting due to)'
