#!/bin/bash
# GnuCOBOL's only error is a field name that two records share, used once without qualification.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
timeout 5 cobc -fsyntax-only billing.cob >err.txt 2>&1
[ $? = 1 ] || exit 1
grep -aq "error: '.*' is ambiguous; needs qualification" err.txt || exit 1
[ "$(grep -a 'error:' err.txt | grep -avc ' defined here')" = 1 ]
