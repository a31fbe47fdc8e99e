#!/bin/bash
cd project || exit 1
[[ ! -f pnpm-workspace.yaml ]] || "$CORPUS_TOOLS/node_modules/.bin/pnpm" install --offline --no-frozen-lockfile >&2
timeout 20 node apps/cli/index.js 2>&1 | grep -q '^RangeError: Invalid count value'
