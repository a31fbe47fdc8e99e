import type { Family, StackLayout } from "../output/format.ts";

const SITE: StackLayout = { frame: /(?:panicked at |', )(?<file>[^\s']+?):(?<line>\d+):\d+/gm };
/** With `RUST_BACKTRACE=1`. The frames of the standard library are those of every panic. */
const BACKTRACE: StackLayout = {
  role: "called from",
  frame: /^ +\d+: (?<name>.+)\n +at (?<file>.+?):(?<line>\d+)/gm,
  skip: /at \/rustc\/|\/library\/(?:core|std|alloc)\//,
};
const END_OF_PANIC = /^$|^note: |^stack backtrace:/;

export const rust: Family = {
  name: "rust",
  noise:
    /^error: (?:aborting due to|could not compile|test failed|the compiler unexpectedly|process didn't exit)|^(?:Some errors have|For more information about|test result: |failures:$)|^test \S+ .*\.\.\. /,
  code: [
    /the trait bound `(?<any>.+?): (\w+)/,
    // Older versions say `expected struct` of the input's type, but nothing of a built-in one.
    /^expected (?<any>(?:struct|enum) )`/,
    /, found (?<any>(?:struct|enum) )`/,
  ],
  reports: [
    {
      // What follows the first bracket or quote is a dump of the input's types.
      rank: "crash",
      head: /^error: (internal compiler error(?:\[\w+\])?: [^`"([{<]*)/,
      until: /^[^\s\d]|^$/,
    },
    {
      rank: "crash",
      head: /^thread 'rustc'.* panicked at \S+:$/,
      until: END_OF_PANIC,
      parts: [{ role: "message", before: /panicked at .*\n/, text: /[^\n([{]+/ }],
      stacks: [SITE],
    },
    {
      rank: "crash",
      head: /^thread '.*panicked at (?:'(.*)', )?\S+$/,
      until: /^$|^note: /,
      parts: [
        { role: "panic", before: /panicked at \S+:\n/ },
        { role: "left", before: /^ +left: /, keep: "exact" },
        { role: "right", before: /^ +right: /, keep: "exact" },
      ],
      stacks: [SITE, BACKTRACE],
    },
    { rank: "crash", head: /^thread '.*(has overflowed its stack)/, keep: "exact" },
    {
      rank: "ignored",
      head: /^warning: /,
      until: /^(?![\s\d]|help: |note: |\.\.\.)/,
      confirm: /^ *--> /m,
    },
    {
      rank: "error",
      head: /^(error(?:\[\w+\])?: .*)/,
      until: /^(?![\s\d]|help: |note: |\.\.\.)/,
      confirm: /^ *--> /m,
      // `mismatched types` says which only in the label under the source.
      parts: [{
        role: "label",
        before: /\^ /,
        text: /expected .*, found .*|no implementation for .*/,
      }],
    },
  ],
};
