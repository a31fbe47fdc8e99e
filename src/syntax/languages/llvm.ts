import type { Profile } from "../profile.ts";

/** Parentheses, three deep. */
const NESTED = String.raw`\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)`;
const LINKAGES = `dso_local local_unnamed_addr unnamed_addr internal private hidden linkonce_odr
  weak_odr available_externally`;
const ATTRIBUTES = `noundef nonnull nocapture noalias readonly writeonly readnone returned immarg
  signext zeroext`;
const FLAGS = "fastcc tail inbounds nsw nuw exact";

function anyOf(words: string): string {
  const word = `(?:${words.replace(/\s+/g, "|")})`;
  return String.raw` ${word}(?=[ ,)\r\n])|(?<=\n)${word} `;
}

const deleted = (pattern: string): [RegExp, string] => [new RegExp(pattern, "g"), ""];

export const llvm: Profile = {
  name: "llvm",
  extensions: "ll",
  lineComments: ";",
  quotes: [{ open: '"', raw: true }],
  stringPrefixes: "c",
  literals: [{ starts: "%@$", pattern: /[%@$]"[^"\n]*"/y, kind: "word" }],
  wordCharacters: "%@!#.$-",
  statements: "lines",
  continuations: "to cleanup catch filter",
  keepsSpaces: true,
  keywords: `${LINKAGES} ${ATTRIBUTES} ${FLAGS}
    ret br switch call load store alloca phi select icmp fcmp getelementptr
    add sub mul and or xor shl eq ne align label global constant unreachable undef poison null true
    false zeroinitializer type attributes target to unwind personality invoke landingpad x`,
  types: "void ptr i1 i8 i16 i32 i64 float double",
  definers: { function: "define declare" },
  assigners: "=",
  labelSigil: "%",
  words: { nameMarks: "% @" },
  values: ["0", "undef"],
  typedValues: { "0": "i1 i8 i16 i32 i64 i128", "null": "ptr" },
  minimalTypes: ["i8"],
  anyValue: "unreachable",
  flow: {
    terminators: `ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret
      unreachable`,
    phi: "phi",
    leaders: "landingpad catchpad cleanuppad",
    valueless: "store ret br switch indirectbr resume #dbg_value #dbg_declare #dbg_assign",
    effects: "call tail musttail notail invoke callbr atomicrmw cmpxchg",
    typeWord: /^(?:i\d+|void|ptr|half|bfloat|float|double|\w*fp(?:80|128)|x86_mmx|label|token)$/,
    typeSuffixes: "addrspace",
    noType: "void",
    undefinedValue: "undef",
    jump: "br label $name",
    leave: "ret $type $value",
    incoming: "[ $value, $name ]",
    store: "store $type $value, $name",
    pointer: "$type*",
    anyPointer: "ptr",
  },
  rewrites: [
    // Debug information, other metadata, attribute groups, and what only qualifies.
    deleted(
      String.raw`(?<=\n)(?: *(?:(?:tail )?call void @llvm\.dbg\.|#dbg_)|!llvm\.dbg\.cu )[^\n]*\n` +
        String.raw`|,? !dbg !\d+`,
    ),
    deleted(
      String
        .raw`,? !(?!dbg)[a-z][\w.]* !\d+|(?<=\n)(?:!(?!llvm\.dbg)[a-z]|source_filename)[^\n]*\n`,
    ),
    deleted(String.raw`(?<!attributes) #\d+|(?<=\n)attributes #[^\n]*\n`),
    deleted(
      String.raw`${
        anyOf(LINKAGES)
      }|(?<=\n)\$[^\n]* = comdat \w+\s*\n|(?<!=),? comdat(?:\([^()\n]*\))?`,
    ),
    deleted(String.raw`${anyOf(ATTRIBUTES)}| dereferenceable\w*\(\d+\)|,? align \d+`),
    deleted(anyOf(FLAGS)),
    // With no callee, nothing says what the arguments must be.
    deleted(String.raw`(?<=[^)] undef\()[^\n]+(?=\))`),
    [
      new RegExp(
        String.raw`\b(?:getelementptr(?: \w+)*|bitcast|ptrtoint|inttoptr) ${NESTED}` +
          String.raw`|\bzeroinitializer\b|(?<=> )<\w+ [^<>\n]*>`,
        "g",
      ),
      "undef",
    ],
  ],
};
