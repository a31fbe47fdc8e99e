#include "meter/filters.h"
#include "meter/window.h"

sample filter_mean(const window *w) {
  sample sum = 0;
  for (size_t i = 0; i < w->count; i++) sum += w->values[i];
  return w->count ? sum / (sample)w->count : 0;
}

sample filter_peak(const window *w) {
  sample peak = 0;
  for (size_t i = 0; i < w->count; i++)
    if (w->values[i] > peak) peak = w->values[i];
  return peak;
}

int filter_trend(const window *w) { return window_last(w) > filter_mean(w) ? 1 : -1; }
