// With -DMAIN a parser is a program that reads a file or its standard input; without, libFuzzer
// calls it. With -DCHECKS each bug fails an assertion first, which is far quicker than a sanitizer.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef CHECKS
#define CHECK assert
#else
#define CHECK(condition)
#endif

// For the bugs that a program survives unless it has a sanitizer.
#ifdef UNSANITIZED
#define CHECK_HIDDEN(condition)
#else
#define CHECK_HIDDEN CHECK
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#ifdef MAIN
int main(int argc, char **argv) {
  static uint8_t data[1 << 16];
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : stdin;
  return file ? LLVMFuzzerTestOneInput(data, fread(data, 1, sizeof data, file)) : 2;
}
#endif
