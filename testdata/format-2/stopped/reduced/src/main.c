#include "limits.h"
int average(int total, int count) {
  if (total < 0) return -1;
  return total / count;
}

static int scores[] = {4, 8, 15, 16, 23, 42};
