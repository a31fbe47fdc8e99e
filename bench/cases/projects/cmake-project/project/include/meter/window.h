#pragma once
#include "meter/types.h"

void window_push(window *w, sample value);
sample window_last(const window *w);
