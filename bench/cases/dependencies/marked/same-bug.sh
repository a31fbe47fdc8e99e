#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node blog.js 2>&1 | grep -qF "type was not found"
