#!/bin/bash
# The module compiles, and its only warning is a variable that will not stay shared.
out=$(timeout 10 perl -Mwarnings=closure -c Balanced.pm 2>&1 </dev/null) || exit 1
[[ $out =~ ^'Variable "'[^\"]+'" will not stay shared at Balanced.pm line '[0-9]+$'.\nBalanced.pm syntax OK'$ ]]
