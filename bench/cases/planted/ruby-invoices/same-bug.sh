#!/bin/bash
cd project || exit 1
timeout 60 ruby invoices.rb 2>&1 </dev/null | grep -F "nil can" >/dev/null
