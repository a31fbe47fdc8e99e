#!/bin/bash
# GHDL's only error is a case statement that misses one state of a UART transmitter.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
timeout 5 ghdl -s -fno-caret-diagnostics uart_tx.vhd >err.txt 2>&1
[ $? = 1 ] || exit 1
[ "$(grep -av ':warning:' err.txt | grep -ac '^uart_tx.vhd:')" = 1 ] && grep -aqE ': no choice for "?parity_bit"?$' err.txt
