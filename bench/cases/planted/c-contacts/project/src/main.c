#include "book.h"

int main(int argc, char **argv)
{
    struct book book = {0};
    if (argc != 2 || book_load(&book, argv[1]) != 0) {
        fprintf(stderr, "usage: contacts FILE\n");
        return 2;
    }
    book_sort(&book);
    printf("%zu contacts\n", book.count);
    report_cities(&book);
    report_initials(&book);
    int duplicates = report_duplicates(&book);
    printf("%d possible duplicates\n", duplicates);
    vcard_write(&book, stdout);
    book_free(&book);
    return 0;
}
