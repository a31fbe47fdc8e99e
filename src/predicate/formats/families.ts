import type { Family } from "../format.ts";

export const FAMILIES: readonly Family[] = [{
  name: "general",
  noise: /\b[Ww]arning\b/,
  reports: [
    { rank: "crash", head: /(internal compiler error: .*)/ },
    { rank: "error", head: /\b([Ee]rror\b.*)/ },
  ],
}];
