import type { Family } from "../output/format.ts";

/** The report that `stackReport` makes of a run under gdb or lldb. */
export const debuggers: Family = {
  name: "debugger",
  reports: [{
    rank: "crash",
    head: /^(the debugger found .*)/,
    until: /^\S/,
    keep: "exact",
    stacks: [
      { frame: /^ {2}in (?<name>.+?) \[(?<file>.*?)(?::(?<line>\d+))?\]$/gm },
      { role: "in stripped code at", frame: /^ {2}at (?<name>\w+) \[(?<file>.*)\]$/gm },
    ],
  }],
};
