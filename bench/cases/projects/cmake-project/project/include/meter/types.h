#pragma once
#include <stddef.h>

typedef long sample;
typedef struct {
  sample values[16];
  size_t count;
} window;
