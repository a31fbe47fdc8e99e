#!/bin/bash
cd project || exit 1
timeout 60 node src/index.js 2>&1 </dev/null | grep -F "must be positive" >/dev/null
