/* Assigns each product a shelf and prints the picking list for an order. */
#include <stdio.h>
#include <string.h>

#define SHELVES 12
#define MAX_ITEMS 16
#define COUNT(a) (sizeof(a) / sizeof((a)[0]))

enum zone { DRY, CHILLED, FROZEN };

struct product {
    const char *label;
    enum zone zone;
    int grams;
};

struct pick {
    const struct product *product;
    unsigned shelf;
    int quantity;
};

struct trolley {
    struct pick picks[MAX_ITEMS];
    int used;
    long grams;
};

static const struct product catalogue[] = {
    {"Porridge oats", DRY, 750},
    {"Cr\350me fra\356che", CHILLED, 200},
    {"Garden peas", FROZEN, 900},
    {"Basmati rice", DRY, 1000},
    {"Salted butter", CHILLED, 250},
};

static int fold(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c + ('a' - 'A');
    return c;
}

static unsigned fingerprint(const char *text)
{
    unsigned h = 17;
    for (; *text; text++) {
        if (*text != ' ')
            h = h * 31 + fold(*text);
    }
    return h;
}

static unsigned shelf_for(const struct product *p)
{
    return 100 * (p->zone + 1) + fingerprint(p->label) % SHELVES;
}

static const struct product *lookup(const char *prefix)
{
    for (size_t i = 0; i < COUNT(catalogue); i++)
        if (strncmp(catalogue[i].label, prefix, strlen(prefix)) == 0)
            return &catalogue[i];
    return NULL;
}

static int add(struct trolley *t, const char *prefix, int quantity)
{
    const struct product *p = lookup(prefix);
    if (!p || t->used == MAX_ITEMS)
        return -1;

    /* Keep the picks in walking order. */
    struct pick next = {p, shelf_for(p), quantity};
    int at = t->used++;
    while (at > 0 && t->picks[at - 1].shelf > next.shelf) {
        t->picks[at] = t->picks[at - 1];
        at--;
    }
    t->picks[at] = next;
    t->grams += (long)p->grams * quantity;
    return 0;
}

static void print_list(const struct trolley *t)
{
    for (int i = 0; i < t->used; i++) {
        const struct pick *k = &t->picks[i];
        printf("shelf %u: take %d of item %d\n", k->shelf, k->quantity,
               (int)(k->product - catalogue));
    }
    printf("%ld.%03ld kg in all\n", t->grams / 1000, t->grams % 1000);
}

int main(void)
{
    static const struct { const char *name; int quantity; } order[] = {
        {"Garden", 2}, {"Cr", 1}, {"Porridge", 3}, {"Marmalade", 1}, {"Salted", 2},
    };
    struct trolley trolley = {0};

    for (size_t i = 0; i < COUNT(order); i++)
        if (add(&trolley, order[i].name, order[i].quantity) != 0)
            printf("not stocked: %s\n", order[i].name);
    print_list(&trolley);
    return 0;
}
