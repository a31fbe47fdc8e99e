import type { Family, Part } from "../output/format.ts";

const DETAILS: Part[] = [
  { role: "code", before: /^(?:Error: )?\[/, text: /\d{4}/, keep: "exact" },
  { role: "types", text: /has type *: .*\n.*wanted *: .*/ },
];

/** `moon` draws a box round each diagnostic; `moonc` and the launcher in tools/ print one line. */
export const moonbit: Family = {
  name: "moonbit",
  noise: /^Failed with \d+ warnings|^failed: moonc |^error: failed when |^Total tests: /,
  code: [/has type *: (.+)\n.*wanted *: (.+)/, /(?:[Tt]ype|of type) ([A-Z@(]\S*[^\s,.])/],
  reports: [
    {
      rank: "crash",
      head: /^Oops, the compiler /,
      last: /^Error: /,
      parts: [{ role: "message", before: /^/, text: /Error: .*/ }],
    },
    { rank: "ignored", head: /^Warning: \[\d{4}\]/, until: /^[^\s─]/ },
    {
      rank: "error",
      head: /^Error: \[\d{4}\] \S.*?:\d+:\d+: (.*)/,
      until: /^\S/,
      parts: DETAILS,
    },
    {
      rank: "error",
      head: /^Error: \[\d{4}\]$|^\[\d{4}\] Error:/,
      until: /^[^\s─]/,
      parts: [{ role: "message", before: /(?:╰─+|\+-{2,}) / }, ...DETAILS],
    },
    {
      rank: "error",
      head: /^(?:\[\S+\] )?test .* failed\b/,
      until: /^Total tests: /,
      parts: [
        {
          role: "message",
          before: /failed: (?:\S+ FAILED:? |(?!@EXPECT_FAILED|\S+ FAILED))/,
          keep: "exact",
        },
        {
          role: "values",
          text: /"expect": .*?(?=, "expect_base64"|\}$)/,
          keep: "exact",
        },
        { role: "difference", before: /^Diff:.*\n-{4}\n/, text: /[^]*?(?=\n-{4})/, keep: "exact" },
      ],
    },
    {
      // The frames are those of generated code, so only a name from the core library is steady.
      rank: "exception",
      head: /^(RuntimeError: (?:panic|unreachable))$/,
      until: /^\S/,
      parts: [{
        role: "in",
        before: /^RuntimeError: .*\n(?: +at .*(?:panic|abort).*\n)* +at /,
        text: /_M0[A-Z]P[BC]\w+?(?=G|\b)|@?moonbitlang\/core[\w/.:@]+/,
        keep: "exact",
        telling: true,
      }],
    },
  ],
};
