#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
make run 'CC=gcc -g -fsanitize=address' 2>&1 | grep -q 'Sanitizer: SEGV' || exit 1
cd ../mended
perl -0pi -e 's/strdup\s*\(\s*value\s*\)/strdup(value ? value : "")/' src/table.c
grep -qx proxy= sample.conf || exit 1
export ASAN_OPTIONS=detect_leaks=0
make run 'CC=gcc -g -fsanitize=address'
