// A parser of settings, with five planted bugs: `name = "text"; list = [1, $name, 6 / 2];`
#include "harness.h"

typedef struct { const uint8_t *at, *end; char *last; int total; } Parser;

static int peek(Parser *p) { return p->at < p->end ? *p->at : -1; }
static int take(Parser *p, int c) { return peek(p) == c && p->at++; }
static int is_digit(int c) { return c >= '0' && c <= '9'; }
static int is_letter(int c) { return c >= 'a' && c <= 'z'; }
static void skip_blanks(Parser *p) { while (take(p, ' ') || take(p, '\n')) {} }

static int parse_number(Parser *p) {
  int value = 0;
  while (is_digit(peek(p))) value = (value * 10 + *p->at++ - '0') % 1000;
  return value;
}

// Bug 1: a name of more than 12 letters overflows its buffer.
static int parse_name(Parser *p) {
  const uint8_t *start = p->at;
  while (is_letter(peek(p))) p->at++;
  char *name = malloc(12);
  CHECK_HIDDEN(p->at - start <= 12);
  memcpy(name, start, p->at - start);
  free(name);
  return p->at > start;
}

// Bug 2: the escape \x reads a table at any byte that follows it.
static void parse_text(Parser *p) {
  static const char digits[128] = {1};
  while (peek(p) >= 0 && !take(p, '"')) {
    if (take(p, '\\') && take(p, 'x') && peek(p) >= 0) {
      CHECK_HIDDEN(peek(p) < 128 || peek(p) >= 160);
      if (peek(p) < 160) p->total += digits[peek(p)];
    }
    if (peek(p) >= 0) p->at++;
  }
}

// Bug 3: a division by zero.
static int parse_quotient(Parser *p) {
  int value = parse_number(p);
  if (!take(p, '/') || !is_digit(peek(p))) return value;
  int divisor = parse_number(p);
  CHECK(divisor != 0);
  return value / divisor;
}

// Bug 4: `$$` follows a pointer that is never set.
static void parse_reference(Parser *p) {
  if (!take(p, '$')) return (void)parse_name(p);
  CHECK(p->last != NULL);
  p->total += *p->last;
}

static void parse_value(Parser *p, int depth);

// Bug 5: lists may nest three deep, which nothing checks but an assertion.
static void parse_list(Parser *p, int depth) {
  assert(depth < 3);
  do parse_value(p, depth + 1); while (take(p, ','));
  take(p, ']');
}

static void parse_value(Parser *p, int depth) {
  skip_blanks(p);
  if (take(p, '"')) parse_text(p);
  else if (take(p, '[')) parse_list(p, depth);
  else if (take(p, '$')) parse_reference(p);
  else p->total += parse_quotient(p);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Parser p = {data, data + size};
  while (peek(&p) >= 0) {
    skip_blanks(&p);
    parse_name(&p);
    skip_blanks(&p);
    if (take(&p, '=')) parse_value(&p, 0);
    while (peek(&p) >= 0 && !take(&p, ';')) p.at++;
  }
  return 0;
}
