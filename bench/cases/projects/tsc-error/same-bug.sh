#!/bin/bash
cd project || exit 1
ln -s "$CORPUS_TOOLS/node_modules" node_modules
out=$(timeout 60 node node_modules/typescript/bin/tsc --noEmit)
[[ $(grep -c 'error TS' <<<"$out") == 1 && $out == *"TS2345"*"(number | undefined)[]"* ]]
