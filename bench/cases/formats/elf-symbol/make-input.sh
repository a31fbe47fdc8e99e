#!/bin/sh
{
  echo 'extern void hook(int) __attribute__((weak));'
  for n in $(seq 40); do echo "int step$n(int x) { if (x > $n) hook(x); return x * $n; }"; done
} | gcc -O1 -x c -c - -o unit.o
