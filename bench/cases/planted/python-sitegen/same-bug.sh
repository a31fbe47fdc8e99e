#!/bin/bash
cd project || exit 1
timeout 60 python3 build.py 2>&1 </dev/null | grep -F "not supported between" >/dev/null
