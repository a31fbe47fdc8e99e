import type { Family, LayoutPart, ReportLayout } from "../output/format.ts";

const VALUES: LayoutPart[] = [
  { role: "message", before: /^[ \t#]*/, text: /expected: +.+/, keep: "exact" },
  { role: "actual", before: /^[ \t#]*got: +/, keep: "exact" },
];
const BOTH_VALUES = /^[ \t#]*got: [^]*^[ \t#]*expected: /m;

/** Test::More. */
const FAILED_TEST: Omit<ReportLayout, "head"> = {
  rank: "error",
  isAssertion: true,
  until: /^(?!\s*# {2})/,
  stacks: [{ frame: / at (?<file>\S+) line (?<line>\d+)/gm }],
};

export const perl: Family = {
  name: "perl",
  // Perl's warnings have the layout of its errors, so the common ones are listed.
  noise:
    /^(?:Use of uninitialized|Useless use|Deep recursion|Odd number of|Wide character|Subroutine \w+ redefined|Argument ".*" isn't numeric|Name ".*" used only once|"my" variable|Unquoted string|Scalar value|Execution of .* aborted|BEGIN (?:failed|not safe)|Compilation failed in require)|had compilation errors\.$|^\s*# Looks like /,
  code: [/HERE in m\/(?<any>.*)\//],
  reports: [
    { ...FAILED_TEST, head: /^\s*# +Failed test/, confirm: BOTH_VALUES, parts: VALUES },
    { ...FAILED_TEST, head: /^\s*# +(Failed test.*?)(?: at \S+ line \d+\.)?$/, keep: "exact" },
    {
      rank: "error",
      head:
        /^((?:syntax error|Global symbol|Bareword|Missing right|Unmatched right).*?) at \S+ line \d+/,
    },
    {
      rank: "exception",
      head: /^(\S.*?) at \S+ line \d+(?:, <\S*> (?:line|chunk) \d+)?\.$/,
      until: /^[^\t]|^$/,
      // The function that a place lies in is named where it was called, on the next line.
      stacks: [{ frame: / at (?<file>\S+) line (?<line>\d+)(?=.*\n\t(?<name>[\w:]+)\(|)/gm }],
    },
  ],
};

export const ruby: Family = {
  name: "ruby",
  code: [/ for (?<any>\S.*):[A-Z]\w* \(/],
  reports: [
    {
      // Minitest.
      rank: "error",
      head: /^(?: +\d+\) )?Failure:$/,
      isAssertion: true,
      until: /^$/,
      parts: [{ role: "message", before: /:\d+\]:\n/, text: /.+(?:\n.+){0,40}/, keep: "exact" }],
      stacks: [{ frame: /\[(?<file>\S+):(?<line>\d+)\]:$/gm }],
    },
    { rank: "crash", head: /^\S+ (\[BUG\] .*)/ },
    {
      rank: "exception",
      head: /^\S+:\d+:in [`'].*?': (.*)/,
      indentedAfter: /^\tfrom /,
      stacks: [{
        frame: /^(?:\tfrom )?(?<file>\S+):(?<line>\d+):in [`'](?<name>.*?)'/gm,
        spaced: true,
      }],
    },
  ],
};

export const lua: Family = {
  name: "lua",
  reports: [{
    rank: "exception",
    head: /^\S*lua[\w.]*: (?:\S+:\d+: )?(.*)/,
    until: /^(?!\t|stack traceback:)/,
    stacks: [{ frame: /^\t(?<file>\S+):(?<line>\d+): in (?:\w+ '(?<name>[^']+)')?/gm }],
  }],
};
