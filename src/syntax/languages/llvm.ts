import type { Profile } from "../profile.ts";

/** Parentheses, three deep. */
const NESTED = String.raw`\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)`;
const ATTRIBUTES = `dso_local local_unnamed_addr unnamed_addr internal private hidden linkonce_odr
  noundef nonnull nocapture noalias readonly writeonly readnone immarg signext zeroext fastcc tail
  inbounds nsw nuw exact`;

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
  keywords: `${ATTRIBUTES} ret br switch call load store alloca phi select icmp fcmp getelementptr
    add sub mul and or xor shl eq ne align label global constant unreachable undef poison null true
    false type attributes target`,
  types: "void ptr i1 i8 i16 i32 i64 float double",
  definers: { function: "define declare" },
  assigners: "=",
  labelSigil: "%",
  words: { nameMarks: "% @" },
  values: ["0", "undef"],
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
    // Debug records, attached metadata, attribute groups, and what only qualifies.
    [
      new RegExp(
        String
          .raw`(?<=\n) +(?:(?:tail )?call void @llvm\.dbg\.|#dbg_)[^\n]*\n|,? ![a-z][\w.]* !\d+` +
          String.raw`|(?<!attributes) #\d+|, align \d+|\b(?:${ATTRIBUTES.split(/\s+/).join("|")}) `,
        "g",
      ),
      "",
    ],
    [/,? ![a-z][\w.]* !\d+/g, ""],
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
