#!/bin/bash
# Two reads from one stream are arguments of the same call, so g++ and clang++ swap a sprite's width and height and print different sheets.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# Missing results, uninitialised variables and the compilers' own macros are other differences.
grep -aq __ sprites.cpp && exit 1
timeout 10 g++ -pipe -fuse-ld=gold -Werror=return-type -ftrivial-auto-var-init=zero sprites.cpp -o by-gcc >err.txt 2>&1 || exit 1
timeout 10 clang++ -fuse-ld=gold -Werror=return-type -Werror=uninitialized -Werror=format -Wno-format-extra-args sprites.cpp -o by-clang >err.txt 2>&1 || exit 1
# Both ways succeed, each prints the same every time, and they differ.
for turn in 1 2 3; do
  timeout 3 ./by-gcc </dev/null >a$turn.txt 2>err.txt || exit 1
  timeout 3 ./by-clang </dev/null >b$turn.txt 2>err.txt || exit 1
  cmp -s a1.txt a$turn.txt && cmp -s b1.txt b$turn.txt && ! cmp -s a1.txt b1.txt || exit 1
done
diff -a a1.txt b1.txt
exit 0
