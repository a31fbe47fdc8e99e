#!/bin/bash
# A retried print job shares its title with its copy, so glibc aborts on a double free.
export LC_ALL=C
cd project || exit 1
grep -rqF 'double free' --include='*.[ch]' --include=Makefile . && exit 1
ulimit -c 0
out=$(timeout 20 make check 2>&1 </dev/null)
status=$?
echo "$out" >&2
[ $status = 2 ] && grep -qxF 'free(): double free detected in tcache 2' <<<"$out"
