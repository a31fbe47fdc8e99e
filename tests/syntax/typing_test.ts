import { assertEquals } from "@std/assert";
import { languageOf } from "../../src/syntax/languages.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { factsAround, factsOf } from "../../src/syntax/typing/check.ts";
import { bytesOf } from "../reducing.ts";

function parsed(path, text) {
  const source = { path, bytes: bytesOf(text) };
  return new ParsedFile(source, languageOf(source));
}

function faultOf(path, program, from, to) {
  assertEquals(program.split(from).length, 2, `${from} occurs once`);
  const start = program.indexOf(from);
  const edit = { file: 0, start, end: start + from.length, text: bytesOf(to) };
  const [before, after] = factsAround(parsed(path, program), [edit]);
  return after.newFault(before)?.kind;
}

/** Each row is a text in the program, what replaces it, and the fault that this makes, if any. */
function edits(path, program, rows) {
  Deno.test(`the text of ${path} shows which edits will not compile`, () => {
    const found = rows.map(([from, to]) => {
      const fault = faultOf(path, program, from, to);
      return fault ? [from, to, fault] : [from, to];
    });
    assertEquals(found, rows);
  });
}

edits(
  "a.mbt",
  `struct Node[V] { value : V; mut next : Node[V]? }
enum Shape { Dot; Line(Int) }
fn[V] Node::link(self : Node[V], other : Node[V], times? : Int = 1) -> Unit {
  self.next = Some(other)
}
fn size(shape : Shape) -> (Int, Bool) {
  match shape {
    Dot => (0, false)
    Line(n) => if n > 2 { (n, true) } else { size(Dot) }
  }
}
impl[V] Eq for Node[V] with equal(self, other) { false }
fn main {
  let (length, _) = size(Line(4))
  let node = { value: length, next: None }
  node.link(node, times=2)
  println(node.value)
}
`,
  [
    ["size(Line(4))", "(1, true)"],
    ["size(Line(4))", "panic()"],
    ["size(Line(4))", "0", "type"],
    ["size(Line(4))", "size()", "arity"],
    ["Line(4)", "Dot"],
    ["Line(4)", "4", "type"],
    [", times=2", ""],
    ["node, times=2", "times=2", "arity"],
    ["node.link(node, times=2)", "node", "type"],
    ["node.link(node, times=2)", "let _=node"],
    [" else { size(Dot) }", "", "type"],
    ["n > 2", "n", "type"],
    ["n > 2", "true"],
    ["Dot => (0, false)", "", "match"],
    ["Dot => (0, false)", "_ => panic()"],
    [", next: None", "", "member"],
    ["node.value", "length.value", "member"],
    ["mut ", "", "declaration"],
    [" -> Unit", "", "declaration"],
    [" = size(Line(4))", "", "declaration"],
    ["{ false }", "{}", "type"],
    ["let node =", "let _ =", "name"],
    ["Node[V]? }", "Node? }", "arity"],
  ],
);

edits(
  "a.rs",
  `mod inner { pub struct P { pub x: u8 } pub fn half(a: u8) -> Option<u8> { Some(a / 2) } }
use self::inner::{half, P};
trait Area { fn area(&self) -> u8; fn twice(&self) {} }
impl Area for P { fn area(&self) -> u8 { self.x } }
impl std::fmt::Display for P {
  fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "p")?; Ok(()) }
}
fn main() { std::process::id(); let p = P { x: half(4).unwrap() }; p.area(); }
`,
  [
    ["Some(a / 2)", "None"],
    ["Some(a / 2)", "todo!();"],
    ["Some(a / 2)", "a / 2", "type"],
    ["Some(a / 2)", "Some(a / 2);", "type"],
    ["p.area();", "p;"],
    ["half(4)", "half(!)", "syntax"],
    ["fn main() {", "fn main {", "syntax"],
    ["std::process::id", "process::id", "name"],
    ["p.area();", "p.area()", "type"],
    [".unwrap()", "", "type"],
    ["fn area(&self) -> u8 { self.x }", "", "member"],
    ["fn twice(&self) {}", ""],
    [" Ok(())", "", "type"],
    ["&self, f", "f", "arity"],
    ["pub fn half(a: u8) -> Option<u8> { Some(a / 2) }", "", "name"],
  ],
);

