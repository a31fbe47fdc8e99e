#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
sh run.sh 2>&1 | grep -q 'ended with 136' || exit 1
cd ../mended
# Only the data is mended, so the code must still depend on it.
awk -F, '!seen[$1]++' ../project/readings.csv >readings.csv
sh run.sh
