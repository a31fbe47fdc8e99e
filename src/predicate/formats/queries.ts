import type { Family } from "../output/format.ts";

/** z3, cvc5 and other solvers that answer in SMT-LIB. */
export const smt: Family = {
  name: "smt",
  reports: [
    {
      rank: "error",
      head: /^\(error "(?:line \d+ column \d+: )?(.*?)(?:"\))?$/,
      until: /^(?!declared: )/,
      // z3 calls a function unknown also when it is only given the wrong arguments.
      parts: [{
        role: "name",
        before: /^/,
        text: /declared(?=: )/,
        keep: "exact",
        telling: true,
        sign: "declared: ",
      }],
    },
    {
      rank: "crash",
      head: /^(ASSERTION VIOLATION)$/,
      until: /^$|^Z3 |^\(C\)ontinue/,
      stacks: [{ frame: /^File: (?<file>.+)\nLine: (?<line>\d+)/gm }],
    },
  ],
};

export const jq: Family = {
  name: "jq",
  noise: /^jq: \d+ compile errors?$/,
  code: [/\b(?:string|number|array|object) \((?<any>.*?)\)(?= |$)/],
  reports: [{
    rank: "error",
    head: /^jq: error(?: \(at .*?\))?(?: \(not a string\))?: (.*?)(?: at <top-level>.*)?$/,
  }],
};
