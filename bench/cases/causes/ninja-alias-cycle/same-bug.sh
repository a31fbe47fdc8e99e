#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
ninja check 2>&1 | grep -q 'Segmentation fault' || exit 1
cd ../mended
sed -i 's/^root.*admin$/root ann/' aliases.txt
ninja check
