#!/bin/bash
cd project || exit 1
timeout 60 go run cache.go 2>&1 </dev/null | grep -F "nil pointer dereference" >/dev/null
