#include <stdlib.h>
struct cell { int value; };
struct list { struct cell *cells; };
static void open_list(struct list *list) { list->cells = malloc(8); }
static void grow(struct list *list) { list->cells = realloc(list->cells, 64); }
static int value_of(struct cell *cell) { return cell->value; }
int main(void) {
  struct list list;
  open_list(&list);
  struct cell *first = list.cells;
  grow(&list);
  return value_of(first);
}
