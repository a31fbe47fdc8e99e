#!/bin/bash
cd project || exit 1
timeout 60 go run . access.log 2>&1 </dev/null | grep -F "index out of range" >/dev/null
