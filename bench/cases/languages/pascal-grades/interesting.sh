#!/bin/bash
# Free Pascal's only error is an assignment to a for loop's variable, in a nested procedure of a class report.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
timeout 5 fpc -s -l- -v0e grades.pas >err.txt 2>&1
[ $? = 1 ] || exit 1
[ "$(grep -acE '^grades.pas\(.*\) Error' err.txt)" = 1 ] && grep -aq 'Error: Illegal assignment to for-loop variable' err.txt &&
  grep -aq 'Fatal: There were 1 errors compiling module' err.txt
