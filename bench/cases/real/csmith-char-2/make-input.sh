#!/bin/sh
"${0%/*}/../csmith.sh" --seed 58 --max-funcs 14 --no-packed-struct |
  sed '/^typedef signed char _*int8_t/s/signed //' >prog.c
