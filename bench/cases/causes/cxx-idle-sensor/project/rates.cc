#include <stdio.h>
#include "meter.h"

static void read_all(FILE *in, Meter &meter) {
  char line[80];
  while (fgets(line, sizeof line, in)) {
    Reading reading;
    if (sscanf(line, "%d,%d", &reading.second, &reading.litres) == 2) meter.add(reading);
  }
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  FILE *in = fopen(argv[1], "r");
  if (!in) return 2;
  Meter meter;
  read_all(in, meter);
  FILE *out = fopen("rates.txt", "w");
  fprintf(out, "%d readings, peak %d\n", meter.count(), meter.peak());
  return 0;
}
