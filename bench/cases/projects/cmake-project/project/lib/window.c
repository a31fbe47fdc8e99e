#include "meter/window.h"
#include <string.h>

void window_push(window *w, sample value) {
  if (w->count == 16) memmove(w->values, w->values + 1, --w->count * sizeof value);
  w->values[w->count++] = value;
}

sample window_last(const window *w) { return w->count ? w->values[w->count - 1] : 0; }
