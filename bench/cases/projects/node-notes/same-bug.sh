#!/bin/bash
# An import cycle through a registry of block types makes a class extend Block before Block is initialised.
export LC_ALL=C
cd project || exit 1
grep -rqF 'before initialization' --include='*.js' . && exit 1
out=$(timeout 10 node bin/notes.js examples/welcome.md 2>&1 </dev/null)
status=$?
echo "$out" >&2
[ $status = 1 ] && grep -qxE "ReferenceError: Cannot access '\w+' before initialization" <<<"$out"
