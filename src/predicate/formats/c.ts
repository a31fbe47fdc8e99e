import type { Family } from "../output/format.ts";

/** What the C and C++ libraries say before they abort. */
export const c: Family = {
  name: "c",
  reports: [
    {
      rank: "crash",
      head: /: Assertion [`'‘].*['’] failed\.$|^Assertion failed: .*, (?:function|file) /,
      parts: [{
        role: "assertion",
        before: /Assertion (?:[`'‘]|failed: )/,
        text: /.*(?=['’] failed\.$)|.*?(?=, (?:function|file) )/,
        keep: "source",
      }],
      stacks: [{ frame: /(?:^|: )(?<file>[^\s:]+):(?<line>\d+): /gm }],
    },
    {
      rank: "crash",
      head: /^(terminate called .*|libc\+\+abi: terminating .*)/,
      until: /^\S/,
      parts: [{ role: "what", before: /^ +what\(\): +/ }],
    },
    {
      rank: "crash",
      head:
        /^(\*\*\* .* \*\*\*.*|(?:free|malloc|realloc|munmap_chunk)\(\): .*|double free or corruption.*|corrupted (?:size|double-linked).*)/,
      keep: "exact",
    },
  ],
};
