#pragma once
#include "meter/types.h"

typedef sample (*filter_fn)(const window *);
typedef struct {
  const char *name;
  filter_fn apply;
} filter;

#define FILTER(name) {#name, filter_##name}

sample filter_mean(const window *w);
sample filter_peak(const window *w);
int filter_trend(const window *w);
const filter *filter_named(const char *name);
