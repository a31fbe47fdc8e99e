#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node mail.js 2>&1 | grep -qF "Must pass iterator to #each"
