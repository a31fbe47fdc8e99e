#!/bin/bash
cd project || exit 1
timeout 20 node main.js 2>&1 | grep -q '^RangeError: Invalid array length'
