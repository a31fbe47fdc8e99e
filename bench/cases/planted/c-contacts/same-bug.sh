#!/bin/bash
cd project || exit 1
timeout 60 make run 2>&1 </dev/null | grep -F "Segmentation fault" >/dev/null
