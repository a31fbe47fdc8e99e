#!/bin/bash
cd project || exit 1
timeout 60 sh -c 'rustc --edition 2021 trip.rs && ./trip' 2>&1 </dev/null | grep -F "attempt to divide by zero" >/dev/null
