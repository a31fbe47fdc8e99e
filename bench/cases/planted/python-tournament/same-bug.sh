#!/bin/bash
cd project || exit 1
timeout 60 python3 league.py 2>&1 </dev/null | grep -F "ZeroDivisionError" >/dev/null
