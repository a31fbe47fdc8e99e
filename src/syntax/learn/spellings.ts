// Common spellings of keywords. Each is only a hint, which needs evidence from the file.

import type { Role } from "../profile.ts";

const anyOf = (words: string): RegExp =>
  new RegExp(`^[#.%@\`!]?(?:${words.trim().split(/\s+/).join("|")})$`, "i");

export const CLOSER = anyOf("end[-_a-z]* [a-z_]+_end fi od done esac wend fend next loop until");
/** Closers that do not spell their openers, and those openers. */
export const IRREGULAR_CLOSERS: Readonly<Record<string, RegExp>> = {
  done: anyOf("do"),
  wend: anyOf("while"),
  next: anyOf("for"),
  loop: anyOf("do"),
  until: anyOf("repeat begin"),
};
export const OPENER = anyOf(`begin if unless for foreach while do case select switch try repeat loop
  function func fun fn sub subroutine procedure def macro module program class struct sig record
  object receive let`);
/** Openers that come last in a header: `if a then begin`. */
export const LATE_OPENER = anyOf("begin do struct sig record object loop try repeat receive");
export const LOOP = anyOf("for foreach while until");
export const LEAD = anyOf("then do of is ->");

export const MIDDLE = anyOf(
  `else[-_a-z]* elif[a-z]* elsif catch except exception finally ensure rescue
  otherwise contains then`,
);
/** Words that start a branch under some openers, and a block or statement of their own elsewhere. */
export const SOMETIMES_MIDDLES: readonly (readonly [middles: RegExp, openers: RegExp])[] = [
  [anyOf("case when default"), anyOf("select switch case evaluate match")],
  [
    anyOf("begin is var const type private"),
    anyOf(`procedure function constructor destructor declare process architecture package task
      block`),
  ],
  [anyOf("private protected public published"), anyOf("class object")],
  [anyOf("in"), anyOf("let local")],
  [anyOf("after"), anyOf("receive try")],
];
export const BRANCHING = anyOf("if[a-z]* unless case select switch try");

export const CLAUSE = anyOf(
  `if then else elif elsif elseif unless while until for foreach do in of case
  when match with switch return try catch except finally raise throw assert let select from where`,
);
/** Those of the clause words that need not start a line or an expression. */
export const INNER_CLAUSE = anyOf("if then else do in of when with from where");
export const OPERATOR = anyOf("and or xor andalso orelse mod div rem");
/** Operators unless they are part of a block or a command. */
export const LOOSE_OPERATOR = anyOf("is to downto");
export const MODIFIER = anyOf(
  `pub public private protected static final abstract readonly extern inline
  export pure elemental recursive rec mutable mut async virtual override const unsigned signed
  volatile typename template body new not`,
);
/** What defines a type in a language whose other definitions have no keyword. */
export const TAG = /^(?:struct|union|enum|class|interface|typedef)$/;
export const SECTION = anyOf("var const type uses begin function");
export const CONSTRUCTOR = anyOf("__construct __init__ constructor initialize init");
export const TYPE = anyOf(
  `int bit bool char real float double integer natural positive string boolean
  character logical std_logic [iuf](?:8|16|32|64) usize u?int(?:8|16|32|64) number`,
);
export const IDLE = anyOf("null ok pass skip discard true continue");
export const CONSTANT = anyOf("true false nil null none");

const DEFINERS = {
  function: anyOf(`def[a-z-]* fun func fn function proc procedure sub subroutine method macro task
    template iterator rule constructor destructor`),
  type: anyOf(
    `type subtype datatype newtype data class struct record union enum interface trait module
    defmodule package entity structure signature exception table view`,
  ),
  variable: anyOf(
    `let var val const constant local global my our dim set variable signal reg wire integer real
    logical parameter localparam declare`,
  ),
};
/** Words that look like definers, since a name follows that is new, but that only use it. */
export const USER = anyOf("call use uses import include require with print echo puts program end");

export function isReserved(word: string): boolean {
  return [CLOSER, OPENER, LEAD, MIDDLE, CLAUSE, OPERATOR, MODIFIER].some((list) => list.test(word));
}

/** What a definition makes that starts with a word of this spelling. */
export function roleOf(word: string): Role | undefined {
  return (["function", "type", "variable"] as const).find((role) => DEFINERS[role].test(word));
}
