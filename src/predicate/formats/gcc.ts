import type { Family, StackLayout } from "../output/format.ts";

const END_OF_CRASH = /^Please submit|: (?:fatal )?error: /;
const END_OF_NOTES = /: (?:[a-z ]*error|warning): |^during |^PLEASE |^Stack dump/;

/** Other crashes name their own site, which many callers reach. */
const AFTER_SIGNAL: StackLayout = {
  heading: /^0x\w+ crash_signal/,
  frame: /^0x\w+ (?<name>.+)(?:\n\t(?<file>\S+):(?<line>\d+))?/gm,
  skip: /crash_signal|__libc_|\?\?\?/,
};

/** Also clang, swiftc, zig, kotlinc, mypy and others that print `file:line: error: message`. */
export const gcc: Family = {
  name: "gcc",
  noise:
    /^compilation terminated|^Please (?:submit|include) |^See <|^\S+: (?:all|some) warnings being treated|confused by earlier errors|^\S+: (?:In(?! instantiation)|At) |^In file included from |^\S+ +required (?:from|by) /,
  code: [
    /call to [‘'](?<any>[^(’']*)::/,
    /call to [‘'](?:[^(’']*::)?\w+[<(](?<any>.*)\)[’']/,
    /call to [‘'](?:[^(’']*::)?(\w+)[<(]/,
  ],
  reports: [
    {
      rank: "crash",
      head: /^during \w+ pass: /,
      until: END_OF_CRASH,
      parts: [
        { role: "message", text: /internal compiler error: .*/ },
        { role: "pass", before: /^during \w+ pass: /, keep: "exact" },
      ],
      stacks: [AFTER_SIGNAL],
    },
    {
      rank: "crash",
      head: /: (internal compiler error: .*)/,
      until: END_OF_CRASH,
      stacks: [AFTER_SIGNAL],
    },
    {
      // Only the note on a candidate says what is wrong with the call.
      rank: "error",
      head: /^\S.*?:\d+: (?:fatal )?(error: no matching (?:function|member|constructor) .*)/,
      until: END_OF_NOTES,
      parts: [{
        role: "reason",
        before:
          /note: (?: {2}(?!template argument deduction)|candidate .*?(?:not viable|ignored): )/,
        text: /requires|[a-z]+(?: [a-z]+)?/,
        keep: "exact",
      }],
    },
    {
      rank: "error",
      head: /^\S.*?:\d+: (error: use of deleted function .*)/,
      until: END_OF_NOTES,
      parts: [{ role: "reason", text: /is implicitly de(?:leted|clared)/, keep: "exact" }],
    },
    {
      // The same message outside a template is another mistake, and a far shorter one.
      rank: "error",
      head: /^\S+: In instantiation of /,
      until: /: (?:warning|note|internal compiler error): /,
      last: /: error: /,
      confirm: /:\d+: error: (?!no matching (?:function|member|constructor) |use of deleted )/,
      parts: [
        { role: "message", before: /:\d+: /, text: /error: .*/ },
        { role: "in", before: /: In /, text: /instantiation/, keep: "exact" },
      ],
    },
    { rank: "ignored", head: /^\S+: In instantiation of / },
    { rank: "error", head: /^\S.*?:\d+: (?:fatal )?((?:error|sorry, unimplemented): .*)/ },
  ],
};
