/* Door access for an office: two bits of level for each area, for each role. */
#include <stdio.h>
#include <string.h>

typedef enum { NONE, ESCORTED, DAYTIME, ALWAYS } level_t;

typedef struct {
  int offset;
  level_t level;
} grant_t;

typedef struct role {
  const char *name;
  const struct role *parent;
  grant_t grants[6];
  int n_grants;
} role_t;

static const char *const AREAS[] = { "lobby", "office", "kitchen", "lab", "servers", NULL };
static const char *const LEVELS[] = { "-", "escorted", "daytime", "always" };
enum { BITS_PER_AREA = 2 };

static int
index_of (const char *const *names, const char *wanted)
{
  int i;
  for (i = 0; names[i] != NULL; i++)
    if (!strcmp (names[i], wanted))
      return i;
  return -1;
}

static grant_t
make_grant (const char *area, level_t level)
{
  grant_t g;
  g.offset = index_of (AREAS, area) * BITS_PER_AREA;
  g.level = level;
  return g;
}

static void
allow (role_t *role, const char *area, level_t level)
{
  if (role->n_grants < 6)
    role->grants[role->n_grants++] = make_grant (area, level);
}

static unsigned
with_field (unsigned word, int offset, unsigned value)
{
  unsigned mask = 3u << offset;
  return (word & ~mask) | (value << offset);
}

/* A role starts from its parent's card, and overrides some areas.  */
static unsigned
card_for (const role_t *role)
{
  unsigned card = role->parent ? card_for (role->parent) : 0;
  const grant_t *g;
  for (g = role->grants; g < role->grants + role->n_grants; g++)
    card = with_field (card, g->offset, g->level);
  return card;
}

static void
print_card (const char *name, unsigned card)
{
  int i;
  printf ("%-10s %04x", name, card);
  for (i = 0; AREAS[i]; i++, card /= 4)
    printf (" %s:%s", AREAS[i], LEVELS[card % 4]);
  putchar ('\n');
}

static void
for_each_role (role_t **roles, void (*visit) (const char *, unsigned))
{
  while (*roles)
    {
      visit ((*roles)->name, card_for (*roles));
      roles++;
    }
}

int
main (void)
{
  role_t visitor = { "visitor", NULL };
  role_t staff = { "staff", &visitor };
  role_t admin = { "admin", &staff };
  role_t *roles[] = { &visitor, &staff, &admin, NULL };

  allow (&visitor, "lobby", DAYTIME);
  allow (&visitor, "office", ESCORTED);
  allow (&staff, "lobby", ALWAYS);
  allow (&staff, "office", ALWAYS);
  allow (&staff, "kitchen", DAYTIME);
  allow (&admin, "lab", ESCORTED);
  allow (&admin, "server", ALWAYS);

  for_each_role (roles, print_card);
  return 0;
}
