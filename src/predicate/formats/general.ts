import { anyOf, ERROR_WORD, PASSED, WARNING } from "../contrast/words.ts";
import type { Family } from "../output/format.ts";

/** A program's name or a position at the start of a line, which is no part of its message. */
const PLACE = /^\s*(?:[^\s:]+(?::\d+)*: ){0,3}?/.source;

/** What tools without a family of their own tend to print. */
export const general: Family = {
  name: "general",
  noise: anyOf(
    "",
    // MoonBit's warnings go on over several lines, which its own family skips.
    new RegExp(`^(?!.*[Ww]arning: \\[\\d{4}\\])${WARNING.source}`),
    // Notes, unless they come inside an error.
    /^(?:(?![Ee]rror|ERROR).){0,300}?\b(?:note|help|hint|remark): /,
    PASSED,
    // Numbered source.
    /^\s*(?:\d+ +)?[|│]/,
    // Counts.
    /^\W*(?:\w+:? )?\d+ (?:errors?|failures?|failed|failing)\b[^:]*$|\b(?:0|[Nn]o) (?:errors|failures|failed)\b/,
  ),
  reports: [
    {
      rank: "crash",
      head: /\b((?:[Ii]nternal (?:compiler )?error|INTERNAL ERROR|panic|PANIC)\b ?[:!] .*)/,
    },
    {
      rank: "error",
      head: new RegExp(
        `${PLACE}((?:\\w+ ){0,2}\\w*(?:[Ee]rror|ERROR|Exception|[Ff]atal|FATAL)(?: ?[[(]?\\w*\\d[\\])]?)? ?: .*)`,
      ),
    },
    { rank: "vague", head: new RegExp(`^(?=.*(?:${ERROR_WORD.source}))${PLACE.slice(1, -1)}(.*)`) },
    // Linters and shells give only a position.
    { rank: "vague", head: /^[^\s:]+\.[A-Za-z]\w*(?::\d+:\d+:?|:\d+:|: (?:line )?\d+:) (.*)/ },
    { rank: "vague", head: /^(?:\w+: )?[A-Za-z][^\s:]*(?::\d+:|: line \d+:) (.*)/ },
  ],
};
