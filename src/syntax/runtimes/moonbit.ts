import type { Runtime } from "../runtime.ts";

const tail = String.raw`
///|
fn[T] mbr_text(value : T) -> String = "%any.to_string"
priv struct MbrType[T] { of : T }
let mbr_counts : Map[Int, Int] = {}
#cfg(target="js")
extern "js" fn mbr_write(line : String) = "(line) => globalThis.process?.env.MBR_PROBE ? process.getBuiltinModule('fs').appendFileSync(process.env.MBR_PROBE, line + String.fromCharCode(10)) : console.warn(line)"
#cfg(not(target="js"))
fn mbr_write(line : String) -> Unit { println(line) }
fn mbr_wants(key : Int, kind : String) -> Bool {
  if mbr_counts.is_empty() { mbr_write("$mark0 \t") }
  mbr_counts[key] = mbr_counts.get(key).unwrap_or(0) + 1
  mbr_counts[key] <= $most && !kind.contains("Iter")
}
fn mbr_note(key : Int, kind : String, text : String) -> Unit {
  let is_text = kind.has_suffix("[String]>") || kind.has_suffix("[StringView]>") || kind.has_suffix("[Char]>")
  mbr_write("$mark\{key} \{kind}\t" + (if is_text { [text].to_string() } else { text }))
}
`;

// A test may well forbid foreign code and intrinsics, with which any crash is easy to make.
const plainTail = String.raw`
///|
let mbr_seen : Map[Int, Bool] = {}
fn mbr_wants(key : Int, _kind : String) -> Bool { !mbr_seen.contains(key) }
fn mbr_note(key : Int, _kind : String, _text : String) -> Unit {
  mbr_seen[key] = true
  println("$mark\{key} \t")
}
`;

// The intrinsic sees a type only where it is called, so no generic function can do this.
const wrap = "({let mbr_v=$value;let mbr_t=mbr_text(MbrType::{of:mbr_v});" +
  "if mbr_wants($key,mbr_t){mbr_note($key,mbr_t,mbr_text(mbr_v))};mbr_v})";

export const moonbitRuntime: Runtime = {
  entry: "fn main{$value}",
  bind: "let $mutable $name=$value",
  evaluate: "let _=$value",
  show: "println($value)",
  record: "$type::{$value}",
  traitObjects: "&",
  recorder: {
    tail,
    plainTail,
    wrap,
    peek: `ignore(${wrap});`,
    visit: 'if mbr_wants($key,""){mbr_note($key,"","")};',
  },
  noise: /^<obj:MbrType\[|\]>(?=\t)|(?<=\t).*(?:<obj:|\[object ).*|moonbitlang\/core\//g,
  literals: [
    [/^String\t\[(.+)\]/, "$1"],
    [/^StringView\t\[(.+)\]/, "$1[:]"],
    [/^Char\t\["(.+)"\]/, "'$1'"],
    [/^(?:Int|Bool|Bytes?|Array\[Int\](?=\t\[.+\]))\t(.+)/, "$1"],
    [/^Double\t(-?\d+)$/, "$1.0"],
    [/^Double\tNaN/, "(0.0/0.0)"],
    [/^Double\t(-?)Infinity/, "($1 1.0/0.0)"],
    [/^(?:@bigint\.)?BigInt\t(.+)/, "$1N"],
    [/^UInt\t(.+)/, "$1U"],
    [/^Int64\t(.+)/, "$1L"],
    [/^UInt64\t(.+)/, "$1UL"],
    [/^(.+\?)\t$/, "(None:$1)"],
    [/^(\w*Array\w*\[.+)\t$/, "([]:$1)"],
    [/^(Map\[.+)\t$/, "({}:$1)"],
    [/^(.+)\t(.+)/, "($2:$1)"],
  ],
};
