import type { Family, ReportLayout } from "../output/format.ts";

const MESSAGE = {
  role: "message",
  before: /^/,
  text: /(?!FAIL:|ERROR:)[A-Za-z_][\w.<>]*(?::.*)?$/,
};

const TRACEBACK: Omit<ReportLayout, "rank" | "head"> = {
  last: /^[A-Za-z_][\w.<>]*(?::|$)/,
  parts: [
    MESSAGE,
    {
      // A script can raise any error that the interpreter can.
      role: "statement",
      before: /^ {4}.*\b(?=raise\b.*\n(?: +[~^]+\n)?\S)/,
      text: /raise/,
      keep: "exact",
      telling: true,
      sign: " raise ",
    },
    {
      role: "assertion",
      before:
        /^ {4}.*\b(?=assert.*\n(?: +[~^]+\n)?AssertionError(?:$|: (?:False|True|None) is not|: unexpectedly))/,
      keep: "source",
    },
    {
      // With only its message to keep, `assert total > 0, "empty"` would become `assert 0, "empty"`.
      role: "condition",
      before: /^ {4}.*\b(?=assert\b.*\n(?: +[~^]+\n)?AssertionError: )/,
      text: /assert\b.*?(?=, *f?["'].*\n)/,
      keep: "source",
    },
  ],
  stacks: [{
    frame: /^ +File "(?<file>.+)", line (?<line>\d+)(?:, in (?<name>.+))?/gm,
    outermostFirst: true,
  }],
};

/** Tracebacks, IPython, unittest and pytest. */
export const python: Family = {
  name: "python",
  noise:
    /^FAILED (?:\(|\S+::)|^During handling of the above|^=* ?\d+ (?:failed|errors?)\b|^={3,} |^\S+\.py:\d+: \w+$|^Ran \d+ tests? in /,
  code: [/positional arguments?: (?<any>.*)/],
  reports: [
    // `raise ... from cause` only wraps the exception that counts.
    { rank: "ignored", head: /^The above exception was the direct cause/, last: TRACEBACK.last },
    // A script that ran a tool reports only that it failed; the tool has said why.
    {
      ...TRACEBACK,
      rank: "vague",
      head: /^Traceback \(most/,
      confirm: /^subprocess\.CalledProcessError/m,
    },
    {
      ...TRACEBACK,
      rank: "exception",
      head: /^Traceback \(most recent call last\):|^ {2}File ".*", line \d+$/,
    },
    {
      // A notebook's runner ends with an exception of its own, which quotes this one of IPython.
      rank: "exception",
      head: /^[\w.]+ +Traceback \(most recent call last\)$|^ {2}(?:Cell|Input) In ?\[\d+\]/,
      last: TRACEBACK.last,
      parts: [
        MESSAGE,
        { role: "statement", before: /^-*> *\d+ +/, text: /raise\b/, keep: "exact", telling: true },
      ],
      stacks: [{
        frame:
          /^(?:Cell|File) (?<file>In ?\[\d+\]|\S+?)(?:, line |:)(?<line>\d+)(?:, in (?<name>[\w.<>]+))?/gm,
        outermostFirst: true,
        spaced: true,
      }],
    },
    { ...TRACEBACK, rank: "error", head: /^(?:FAIL|ERROR): \w+ \(\S+\)/ },
    {
      rank: "crash",
      head: /^(Fatal Python error: .*)/,
      until: /^(?!$| |Current thread |Thread 0x|Python runtime state)/,
      stacks: [{
        heading: /^Current thread /,
        frame: /^ +File "(?<file>.+)", line (?<line>\d+) in (?<name>.+)/gm,
      }],
    },
    {
      rank: "error",
      head: /^_{3,} \S.* _{3,}$/,
      until: /^={3,} |^-{3,} Captured /,
      parts: [{
        role: "message",
        before: /^E {3,}(?:AssertionError: (?=assert ))?(?=[a-z.]*[A-Z]\w*(?::|$)|assert )/,
      }],
      stacks: [{
        frame: /^(?<file>\S+\.py):(?<line>\d+):(?: in (?<name>\w+))?/gm,
        outermostFirst: true,
        spaced: true,
      }],
    },
  ],
};
