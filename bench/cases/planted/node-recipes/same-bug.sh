#!/bin/bash
cd project || exit 1
timeout 60 node planner.mjs 2>&1 </dev/null | grep -F "Invalid array length" >/dev/null
