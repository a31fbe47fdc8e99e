#include "meter/filters.h"
#include <string.h>

static const filter filters[] = {FILTER(mean), FILTER(peak), FILTER(trend)};

const filter *filter_named(const char *name) {
  for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
    if (strcmp(filters[i].name, name) == 0) return &filters[i];
  return NULL;
}
