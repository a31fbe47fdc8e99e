/* The mean, rounded down. */
int average(int total, int count) {
  if (total < 0) return -1;
  return total / count;
}

int unused(int value) {
  return value * 2;
}
