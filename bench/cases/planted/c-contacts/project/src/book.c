#include <stdlib.h>
#include <string.h>

#include "book.h"

static void book_add(struct book *book, const char *name, const char *city, const char *phone)
{
    if (book->count == book->room) {
        book->room = book->room ? 2 * book->room : 4;
        book->items = realloc(book->items, book->room * sizeof *book->items);
    }
    struct contact *contact = &book->items[book->count++];
    contact->name = strdup(name);
    contact->city = strdup(city);
    contact->phone = phone ? strdup(phone) : NULL;
}

/* Each line is NAME;CITY;PHONE, and the phone may be left out. */
int book_load(struct book *book, const char *path)
{
    FILE *in = fopen(path, "r");
    if (!in)
        return -1;
    char line[256];
    while (fgets(line, sizeof line, in)) {
        char *name = strtok(line, ";\n");
        char *city = strtok(NULL, ";\n");
        char *phone = strtok(NULL, ";\n");
        if (name && city)
            book_add(book, name, city, phone);
    }
    fclose(in);
    return 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct contact *)a)->name, ((const struct contact *)b)->name);
}

void book_sort(struct book *book)
{
    qsort(book->items, book->count, sizeof *book->items, by_name);
}

void book_free(struct book *book)
{
    for (size_t i = 0; i < book->count; i++) {
        free(book->items[i].name);
        free(book->items[i].city);
        free(book->items[i].phone);
    }
    free(book->items);
}
