#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node build.js 2>&1 | grep -qF "undefined (reading 'value')"
