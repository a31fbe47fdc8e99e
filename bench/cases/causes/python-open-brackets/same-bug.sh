#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
# The calls are counted, since times vary.
calls() { python3 -S -m cProfile new.py notes.txt | awk '/function calls/ { print $1 }'; }
test "$(calls)" -gt 100000 || exit 1
cd ../mended
sed -i 's/^def links/@__import__("functools").cache\n&/' new.py
test "$(calls)" -lt 10000
