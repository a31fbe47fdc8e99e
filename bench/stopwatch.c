// A test that starts at once and notes when it began and ended, so that all the time between two
// calls is the reducer's own. input.txt is interesting while it holds every string of $NEEDED.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(void) {
  double start = milliseconds();
  static char text[1 << 16];
  FILE *input = fopen("input.txt", "r");
  int missing = !input || !fread(text, 1, sizeof text - 1, input);
  for (char *needed = strtok(getenv("NEEDED"), " "); needed; needed = strtok(NULL, " ")) {
    missing |= !strstr(text, needed);
  }
  FILE *log = fopen(getenv("BENCH_LOG"), "a");
  fprintf(log, "[%f, %f]\n", start, milliseconds());
  return missing;
}
