#!/bin/bash
cd project || exit 1
timeout 20 /usr/bin/python3 -B main.py 2>&1 | grep -q '^TypeError: unsupported operand type(s) for +: .int. and .str.'
