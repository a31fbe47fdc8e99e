#!/bin/bash
cd project || exit 1
timeout 60 "$MOONC" run --no-warn course.mbt report.mbt main.mbt 2>&1 </dev/null | grep -F "RuntimeError" >/dev/null
