#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
python3 report.py classes.json 2>&1 | grep -q ZeroDivisionError || exit 1
cd ../mended
perl -pi -e 's|/\s*len\(values\)|/ max(1, len(values))|' stats.py
grep -q absent classes.json || exit 1
python3 report.py classes.json
