#include "limits.h"

int average(int total, int count);

static int scores[] = {4, 8, 15, 16, 23, 42};

int main(void) {
  int total = 0;
  for (int at = 0; at < MOST; at++) total += scores[at];
  return average(total, 0);
}
