#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node scrape.js 2>&1 | grep -qF "Unknown pseudo-class :visible"
