import type { Runtime } from "../runtime.ts";

// No header is included, since the program may use its names for things of its own.
const writer = String.raw`#define MBR_QUOTE(x) #x
#define MBR_LABEL(prefix, name) __asm__(MBR_QUOTE(prefix) name)
#define MBR_AS(prefix, name) MBR_LABEL(prefix, name)
#ifndef __USER_LABEL_PREFIX__
#define __USER_LABEL_PREFIX__
#endif
#define MBR_LIBRARY(name) MBR_AS(__USER_LABEL_PREFIX__, name)
#define MBR_OWN static __attribute__((unused, no_sanitize_address))
extern char *mbr_getenv(const char *) MBR_LIBRARY("getenv");
extern void *mbr_fopen(const char *, const char *) MBR_LIBRARY("fopen");
extern void *mbr_fdopen(int, const char *) MBR_LIBRARY("fdopen");
extern int mbr_print(void *, const char *, ...) MBR_LIBRARY("fprintf");
extern int mbr_flush(void *) MBR_LIBRARY("fflush");
static void *mbr_out;
MBR_OWN int mbr_begin(int key) {
  static int counts[65521];
  if (!mbr_out) {
    const char *path = mbr_getenv("MBR_PROBE");
    mbr_out = path ? mbr_fopen(path, "a") : mbr_fdopen(2, "w");
    if (mbr_out) mbr_print(mbr_out, "$mark%d \t\n", 0);
  }
  if (!mbr_out || counts[key % 65521] == $most) return 0;
  counts[key % 65521]++;
  return mbr_print(mbr_out, "$mark%d ", key);
}
MBR_OWN void mbr_end(void) { mbr_print(mbr_out, "\n"); mbr_flush(mbr_out); }
MBR_OWN void mbr_ran(int key) { if (mbr_begin(key)) mbr_end(); }
MBR_OWN void mbr_string(const char *s) {
  int n = 0;
  if (!s) { mbr_print(mbr_out, "0"); return; }
  while (n < 200 && s[n]) n++;
  if (s[n]) return;
  mbr_print(mbr_out, "\"");
  for (; *s; s++) {
    int is_plain = *s >= ' ' && *s <= '~' && *s != '"' && *s != 92;
    mbr_print(mbr_out, is_plain ? "%c" : "\\%03o", *s & 255);
  }
  mbr_print(mbr_out, "\"");
}
`;

/** Each kind of number, with the format that prints it. */
const NUMBERS = Object.entries({
  "char": "%d",
  "signed char": "%d",
  "unsigned char": "%d",
  "short": "%d",
  "unsigned short": "%d",
  "int": "%d",
  "unsigned": "%u",
  "long": "%ld",
  "unsigned long": "%lu",
  "long long": "%lld",
  "unsigned long long": "%llu",
  "float": "%.9g",
  "double": "%.17g",
});

/** A conditional, which turns an array into a pointer, would also widen these. */
const NARROW = NUMBERS.map(([type]) => type).filter((type) => /char|short/.test(type));

// tcc has no `__auto_type`. The type of the wrapped text would double it at each level of nesting.
const cHead = String.raw`${writer}${
  NUMBERS.map(([type, format], index) =>
    String.raw`MBR_OWN void mbr_${index}(const void *v, int is_pointer) {
  (void)is_pointer; mbr_print(mbr_out, "${type}\t${format}", *(const ${type} *)v);
}`
  ).join("\n")
}
MBR_OWN void mbr_chars(const void *v, int is_pointer) {
  (void)is_pointer; mbr_print(mbr_out, "char*\t"); mbr_string(*(const char *const *)v);
}
MBR_OWN void mbr_other(const void *v, int is_pointer) {
  mbr_print(mbr_out, is_pointer && !*(void *const *)v ? "void*\t0" : "\t");
}
#ifdef __TINYC__
#define MBR_TYPE(plain) __typeof__(_Generic(plain, ${
  NARROW.map((type) => `${type}: (${type})0`).join(", ")
}, default: 1 ? plain : plain))
#define MBR_IS_POINTER(v) 0
#else
#define MBR_TYPE(plain) __auto_type
#define MBR_IS_POINTER(v) (__builtin_classify_type(v) == 5)
#endif
#define mbr_note(key, plain, ...) __extension__({ MBR_TYPE(plain) mbr_v = ((void)0, __VA_ARGS__); \
  if (mbr_begin(key)) { _Generic(mbr_v, ${
  NUMBERS.map(([type], index) => `${type}: mbr_${index}`).join(", ")
}, \
    char *: mbr_chars, const char *: mbr_chars, default: mbr_other)( \
    (const void *)&mbr_v, MBR_IS_POINTER(mbr_v)); mbr_end(); } mbr_v; })
`;

