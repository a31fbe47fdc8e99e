#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node release.js 2>&1 | grep -qF "Nothing to repeat"
