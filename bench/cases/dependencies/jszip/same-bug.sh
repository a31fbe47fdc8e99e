#!/bin/sh
cd project && ln -s "$CORPUS_TOOLS/node_modules" . && node backup.mjs 2>&1 | grep -qF "read the data of 'count'"
