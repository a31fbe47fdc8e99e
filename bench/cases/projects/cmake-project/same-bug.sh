#!/bin/bash
cd project || exit 1
out=$(cmake -S . -B build -G Ninja 2>&1 && timeout 60 cmake --build build 2>&1)
[[ $out == *"error: initialization of"*"incompatible pointer type"* ]]
