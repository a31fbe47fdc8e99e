import type { Family, LayoutPart } from "../output/format.ts";

const MARGIN = /^[ \t#]*/.source;
const EXPECTED = /(?:[Ee]xpected|[Ww]ant(?:ed)?) ?: +/.source;
const ACTUAL = /(?:[Aa]ctual|[Gg]ot|[Rr]eceived|[Bb]ut (?:was|got)) ?: +/.source;

export const VALUES: LayoutPart[] = [
  { role: "message", before: new RegExp(MARGIN), text: new RegExp(`${EXPECTED}.+`), keep: "exact" },
  { role: "actual", before: new RegExp(MARGIN + ACTUAL), keep: "exact" },
];
export const BOTH_VALUES = new RegExp(`^(?=[^]*${MARGIN}${EXPECTED})[^]*${MARGIN}${ACTUAL}`, "m");

/** Most test runners print the two values of a failed comparison on adjacent, labelled lines. */
export const testRunners: Family = {
  name: "test-runner",
  reports: [[EXPECTED, ACTUAL], [ACTUAL, EXPECTED]].map(([first, second]) => ({
    rank: "error",
    head: new RegExp(MARGIN + first),
    until: new RegExp(`^(?!${MARGIN}${second})`),
    confirm: BOTH_VALUES,
    isAssertion: true,
    parts: VALUES,
  })),
};
