#!/bin/bash
cd project || exit 1
timeout 60 go run . 2>&1 | grep -q '^panic: assignment to entry in nil map'
