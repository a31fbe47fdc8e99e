#!/bin/bash
cd project || exit 1
timeout 60 "$MOONC" run --no-warn maze.mbt 2>&1 </dev/null | grep -F "RuntimeError" >/dev/null
