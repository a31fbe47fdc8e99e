#!/bin/bash
cd project || exit 1
timeout 60 python3 -m gym data/members.csv data/visits.csv 2>&1 </dev/null | grep -F "KeyError: 'Family'" >/dev/null
