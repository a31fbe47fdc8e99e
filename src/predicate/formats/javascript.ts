import type { Family, LayoutPart, ReportLayout, StackLayout } from "../output/format.ts";

const STACK: StackLayout = {
  // Node's test runner prints frames without `at`.
  frame:
    /^ +(?:at |(?=\S+(?: \S+)? \(.*:\d+\)$|\S+:\d+:\d+$))(?:async )?(?:(?<name>[^(\n]+?) \()?(?<file>[^()\n]+?)(?::(?<line>\d+):\d+)?\)?(?: \{)?$/gm,
  skip: /node:(?:internal\/)?assert|@std\/assert|\/(?:chai|expect|jest-\w+)\//,
};

const ERROR = /(?:[A-Z][\w$]*)?(?:Error|Exception)\b(?: \[\w+\])?(?::.*)?$/.source;
/** The same whether a runner caught the assertion or not, so the test around it may go. */
const VALUES: LayoutPart[] = [
  { role: "message", text: /AssertionError/, keep: "exact" },
  { role: "actual", before: /^ +actual: /, text: /.*?(?=,?$)/, keep: "exact" },
  { role: "expected", before: /^ +expected: /, text: /.*?(?=,?$)/, keep: "exact" },
];
const HAS_PLAIN_VALUES =
  /^(?![^]*falsy value)(?=[^]*\n +actual: (?![|>[{]).+\n)(?=[^]*\n +expected: (?![|>[{]).*[^[{+\n]\n)/;
const DETAILS: LayoutPart[] = [
  { role: "assertion", before: /falsy value:\n\s*/, keep: "source" },
  {
    // All that stands between the message and the stack, but for Deno's quote of the source.
    role: "values",
    before: /(?:AssertionError|expect\(|error: \|-\n *Expected)(?!.*falsy value).*\n\s*(?=\S)/,
    text: /(?:(?! *(?:at |code: |>? *\d+ \|)|.*\n *\^).*\n){1,40}/,
    keep: "exact",
  },
];

const THROWN = {
  indentedAfter: /^\s+at /,
  confirm: /^\s+at .*(?::\d+:\d+|<anonymous>|native)/m,
  stacks: [STACK],
};
const TAP = { head: /^\s*not ok \d+/, until: /^\s*(?:ok \d|# |1\.\.\d)/, last: /^\s+\.\.\.$/ };

/** Thrown, or caught and indented by a test runner: then the first one counts. */
function thrown(rank: ReportLayout["rank"], prefix: RegExp): ReportLayout[] {
  return [
    {
      ...THROWN,
      rank,
      head: new RegExp(`${prefix.source}AssertionError\\b`),
      confirm: HAS_PLAIN_VALUES,
      parts: VALUES,
    },
    { ...THROWN, rank, head: new RegExp(`${prefix.source}(${ERROR})`), parts: DETAILS },
  ];
}

/** Node and Deno, with their test runners, and runners that print alike (Mocha, Jest). */
export const javascript: Family = {
  name: "javascript",
  noise:
    /^Node\.js v\d|^\(Use `node |^[#ℹ] (?:Subtest:|fail|tests|pass|cancelled|skipped|todo|suites|duration_ms) |^\s*(?:ok \d|[✔✖▶✓] )|^error: (?:Test failed|Type checking failed)|^ (?:ERRORS|FAILURES)$|^FAILED \| | \.\.\. (?:FAILED|ok) \(|^\S.* => \S+:\d+:\d+$|^Error: Command failed|^Stack backtrace:|^ +\d+: (?:0x\w+ - )?<unknown>/,
  code: [
    /Error: (.+?) is not (?:a function|iterable|a constructor)/,
    /, (?<any>.*) is not valid JSON/,
    /regular expression: \/(?<any>.*)\/\w*: /,
  ],
  reports: [
    {
      ...TAP,
      rank: "ignored",
      confirm: /failureType: '(?:subtestsFailed|cancelledByParent)'|^.*# (?:TODO|SKIP)/,
    },
    { ...TAP, rank: "error", confirm: HAS_PLAIN_VALUES, parts: VALUES, stacks: [STACK] },
    {
      ...TAP,
      rank: "error",
      parts: [
        { role: "message", before: /^ +error: (?:\|-\n *|['"`])?/, text: /.*?(?=['"`]?$)/ },
        { role: "type", before: /^ +name: /, keep: "exact" },
        ...DETAILS,
      ],
      stacks: [STACK],
    },
    ...thrown("exception", /^(?:(?:error: )?Uncaught (?:\(in promise\) )?)?/),
    ...thrown("error", /^(?:\s+|error: )/),
    { ...THROWN, rank: "error", head: /^\s+(expect\(received\).*)/, parts: DETAILS },
    {
      ...THROWN,
      rank: "exception",
      head: /^(?:error: Uncaught (?:\(in promise\) )?)?([A-Z][\w$]*(?: \[\w+\])?: .*)/,
      until: /^(?! +at )/,
    },
    { rank: "crash", head: /^(FATAL ERROR: .*|# (?:Check|Debug check) failed: .*)/ },
  ],
};

/** The innermost of the lines that explain a mismatch. The levels above it may go. */
const REASON: LayoutPart = {
  role: "reason",
  before: /^ {2,}(?!.*\n {2,}[A-Z])/,
  text: /[A-Z].*?(?= type '|$)/,
};

/** tsc and `deno check`; MSVC and the C# compiler print alike. */
export const typescript: Family = {
  name: "typescript",
  noise: /^Found \d+ errors?\b|^Errors +Files$/,
  reports: [
    {
      rank: "error",
      head: /(?:^|: | - )(?:fatal )?(error [A-Z]{1,3}\d{4,5}: .*)/,
      until: /^(?! {2})/,
      parts: [REASON],
    },
    {
      rank: "error",
      head: /^(?:error: )?(TS\d+ \[ERROR\]: .*)/,
      until: /^(?! {2,}[A-Z])/,
      parts: [REASON],
    },
  ],
};
