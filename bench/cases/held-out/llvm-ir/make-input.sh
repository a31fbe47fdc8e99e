#!/bin/bash
# Dropping the target features leaves an instruction that the default processor lacks.
set -euo pipefail
project=${BASH_SOURCE[0]%/*}/../../corpus/c-project/project
cat "$project/table.c" - <<'SOURCE' | clang-14 -I "$project" -w -O1 -msse4.2 -fno-discard-value-names -S -emit-llvm -x c - -o - | sed 's/ "target-features"="[^"]*"//' >table.ll
unsigned checksum(const unsigned char *bytes, unsigned long length, unsigned seed) {
  unsigned sum = ~seed;
  for (unsigned long at = 0; at < length; at++) {
    if (bytes[at] == '\r') continue;
    sum = __builtin_ia32_crc32qi(sum, bytes[at]) + (sum >> 7);
  }
  return ~sum;
}
SOURCE
