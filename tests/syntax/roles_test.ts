import { assert, assertEquals } from "@std/assert";
import { languageNamed } from "../../src/syntax/languages.ts";
import { parse, unmarked, withStatementsMarked } from "./outlines.ts";

const read = (name, text) => parse(text, languageNamed(name));

const STATEMENTS = [
  ["go", "‹for ‹i := 0;› ‹i < n;› ‹i++› { ‹f()› }›\n‹if ‹a, ok := m[k];› ‹ok› {}›"],
  ["go", "‹for _, a := range []T{{1}} {}›\n‹switch ‹a := (T{});› ‹a.b› {\n‹case 1, 2:›\n‹f()›\n}›"],
  ["moonbit", "‹for ‹i = 0;› ‹i < n;› ‹i = i + 1› {}›\n‹try\n  f()\ncatch {\n  ‹_ => 0›\n}›"],
  ["moonbit", "‹guard! a is [|b|]›\n‹out <+\n  b›\n‹pub extend A with B::{‹c›}›"],
  ["rust", "‹match a { ‹A { b } if b => 1,› ‹B => {}› ‹_ => 2› }› ‹let S { a } = S { a: 1 };›"],
  ["c", "‹switch (a) { ‹case 1:› ‹f();› ‹default:› ‹end:› ‹g();› }›"],
  ["c", "‹if (a) ‹if (b) ‹c;› else ‹d;›› else ‹e;›› ‹LOCK(m)›\n‹int x;›"],
  ["typescript", "‹class A { ‹f(): { ‹b: T› } { ‹return c› }› }›\n‹if (a)\n  ‹b()››"],
  ["python", "‹if a: ‹b;› ‹c››\n‹d›"],
  ["css", "‹a {}› ‹.b:hover { ‹c: d› }›"],
  ["kotlin", "‹when (a) {\n‹1 -> b›\n‹else -> c›\n}›"],
];

for (const [name, marked] of STATEMENTS) {
  Deno.test(`the statements in ${name} are ${JSON.stringify(marked)}`, () => {
    assertEquals(withStatementsMarked(read(name, unmarked(marked))), marked);
  });
}

/** A language, a text, and for some roles all the nodes that have it, parted by `¦`. */
const ROLES = [
  ["c", "x = -a.b(c) * (T)d;", {
    target: "x",
    type: "T",
    expression: "x = -a.b(c) * (T)d¦-a.b(c) * (T)d¦-a.b(c)¦a.b(c)¦a.b¦a¦c¦(T)d¦d",
  }],
  ["c++", "void f(const A& o, int (*g)(B)) {}", {
    type: "void¦const A¦int¦B",
    binder: "f¦o¦g",
    expression: "",
  }],
  ["c++", "void f() { for (auto& [k, v] : m) [](int x) {}; }", { binder: "f¦k¦v¦x" }],
  ["c++", "struct A { A(int a) : b(a) {} bool operator<(A c) const {} };", { binder: "A¦a¦c" }],
  ["rust", "fn f() { g(|a, b| a, c) }", { expression: "g(|a, b| a, c)¦g¦|a, b| a¦a¦c" }],
  ["rust", "if let Some(a) = b { c }", { pattern: "Some(a)", expression: "b¦c", body: "{ c }" }],
  ["go", "func (r *T) f(a, b int) (U, error) {}", { binder: "r¦f¦a¦b", type: "*T¦int¦U¦error" }],
  ["go", "type T struct { f func() U }", { binder: "T¦f" }],
  ["typescript", "a ? b : c ? d : e", { expression: "a ? b : c ? d : e¦a¦b¦c ? d : e¦c¦d¦e" }],
  ["typescript", "let f = ({ a, b: c }: T): U => a", { binder: "f¦a¦c", type: "T¦U" }],
  ["typescript", "<a b={c}>it's {d}<e /></a>", { expression: "<a b={c}>it's {d}<e /></a>¦c¦d" }],
  ["javascript", "`a${b + `${c}`},`", { expression: "`a${b + `${c}`},`¦b + `${c}`¦b¦`${c}`¦c" }],
  ["python", "a, b = [f(c) for c in d], lambda e, g: e", { binder: "a¦b¦c¦e¦g" }],
  ["python", "not a in b or c", { expression: "not a in b or c¦not a in b¦a in b¦a¦b¦c" }],
  ["moonbit", "match a { B(c, d=e) | F => c }", { binder: "c¦e", expression: "a¦c" }],
  ["moonbit", "impl A for B with fn f(c : D) -> E raise F {}", { binder: "B¦f¦c", type: "D¦E¦F" }],
  ["java", "class A { <T> T f(List<T> a) { g(b -> b); } }", { binder: "A¦T¦f¦a¦b" }],
  ["moonbit", "[for a in b => c]", { binder: "a" }],
  ["rust", "impl<'a> A for &'a B {}", { binder: "'a¦B" }],
  ["php", "foreach ($a->b->c as $k => $v) {}", {
    binder: "$k¦$v",
    expression: "$a->b->c¦$a->b¦$a",
  }],
  ["c", "int a = 1, b = 2;", { binder: "a¦b" }],
  ["javascript", "let a = 1, b = 2;", { binder: "a¦b" }],
  ["lua", "local a, b = f(), g()", { binder: "a¦b" }],
  ["perl", "my $a = join $b, map { $_ } @c;", { binder: "a" }],
  ["swift", "func f(to a: T) {}", { binder: "f¦a" }],
  ["shell", "f() { a=1; }", { binder: "f¦a", body: "{ a=1; }" }],
  ["lisp", "(define (f a) (let ((b 1)) b))", {
    binder: "f¦a¦b",
    expression: "(let ((b 1)) b)¦1¦b",
  }],
];

