#!/bin/bash
# The only error is a generic method whose type variable cannot meet its bounds.
out=$(timeout 30 javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Xshare:auto -proc:none -nowarn \
  -XDrawDiagnostics -d "$PWD/out" Warehouse.java 2>&1)
[[ $? == 1 && $out == *'compiler.err.cant.apply.symbol: kindname.method'*'incompatible.bounds'*$'\n1 error' ]]
