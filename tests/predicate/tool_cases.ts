/** A failure of a real tool, with inputs that show the same bug and inputs that show another. */
export interface ToolCase {
  name: string;
  /** A shell command. Its first word must be installed. */
  command: string;
  file: string;
  support?: Record<string, string>;
  original: string;
  same: string[];
  other: string[];
  /** Other bugs that flags cannot tell from this one. */
  subtle?: string[];
}

const HEAP = "#include <stdlib.h>\n";
const NODE_TEST =
  'const a=require("assert"),{test}=require("node:test"),{slug}=require("./s.js");\n';
const PERL_TEST = 'use Test::More "no_plan";require "s.pl";\n';
const RUBY_TEST = 'require "minitest/autorun";class T<Minitest::Test\n';
const GO = "package main\n";

export const TOOL_CASES: ToolCase[] = [
  {
    name: "a gcc error keeps its message, and the second error may go",
    command: "gcc -fsyntax-only a.c",
    file: "a.c",
    original: "struct s{int hits;};void f(const struct s*p){p->hits=1;}\nvoid g(){f();}",
    same: ["const struct{int a;}b;f(){b.a=0;}"],
    other: [
      "void f(int a){}g(){f();}",
      "const struct{int a;}b;f(){b.a=0;b.a=0;}",
      "const struct{int a;}b;f(){b.a=0}",
    ],
  },
  {
    name: "a missing name stays the same name",
    command: "gcc -fsyntax-only a.c",
    file: "a.c",
    original: "int total, i; int f(void){return totl + i;}",
    same: ["int a=totl;"],
    other: ["int a=i;"],
  },
  ...["g++", "clang++"].map((compiler) => ({
    name: `${compiler} keeps why no overload matches`,
    command: `${compiler} -fsyntax-only a.cc`,
    file: "a.cc",
    original: "struct Key{};void put(Key,int);void put(Key,long,int);void f(){put(Key());}",
    same: ["void a(int);void a(char);void b(){a();}"],
    other: ["void a(int);void a(char);void b(){a(b);}"],
  })),
  {
    name: "g++ keeps that an error is in a template, and that two types are the same",
    command: "g++ -fsyntax-only a.cc",
    file: "a.cc",
    original: "namespace jobs{struct Task{};}template<class T>bool less(T one){return one<one;}" +
      "bool run(){return less(jobs::Task());}",
    same: ["struct a{}b;template<class T>int c(T d){return d<d;}int e=c(b);"],
    other: [
      "struct a{}b;int e=b<b;",
      "struct a{}b;template<class T>int c(T d){return d<0;}int e=c(b);",
    ],
  },
  {
    name: "g++ keeps that a function was deleted implicitly",
    command: "g++ -fsyntax-only a.cc",
    file: "a.cc",
    original: "struct Lock{Lock(Lock&&);};Lock copy(const Lock&held){return held;}",
    same: ["struct a{a(a&&);a b(){return*this;}};"],
    other: ["void a()=delete;void b(){a();}"],
  },
  {
    name: "a linker error keeps its symbol",
    command: "gcc a.c",
    file: "a.c",
    original: "int crc(void); int g(void){return crc();} int main(){return g();}",
    same: ["int crc();int main(){crc();}"],
    other: ["int g();int main(){g();}", "int crc();int g(){crc();}"],
  },
  {
    name: "a C assertion keeps its expression",
    command: "gcc a.c && ./a.out",
    file: "a.c",
    original: "#include <assert.h>\nvoid f(int n){assert(n < 2);} int main(){f(7);}",
    same: ["#include <assert.h>\nint n=2;int main(){assert(n<2);}"],
    other: ["#include <assert.h>\nint main(){assert(0);}"],
  },
  {
    name: "AddressSanitizer keeps the kind and the freeing function",
    command: "gcc -g -fsanitize=address a.c && ./a.out",
    file: "a.c",
    original:
      `${HEAP}int get(int*p){return *p;} int main(){int*p=malloc(8),*q=realloc(p,99);return get(p)+*q;}`,
    same: [`${HEAP}int main(){char*p=malloc(1);p=realloc(p,2)?p:p;return*p;}`],
    other: [`${HEAP}int main(){char*p=malloc(1);free(p);return*p;}`],
  },
  {
    name: "UndefinedBehaviorSanitizer keeps the operation but not its operands",
    command: "gcc -fsanitize=undefined -fno-sanitize-recover a.c && ./a.out",
    file: "a.c",
    original: "int main(int n){return (n+99999)*(n+77777);}",
    same: ["int a=65536;int main(){return a*a;}"],
    other: ["int a=2147483647;int main(){return a+1;}"],
  },
  {
    name: "Valgrind keeps the access and the kind of block",
    command: "valgrind --version && gcc a.c && valgrind -q --error-exitcode=9 ./a.out",
    file: "a.c",
    original: `${HEAP}int main(){int*p=malloc(8);free(p);return p[1];}`,
    same: [`${HEAP}int main(){char*p=malloc(1);free(p);return*p;}`],
    other: [`${HEAP}int main(){char*p=malloc(1);return p[1];}`],
  },
  {
    name: "a crash of clang keeps its top frames",
    command: "clang -fno-crash-diagnostics -fsyntax-only a.c",
    file: "a.c",
    original: "int a;\n#pragma clang __debug parser_crash\nint b;",
    same: ["#pragma clang __debug parser_crash\n"],
    other: ["#pragma clang __debug crash\n"],
  },
  {
    name: "rustc keeps the types of a mismatch",
    command: "rustc --emit=metadata a.rs",
    file: "a.rs",
    original: "struct Item; fn f(v: Option<Item>) -> Item { v } fn main() {}",
    same: ["fn main(){let a:u8=Some(0u8);}"],
    other: ["struct Item; fn f() -> Item {} fn main() {}", "fn main(){let a:u8=Ok(0u8);}"],
  },
  {
    name: "a Rust panic keeps its message",
    command: "rustc a.rs && ./a",
    file: "a.rs",
    original: "fn main(){let v:Vec<u8>=vec![];v.first().unwrap();}",
    same: ["fn main(){None::<u8>.unwrap();}"],
    other: ['fn main(){"".parse::<u8>().unwrap();}'],
  },
  {
    name: "a Go error keeps its types but not the expression",
    command: "go vet a.go",
    file: "a.go",
    original: `${GO}func f(sizes []int) string { return sizes[0] }`,
    same: [`${GO}func f(a int) string { return a }`],
    other: [`${GO}func f(a bool) string { return a }`],
  },
  {
    name: "a Go panic keeps its message but not its numbers",
    command: "go run a.go",
    file: "a.go",
    original: `${GO}func main() { sizes := []int{1, 2}; at := 5; print(sizes[at]) }`,
    same: [`${GO}func main() { print([]int{}[0]) }`],
    other: [`${GO}func main() { var a *int; print(*a) }`],
  },
  {
    name: "javac keeps the missing symbol",
    command: "javac -J-XX:TieredStopAtLevel=1 A.java",
    file: "A.java",
    original: "class A{int total,n;int f(){return totl+n;}}",
    same: ["class A{int a=totl;}"],
    other: ["class A{int a=n;}"],
  },
  {
    name: "the JVM keeps the root cause and the library's frames",
    command: "java -XX:TieredStopAtLevel=1 A.java",
    file: "A.java",
    original: 'class A{public static void main(String[] a){try{Integer.parseInt("x");}' +
      'catch(Exception e){throw new Error("no",e);}}}',
    same: ['class A{public static void main(String[] a){Integer.parseInt("y");}}'],
    other: ['class A{public static void main(String[] a){Long.parseLong("x");}}'],
  },
  {
    name: "tsc keeps the code and how two types are related",
    command: "tsc --strict --noEmit --lib es5 --skipLibCheck a.ts",
    file: "a.ts",
    original: "interface User{n:1} function f(u?:User):User{return u}",
    same: ["(a?:number):number=>a"],
    other: ["(a:string):number=>a"],
  },
  {
    name: "Node keeps the frame in the tool that reads the input",
    command: "node tool.js",
    file: "a.json",
    support: {
      "tool.js":
        'const d=require("./a.json");\nfunction top(){d.site.title}\nfunction up(){d.parent.title}\ntop();up()',
    },
    original: '{"site":{"title":"x"},"more":1}',
    same: ['{"site":0}'],
    other: ["{}"],
  },
  {
    name: "a failed Node test keeps its values and what it tests",
    command: "node a.js",
    file: "a.js",
    support: { "s.js": "exports.slug = (text) => text.trim();" },
    original: `${NODE_TEST}test("t",()=>{\nconst got=slug(" A");\na.strictEqual(got,"a")})`,
    same: [`${NODE_TEST}test(()=>a.strictEqual(slug("A"),"a"))`],
    other: [`${NODE_TEST}test(()=>a.strictEqual(slug("A"),""))`],
    subtle: [`${NODE_TEST}test(()=>{slug("");a.strictEqual("A","a")})`],
  },
  {
    name: "a failed Deno test keeps the first failure's values",
    command: "deno test --no-check --no-config a.js",
    file: "a.js",
    original:
      'import a from "node:assert";\nDeno.test("x",()=>a.strictEqual(1+1,3));\nDeno.test("y",()=>null.y)',
    same: ['import a from "node:assert";Deno.test("z",()=>a.strictEqual(2, 3))'],
    other: [
      'import a from "node:assert";Deno.test("x",()=>a.strictEqual(0,3))',
      'Deno.test("y",()=>null.y)',
    ],
  },
  {
    name: "Python keeps an error of the interpreter from becoming a raise",
    command: "python3 a.py",
    file: "a.py",
    original:
      'def mean(v):\n  return sum(v) / len(v)\nmean([])\nraise ZeroDivisionError("division by zero")',
    same: ["1/0"],
    other: ["1%0.0 + x", "x"],
    subtle: ['raise ZeroDivisionError("division by zero")'],
  },
  {
    name: "a Python assertion keeps its condition but not the data that it prints",
    command: "python3 a.py",
    file: "a.py",
    original: 'xs = [1, 5, 9, 4]\nassert xs == sorted(xs), f"not sorted: {xs}"',
    same: ['xs=[1,0]\nassert xs==sorted(xs),f"not sorted: {xs}"'],
    other: ['xs=[1,0]\nassert 0,f"not sorted: {xs}"'],
  },
  {
    name: "a crash of Python keeps the library's frame",
    command: "python3 -X faulthandler a.py",
    file: "a.py",
    original: "import ctypes\ndef read(at):\n  return ctypes.string_at(at)\nread(0)",
    same: ["import ctypes;ctypes.string_at(0)"],
    other: ["import ctypes;ctypes.memset(0,0,1)"],
  },
  {
    name: "unittest keeps the values of the first failure and what it tests",
    command: "python3 -m unittest a",
    file: "a.py",
    support: { "m.py": "def half(n):\n  return n // 2\n" },
    original:
      "import m,unittest\nclass T(unittest.TestCase):\n def test_a(s):s.assertEqual(m.half(1),0.5)\n def test_b(s):s.fail()",
    same: [
      "import m,unittest\nclass A(unittest.TestCase):\n def test(s):s.assertEqual(m.half(0),0.5)",
    ],
    other: ["import unittest\nclass A(unittest.TestCase):\n def test(s):s.fail()"],
    subtle: ["import unittest\nclass A(unittest.TestCase):\n def test(s):s.assertEqual(0,0.5)"],
  },
  {
    name: "pytest keeps the values of the first failure",
    command: "pytest-3 -q a.py",
    file: "a.py",
    original: "def test_a():\n  assert len('abc') == 2\ndef test_b():\n  {}['a']",
    same: ["def test():assert 3==2"],
    other: ["def test():assert 0==2"],
  },
  {
    name: "Perl keeps the error and not the warnings before it",
    command: "perl -w a.pl",
    file: "a.pl",
    original: "my ($u, $n); print $u + 1;\n$n = 0; print 1 / $n;",
    same: ["1/0"],
    other: ["die"],
  },
  {
    name: "Test::More keeps the values of a failure and what it tests",
    command: "perl -I. a.t",
    file: "a.t",
    support: { "s.pl": "sub slug { lc shift } 1" },
    original: `${PERL_TEST}is(slug("A"), "a");\nis(slug("A B"), "a-b");`,
    same: [`${PERL_TEST}is slug("a b"),"a-b"`],
    other: [`${PERL_TEST}is slug("a b"),""`],
    subtle: [`${PERL_TEST}is "a b","a-b"`],
  },
  {
    name: "Minitest keeps the values of a failure",
    command: "ruby a.rb",
    file: "a.rb",
    original: `${RUBY_TEST}def test_sum() assert_equal 3, 1 + 1 end end`,
    same: [`${RUBY_TEST}def test_() assert_equal 3,2 end end`],
    other: [`${RUBY_TEST}def test_() assert_equal 3,0 end end`],
  },
  {
    name: "Ruby keeps the missing method",
    command: "ruby a.rb",
    file: "a.rb",
    original: "def f(x) x.size end\nf(nil)",
    same: ["nil.size"],
    other: ["nil.f"],
  },
  {
    name: "Lua keeps the operation",
    command: "lua5.4 a.lua",
    file: "a.lua",
    original: "local sizes = {}\nprint(1 + sizes[0])",
    same: ["a=0+({})[0]"],
    other: ["a=0 ..({})[0]"],
  },
  {
    name: "Lua keeps the way through a library",
    command: "lua5.4 a.lua",
    file: "a.lua",
    support: {
      "lib.lua": "function low(x) x.y() end\nfunction one() low() end\nfunction two() low() end",
    },
    original: 'require "lib"\nprint(1)\none()',
    same: ['require "lib" one()'],
    other: ['require "lib" two()'],
  },
  {
    name: "Perl keeps the way through a library",
    command: "perl a.pl",
    file: "a.pl",
    support: {
      "Lib.pm": "use Carp;\nsub low { confess 'bad' }\nsub one { low() }\nsub two { low() }\n1;",
    },
    original: 'require "./Lib.pm";\nprint 1;\none();',
    same: ['require "./Lib.pm"; one()'],
    other: ['require "./Lib.pm"; two()'],
  },
  {
    name: "SQLite keeps its one error though it carries on",
    command: "sqlite3 :memory: '.read a.sql'",
    file: "a.sql",
    original: "create table t(branch);\nselect branch from t, t as u;",
    same: ["select a from(select 1 a),(select 1 a)"],
    other: ["select a from t", "drop table t;\nselect a from(select 1 a),(select 1 a)"],
  },
  {
    name: "z3 keeps an error on stdout, but not its numbers",
    command: "z3 a.smt2",
    file: "a.smt2",
    original: "(check-sat)(assert (= #x0001 #x01))",
    same: ["(assert(= #b0 #x0))"],
    other: ["(assert(= #b0 true))", "(a)(assert(= #b0 #x0))(assert b)"],
  },
  {
    name: "z3 keeps a function with wrong arguments from becoming an undeclared one",
    command: "z3 a.smt2",
    file: "a.smt2",
    original: "(declare-fun area (Int Int) Int)(assert (< (area 1) 5))",
    same: ["(declare-const area Int)(assert(area 0))"],
    other: ["(assert(area 0))"],
  },
  {
    name: "jq keeps the types but not the values",
    command: "jq '.a + .b' a.json",
    file: "a.json",
    original: '{"a": "some text", "b": 12}',
    same: ['{"a":"","b":0}'],
    other: ['{"a":[],"b":0}'],
  },
];