for (const [name, text, roles] of ROLES) {
  Deno.test(`the nodes of ${text} in ${name} have their roles`, () => {
    const { nodes } = read(name, text);
    for (const [role, expected] of Object.entries(roles)) {
      const found = nodes.filter((node) => node.role === role).map((node) => node.text);
      assertEquals(found.join("¦"), expected, role);
    }
  });
}

const OPTIONAL = [
  ["rust", "#[a] pub fn f<T>() -> T {}", "#[a]¦pub¦<T>¦-> T"],
  ["typescript", "let a: T = 1; if (a) {} else {}", ": T¦= 1¦else {}"],
  ["python", "[a for a in b if c]", "if c"],
  ["sql", "select a from t where b", "from t¦where b"],
];

for (const [name, text, expected] of OPTIONAL) {
  Deno.test(`${expected} can go from ${text}`, () => {
    const { nodes, tokens } = read(name, text);
    const optional = nodes.filter(({ isOptional, isItem }) => isOptional && !isItem);
    assertEquals(
      optional.map(({ lead, end }) => text.slice(tokens.start(lead), end)).join("¦"),
      expected,
    );
  });
}

/** A language, what stands before a token, and the token, which hides a bracket or a quote. */
const TOKENS = [
  ["rust", "", 'br#"\\"(#"#'],
  ["rust", "", 'cr"\\"'],
  ["c++", "", "1'000"],
  ["c++", "", 'u8R"x(")x"'],
  ["typescript", "a => ", "/['(]/"],
  ["typescript", "if (f(a)) ", "/'/"],
  ["python", "", 'f"{a["(" + f"{b:>{c}}"]}{{"'],
  ["shell", "cat ", "<< end\n('\nend"],
  ["shell", "a ", `"$(b "\${c:-"("}" ')')"`],
  ["shell", "a ", "$'\\'('"],
  ["shell", "a ", '\\"'],
  ["ruby", "a = ", "<<~sql\n('\nsql"],
  ["c#", "", '$$""""\n"""(\n""""'],
  ["c#", "", '$@"\\"'],
  ["swift", "", '#"\\"("#'],
];

for (const [name, before, token] of TOKENS) {
  Deno.test(`${JSON.stringify(token)} is one token in ${name}`, () => {
    const { texts, balanced } = read(name, `${before}${token}\na`).tokens;
    assertEquals(texts.at(-2), token);
    assert(balanced);
  });
}
