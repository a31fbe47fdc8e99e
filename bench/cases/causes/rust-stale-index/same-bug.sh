#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
sh -c 'rustc -g -Awarnings shop.rs && ./shop' 2>&1 | grep -q 'on a `None` value' || exit 1
cd ../mended
perl -0pi -e 's/stock\s*\.\s*retire\s*\(\s*"ink"\s*\)\s*;?//' shop.rs
sh -c 'rustc -g -Awarnings shop.rs && ./shop'
