#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node styles.js 2>&1 | grep -qF "Value field is missed in node creation"
