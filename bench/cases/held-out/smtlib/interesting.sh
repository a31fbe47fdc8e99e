#!/bin/bash
# With no error or warning, the problem has no solution in integers, but has one in reals.
[[ $(timeout 10 z3 -T:5 plan.smt2 2>&1) == unsat ]] || exit 1
[[ $(sed 's/\bInt\b/Real/g' plan.smt2 | timeout 10 z3 -T:5 -in 2>&1) == sat ]]
