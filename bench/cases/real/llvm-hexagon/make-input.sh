#!/bin/sh
exec clang-14 -w -O2 -S -emit-llvm /usr/share/doc/zlib1g-dev/examples/gun.c -o gun.ll
