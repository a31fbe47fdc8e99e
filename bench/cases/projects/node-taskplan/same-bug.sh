#!/bin/bash
cd project || exit 1
out=$(timeout 20 node src/cli.mjs 2>&1 </dev/null)
status=$?
[ "$status" -eq 1 ] || exit 1
grep -Eq "^TypeError: Cannot read private member #[[:alnum:]_\$]+ from an object whose class did not declare it$" <<<"$out"
