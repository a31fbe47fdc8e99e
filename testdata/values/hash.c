#include <stdio.h>
static int widen(char c) { return c; }
static unsigned hash(const char *text) {
  unsigned sum = 7;
  for (; *text; text++) sum = sum * 31 + widen(*text);
  return sum;
}
int main(void) {
  printf("%u\n", hash("d\350s"));
}
