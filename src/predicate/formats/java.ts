import type { Family, StackLayout } from "../output/format.ts";

const STACK: StackLayout = {
  frame: /^\s+at (?:\S*\/)?(?<name>[\w$.<>]+)\((?<file>[^:)]*)(?::(?<line>\d+))?\)/gm,
  skip:
    /\b(?:org\.junit|org\.opentest4j|jdk\.internal\.util\.Preconditions|com\.sun\.tools\.javac\.util\.Assert)\b/,
};

/** javac and the JVM. The last `Caused by` is the exception that counts, and its wrappers may go. */
export const java: Family = {
  name: "java",
  noise: /^\d+ errors?$|^error: compilation failed$|^Note: /,
  code: [
    /types: (.+) cannot be converted to (.+)/,
    /class (\S+) cannot be cast to class (\S+)(?<any> \(.*)?/,
    /^\w+ (?<any>\w+\(.*\))$/,
    /because "(?<any>[^"]*)" is null/,
  ],
  reports: [
    {
      rank: "crash",
      head: /^An exception has occurred in the compiler/,
      until: /^printing javac|^\d+ errors?$/,
      parts: [{ role: "message", before: /^/, text: /[a-z][\w.$]+(?:Exception|Error)\b[^:\n]*/ }],
      stacks: [STACK],
    },
    {
      rank: "crash",
      head: /^# (A fatal error has been detected by the Java Runtime Environment)/,
      until: /^[^#]/,
      parts: [
        {
          role: "cause",
          before: /^# {2}/,
          text: /SIG\w+|EXCEPTION_\w+|Internal Error \(\S+\)/,
          keep: "exact",
        },
        { role: "frame", before: /^# [VC] +/, keep: "exact" },
      ],
    },
    {
      rank: "exception",
      head:
        /^(?:Exception in thread ".*?" |Caused by: |(?=[a-z][\w.$]+(?:Exception|Error)\b))([\w.$]+(?::.*)?)$/,
      indentedAfter: /^\s+at /,
      confirm: /^\s+at \S+\(/m,
      stacks: [STACK],
    },
    {
      rank: "error",
      head: /\.java:\d+: (error: .*)/,
      indentedAfter: /^\s*\^$/,
      parts: [
        { role: "symbol", before: /^ +/, text: /symbol: +\w+ \w+/ },
        { role: "reason", before: /^ +reason: / },
      ],
    },
  ],
};
