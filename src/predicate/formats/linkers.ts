import type { Family } from "../output/format.ts";

/** GNU ld, gold, lld and mold. */
export const linkers: Family = {
  name: "linker",
  noise: /^collect2(?:\.exe)?: error: |: in function [`'].*':$|more undefined references to|^>>> /,
  reports: [
    { rank: "error", head: /: ((?:undefined reference to|multiple definition of) [`'][^']*')/ },
    { rank: "error", head: /: (relocation truncated to fit: \w+|relocation \w+ against)/ },
    { rank: "error", head: /^\S*\b(?:ld|lld|gold|mold)(?:\.exe)?: (?:error: )?(.*)/ },
  ],
};
