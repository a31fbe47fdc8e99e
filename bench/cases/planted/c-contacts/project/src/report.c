#include <ctype.h>
#include <string.h>

#include "book.h"

void report_cities(const struct book *book)
{
    for (size_t i = 0; i < book->count; i++) {
        size_t earlier = 0, total = 0;
        for (size_t j = 0; j < book->count; j++) {
            if (strcmp(book->items[i].city, book->items[j].city) != 0)
                continue;
            total++;
            earlier += j < i;
        }
        if (!earlier)
            printf("%-10s %zu\n", book->items[i].city, total);
    }
}

void report_initials(const struct book *book)
{
    int counts[26] = {0};
    for (size_t i = 0; i < book->count; i++) {
        int letter = toupper((unsigned char)book->items[i].name[0]);
        if (letter >= 'A' && letter <= 'Z')
            counts[letter - 'A']++;
    }
    for (int i = 0; i < 26; i++)
        if (counts[i])
            printf("%c:%d ", 'A' + i, counts[i]);
    putchar('\n');
}

/* Numbers are the same if their digits are. */
static int same_number(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a == ' ')
            a++;
        while (*b == ' ')
            b++;
        if (*a != *b)
            return 0;
        if (!*a)
            return 1;
    }
}

int report_duplicates(const struct book *book)
{
    int found = 0;
    for (size_t i = 0; i < book->count; i++) {
        for (size_t j = i + 1; j < book->count; j++) {
            if (same_number(book->items[i].phone, book->items[j].phone)) {
                printf("%s may be %s\n", book->items[i].name, book->items[j].name);
                found++;
            }
        }
    }
    return found;
}
