#!/bin/bash
# Prints the preprocessed program that Csmith makes with these options. tcc has no stack of packings.
set -euo pipefail
csmith --no-argc "$@" | sed '/pack(push)/d; s/pack(pop)/pack()/' | tcc -E -P -I/usr/include/csmith -
