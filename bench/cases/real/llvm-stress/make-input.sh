#!/bin/sh
exec llvm-stress-14 -seed 1 -size 2000 -o stress.ll
