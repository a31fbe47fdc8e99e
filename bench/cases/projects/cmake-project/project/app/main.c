#include "meter/filters.h"
#include "meter/window.h"
#include <stdio.h>

int main(int argc, char **argv) {
  const filter *chosen = filter_named(argc > 1 ? argv[1] : "mean");
  window w = {0};
  if (!chosen) return 2;
  for (sample value = 3; value < 40; value += 7) window_push(&w, value);
  printf("%s: %ld\n", chosen->name, chosen->apply(&w));
  return 0;
}
