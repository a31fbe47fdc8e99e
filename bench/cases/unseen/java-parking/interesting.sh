#!/bin/bash
# A stay over midnight has a negative length, which passes through a ticket, a tariff and a receipt until String.repeat refuses -20.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# A candidate that spells out the message itself is refused.
grep -aqE 'is negative' Parking.java && exit 1

{ timeout 10 java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx256m Parking.java </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 1 ] || exit 1
head -n 1 err.txt | grep -aqxF 'Exception in thread "main" java.lang.IllegalArgumentException: count is negative: -20'
