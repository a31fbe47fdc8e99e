#!/bin/sh
exec /usr/bin/python3 - >change.diff <<'P'
import difflib, random
r = random.Random(13)
for name in "parse", "store", "print":
    old = [f"\tcall_{r.randrange(999)}(state, {n});\n" for n in range(300)]
    new = [f"\tcheck_{r.randrange(999)}(state);\n" if r.random() < 0.15 else line for line in old if r.random() > 0.05]
    if name == "store":
        new.insert(170, " \tflush(state);\n")
    print(f"diff --git a/{name}.c b/{name}.c")
    print(*difflib.unified_diff(old, new, f"a/{name}.c", f"b/{name}.c"), sep="", end="")
P