edits(
  "loops.mbt",
  `enum Tree { Leaf; Fork(Int, size~ : Int) }
fn grow(self : Tree, by : Int) -> Tree { Fork(by, size=1) }
fn all(pairs : Array[(Int, Bool)]) -> Tree {
  for i = 0, tree = Leaf; i < pairs.length(); {
    continue i + 1, tree.grow(pairs[i].0)
  } nobreak {
    tree
  }
}
fn main { let _ = all([(1, true), (2, false)]) }
`,
  [
    ["tree.grow(pairs[i].0)", "Leaf"],
    ["tree.grow(pairs[i].0)", "0", "type"],
    ["tree.grow(pairs[i].0)", "tree.grow()", "arity"],
    [", tree.grow(pairs[i].0)", "", "arity"],
    [" nobreak {\n    tree\n  }", "", "type"],
    [" = Leaf", "", "syntax"],
    ["i < pairs.length()", "i", "type"],
    ["Fork(by, size=1)", "Fork", "arity"],
    [", (2, false)", ""],
    ["(2, false)", "2", "type"],
  ],
);

edits(
  "macros.rs",
  `type Result<T> = std::result::Result<T, ()>;
macro_rules! get {
  ($from:ident or $other:expr) => { get!($from.pop(), $other) };
  ($value:expr, $other:expr) => { match $value { Some(a) => a, None => $other } };
}
macro_rules! check { ($($each:expr),+) => { $($each?;)+ } }
fn first(list: &mut Vec<u8>) -> Result<u8> { Ok(get!(list or 7)) }
fn both(list: &mut Vec<u8>) -> Result<()> { check!(first(list), Ok(1)); println!("{} left", 2); Ok(()) }
`,
  [
    [" or 7", " or 1 + 2"],
    [" or 7", "", "arity"],
    ["list or", '"" or', "arity"],
    ["$from:ident or ", "", "arity"],
    [", None => $other", "", "match"],
    [", Ok(1)", ""],
    ["Ok(1)", "1", "type"],
    ["first(list), Ok(1)", "", "arity"],
    ["!(first(list), Ok(1))", "", "syntax"],
    ["{ $($each?;)+ }", "0", "arity"],
    ["{} left", "{}"],
    ["{} left", "left", "arity"],
    ["Ok(get!(list or 7))", "7", "type"],
    ["Result<u8>", "Result", "arity"],
    ["first(list: &mut Vec<u8>)", "first(list)", "declaration"],
  ],
);

edits(
  "a.cpp",
  `template<class T, int N = 1> struct A { T x; };
template<class T> struct A<T, 0> {};
template<class... R> int count(R... rest) { return sizeof...(rest) + f(rest...); }
int twice(int a) { return a + a; }
int main() { A<int, 2> a; return twice(a.x); }
`,
  [
    ["<int, 2>", "<int>"],
    ["<int, 2>", "<>", "arity"],
    ["template<class T, int N = 1> struct A { T x; };", "", "declaration"],
    ["template<class T> struct A<T, 0> {};", ""],
    ["f(rest...)", "f(rest)", "declaration"],
    ["f(rest...)", "f(0 ...)", "declaration"],
    ["A<int, 2> a;", "int a;", "member"],
    ["A<int, 2> a;", "", "name"],
    ["twice(a.x)", "twice()", "call"],
    ["int twice(int a) { return a + a; }", "", "call"],
  ],
);

edits(
  "A.java",
  `class Box<T> { T item; }
class A {
  static int twice(int n) { return n + n; }
  static int f(int k) { Box<String> box = null; int all[] = {1}; var text = ""; return twice(k); }
}
`,
  [
    ["return twice(k);", "return new Box<String>().item.length();"],
    ["return twice(k);", "return all.length + text.length();"],
    ["return twice(k);", "return int.class.hashCode();"],
    ["return twice(k);", "return switch (k) { case 1 -> 2; default -> 3; };"],
    ["return twice(k);", "return k.size;", "member"],
    ["twice(k)", "twice()", "call"],
    ["int f(int k)", "int f()", "name"],
  ],
);

edits("misread.c", "int f(int number) { return number.x; }", [
  ["number) { return number", "a) { return a"],
  ["number.x", "number.x + number.y", "member"],
]);

edits(
  "large.mbt",
  `struct P { mut x : Int }
${"let spare : Array[Int] = [1, 2, 3, 4, 5, 6, 7, 8]\n".repeat(300)}
fn bump(p : P) -> Int { let old = p.x; if old > 0 { p.x = 1 }; old + 2 }
`,
  [
    ["if old > 0 { p.x = 1 }", "p.x = 1"],
    ["; old + 2", "", "type"],
    ["p.x = 1", "p.y = 1", "member"],
    ["let old = p.x;", "", "name"],
  ],
);

Deno.test("a tree too deep to follow has no facts", () => {
  const text = `fn f() { ${"(".repeat(5000)}${")".repeat(5000)} }`;
  assertEquals(factsOf(parsed("a.rs", text)), undefined);
});
