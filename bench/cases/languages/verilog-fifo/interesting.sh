#!/bin/bash
# Icarus Verilog elaborates the design and warns only that a five-bit port is given four bits.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
timeout 5 iverilog -t null -o design.out fifo.v >err.txt 2>&1 || exit 1
[ "$(grep -ac 'warning:' err.txt)" = 1 ] && grep -aqE 'warning: Port [0-9]+ \(\w+\) of \w+ expects 5 bits, got 4\.' err.txt
