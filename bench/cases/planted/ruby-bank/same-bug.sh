#!/bin/bash
cd project || exit 1
timeout 60 ruby bank.rb 2>&1 </dev/null | grep -F "for nil" >/dev/null
