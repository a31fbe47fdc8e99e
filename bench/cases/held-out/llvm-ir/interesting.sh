#!/bin/bash
# The module is valid, and instruction selection aborts on this one intrinsic.
ulimit -c 0
timeout 10 llvm-as-14 table.ll -o /dev/null 2>/dev/null || exit 1
out=$(LLVM_DISABLE_SYMBOLIZATION=1 timeout 10 llc-14 -O0 table.ll -o /dev/null 2>&1)
[[ $out == 'LLVM ERROR: Cannot select: intrinsic %llvm.x86.sse42.crc32.32.8'* ]]
