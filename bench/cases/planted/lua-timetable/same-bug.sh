#!/bin/bash
cd project || exit 1
timeout 60 lua5.4 main.lua trains.txt 2>&1 </dev/null | grep -F "attempt to compare" >/dev/null
