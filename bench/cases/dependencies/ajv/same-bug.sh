#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node server.js 2>&1 | grep -qF "unknown keyword: \"maxlength\""
