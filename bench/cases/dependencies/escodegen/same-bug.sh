#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node main.js 2>&1 | grep -qF "this[type] is not a function"
