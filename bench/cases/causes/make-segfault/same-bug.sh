#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
make run 2>&1 | grep -q 'Segmentation fault' || exit 1
cd ../mended
perl -0pi -e 's/strdup\s*\(\s*value\s*\)/strdup(value ? value : "")/' src/table.c
grep -qx proxy= sample.conf || exit 1
make run
