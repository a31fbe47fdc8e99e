import type { Family, LayoutPart, StackLayout } from "../output/format.ts";

const DETAILS: LayoutPart[] = [
  { role: "code", before: /^(?:Error: )?\[/, text: /\d{4}/, keep: "exact" },
  { role: "types", text: /has type *: .*\n.*wanted *: .*/ },
];

/** The place is in brackets on some targets. A function's type arguments may be the input's. */
const STACK: StackLayout = {
  frame: /^ +at (?<name>[^\s[]+)(?:\[.*\])? \(?(?<file>[^()\n]+?):(?<line>\d+)(?::\d+)?\)?$/gm,
  skip: /at \S*(?:\$panic|[./]abort\b|moonbit_panic)|test_driver/,
};
const FAILED_TEST = /^(?:\[\S+\] )?test .* failed/.source;
const JSON_TEXT = /(?:[^"\\]|\\.)*/;

/** `moon` draws a box round each diagnostic; `moonc` and the launcher in tools/ print one line. */
export const moonbit: Family = {
  name: "moonbit",
  noise:
    /^Failed with \d+ warnings|^failed: moonc |^[Ee]rror: failed (?:when |to run test for target)|^ +(?:Failed to run the test:|The test executable exited|Active tests? at executable exit)|^Total tests: /,
  code: [/has type *: (.+)\n.*wanted *: (.+)/, /(?:[Tt]ype|of type) ([A-Z@(]\S*[^\s,.])/],
  reports: [
    {
      rank: "crash",
      head: /^Oops, the compiler /,
      last: /^Error: /,
      parts: [{ role: "message", before: /^/, text: /Error: .*/ }],
    },
    { rank: "ignored", head: /^Warning: \[\d{4}\]|^Warning:$/, until: /^[^\s─]/ },
    { rank: "ignored", head: /:\d+ \[E\d{4}\] Warning\b|^\{.*"level":"warning"/, until: /^\S/ },
    {
      // `--no-render`.
      rank: "error",
      head: /\d:\d+ \[E\d{4}\] (.*)/,
      until: /^\S/,
      parts: [{ ...DETAILS[0], before: / \[E/ }, DETAILS[1]],
    },
    {
      // `--output-json`.
      rank: "error",
      head: /^\{(?=.*"error_code":).*"level":"error"/,
      parts: [
        { role: "message", before: /"message":"/, text: JSON_TEXT },
        { ...DETAILS[0], before: /"error_code":/ },
      ],
    },
    {
      // `--explain` moves the code into the box.
      rank: "error",
      head: /^Error:$/,
      until: /^[^\s─]/,
      confirm: /╭─/,
      parts: [
        { role: "message", before: /╰─+ / },
        { ...DETAILS[0], before: /Help: # E/ },
        DETAILS[1],
      ],
    },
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
      // A panic on the JavaScript target.
      rank: "error",
      head: new RegExp(`${FAILED_TEST}: (Error)$`),
      until: /^\S/,
      stacks: [STACK],
    },
    {
      rank: "error",
      head: new RegExp(`${FAILED_TEST}\\b`),
      until: /^Total tests: /,
      isAssertion: true,
      stacks: [{ frame: /(?<file>\S+\.mbt):(?<line>\d+):\d+-/gm }],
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
        { role: "json", before: /^Diff:\n(?!-{4})/, text: /.+(?:\n.+){0,40}/, keep: "exact" },
      ],
    },
    { rank: "exception", head: /^(PanicError)$/, until: /^\S/, stacks: [STACK] },
    {
      // The frames are those of generated code, so only a name from the core library is steady.
      rank: "exception",
      head: /^(RuntimeError: .*)$/,
      confirm: /^RuntimeError: (?:panic|unreachable)$|^ +at (?:_M0|main\.js:)/m,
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