export const cRuntime: Runtime = {
  entry: "int main(){$value}",
  bind: "$type $name=$value;",
  evaluate: "return $value;",
  show: '__builtin_printf("%ld",(long)($value));',
  showInt: '__builtin_printf("%d",$value);',
  showReal: '__builtin_printf("%a",(double)($value));',
  tell: '__builtin_printf("0")',
  zero: "{0}",
  invalidators: "free realloc fclose munmap",
  placeTakers: "& sizeof typeof __typeof__ _Alignof asm __asm__",
  recorder: {
    head: cHead,
    wrap: "mbr_note($key,($plain),$value)",
    peek: "(void)mbr_note($key,($value),$value),",
    visit: "mbr_ran($key);",
    wrapsBefore: "->",
  },
  literals: [
    [/^unsigned\t(.+)/, "$1U"],
    [/^long(?: long)?\t(.+)/, "$1L"],
    [/^unsigned long(?: long)?\t(.+)/, "$1UL"],
    [/^(?:float|double)\t(-?\d+)$/, "$1."],
    [/^(?:float|double)\t(-?)inf/, "($1 1./0)"],
    [/^(?:float|double)\t-?nan/, "(0./0)"],
  ],
};

// The last argument ranks the overloads: an `int` is preferred to a `long`, and that to the rest.
const cppHead = String.raw`${writer}${
  [...NUMBERS, ["bool", "%d"]].map(([type, format]) =>
    `MBR_OWN void mbr_text(const ${type} &v, int) { mbr_print(mbr_out, "${format}", v); }`
  ).join("\n")
}
MBR_OWN void mbr_text(const char *const &v, int) { mbr_string(v); }
template <class T> void mbr_text(const T &, int);
template <class T> auto mbr_parts(const T &v, int) -> decltype(void(mbr_string(v.c_str()))) {
  mbr_string(v.c_str());
}
template <class T> auto mbr_parts(const T &v, int) -> decltype(void(v.first), void(v.second)) {
  mbr_print(mbr_out, "{"); mbr_text(v.first, 0);
  mbr_print(mbr_out, ","); mbr_text(v.second, 0); mbr_print(mbr_out, "}");
}
template <class T> auto mbr_parts(const T &v, long) -> decltype(void(v.cbegin() != v.cend())) {
  int n = 0;
  mbr_print(mbr_out, "{");
  for (auto at = v.cbegin(); at != v.cend() && n < 40; ++at) {
    mbr_print(mbr_out, n++ ? "," : ""); mbr_text(*at, 0);
  }
  mbr_print(mbr_out, "}");
}
template <class T> void mbr_parts(T *const &v, int) { mbr_print(mbr_out, v ? "" : "{}"); }
struct MbrAny { MbrAny(int) {} };
template <class T> void mbr_parts(const T &, MbrAny) { mbr_print(mbr_out, "{}"); }
template <class T> void mbr_text(const T &v, int) { mbr_parts(v, 1); }
template <class T> void mbr_report(int key, const T &v) {
  if (!mbr_begin(key)) return;
  mbr_print(mbr_out, "%s\t", __PRETTY_FUNCTION__); mbr_text(v, 0); mbr_end();
}
template <class T> T mbr_note(int key, T &&v) { mbr_report(key, v); return static_cast<T &&>(v); }
`;

export const cppRuntime: Runtime = {
  ...cRuntime,
  bind: "auto $name=$value;",
  evaluate: "auto r=$value;",
  zero: "{}",
  open: "using namespace $name;",
  invalidators:
    `${cRuntime.invalidators} delete reset clear erase resize push_back emplace_back move`,
  placeTakers: `${cRuntime.placeTakers} decltype alignof static_assert constexpr`,
  recorder: {
    head: cppHead,
    wrap: "mbr_note($key,$value)",
    peek: "mbr_note($key,$value),",
    visit: "mbr_ran($key);",
    constants: /\bconst(?:expr|eval)\b/,
  },
  noise:
    /^.*?\[(?:with )?T = |\](?=\t)|__cxx11::|__1::|basic_(?=string)|(?<=string(?:_view)?)<char>|, std::(?:allocator|less|hash|equal_to)<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*> ?/g,
  literals: [
    [/^(?:int|const char ?\*)\t(.+)/, "$1"],
    [/^unsigned int\t(.+)/, "$1U"],
    [/^long(?: long)?(?: int)?\t(.+)/, "$1L"],
    [/^(?:long (?:long )?unsigned int|unsigned long(?: long)?)\t(.+)/, "$1UL"],
    [/^.*(?:\[|lambda).*\t.*/, ""],
    [/^(?!std::).*[^*]\t\{\}$/, ""],
    [/^(.*\*)\t\{\}/, "($1)0"],
    [/^(.+)\t(\{.*)/, "$1$2"],
    [/^(std::\w+)\t(.+)/, "$1($2)"],
    [/^(.+)\t(.+)/, "($1)$2"],
  ],
};
