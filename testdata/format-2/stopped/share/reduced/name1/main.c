#include "text1"
int name2(int name3, int name4) {
  if (name3 < 0) return -1;
  return name3 / name4;
}

static int name5[] = {4, 8, 15, 16, 23, 42};
