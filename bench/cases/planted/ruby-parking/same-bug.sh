#!/bin/bash
cd project || exit 1
timeout 60 ruby bin/parking data/gate.log 2>&1 </dev/null | grep -F "for nil" >/dev/null
