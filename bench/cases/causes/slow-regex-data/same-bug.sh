#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
{ timeout 1 node validate.js; [ $? = 124 ]; } || exit 1
cd ../mended
perl -pi -e 's/\]\+(\\s\?)?\)\+/]$1)+/' validate.js
timeout 3 node validate.js
