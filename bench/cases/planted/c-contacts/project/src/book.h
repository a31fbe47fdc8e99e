#ifndef BOOK_H
#define BOOK_H

#include <stdio.h>

struct contact {
    char *name;
    char *city;
    char *phone;
};

struct book {
    struct contact *items;
    size_t count, room;
};

int book_load(struct book *book, const char *path);
void book_sort(struct book *book);
void book_free(struct book *book);

void report_cities(const struct book *book);
void report_initials(const struct book *book);
int report_duplicates(const struct book *book);

void vcard_write(const struct book *book, FILE *out);

#endif
