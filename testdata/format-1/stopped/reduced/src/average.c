
int average() {
  if (total < 0) return -1;
  return total / count;
}
