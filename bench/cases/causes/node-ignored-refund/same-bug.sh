#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
node --test 2>&1 | grep -q 'actual: 70' || exit 1
cd ../mended
perl -pi -e 's/kind\s*===\s*"refunds"/kind === "refund"/' lib/account.js
node --test
