#include <stdio.h>
#include <string.h>

static char names[32][16], targets[32][16];
static int count;

static int find(const char *name) {
  for (int i = 0; i < count; i++)
    if (!strcmp(names[i], name)) return i;
  return -1;
}

static const char *resolve(const char *name) {
  int at = find(name);
  return at < 0 ? name : resolve(targets[at]);
}

static void list(void) {
  for (int i = 0; i < count; i++) printf("%s -> %s\n", names[i], resolve(names[i]));
}

int main(int argc, char **argv) {
  FILE *file = fopen(argv[1], "r");
  if (!file) return 2;
  while (count < 32 && fscanf(file, "%15s %15s", names[count], targets[count]) == 2) count++;
  fclose(file);
  list();
  return 0;
}
