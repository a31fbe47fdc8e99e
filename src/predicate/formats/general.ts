import type { Family } from "../output/format.ts";

/** A program's name or a position at the start of a line, which is no part of its message. */
const PLACE = /^\s*(?:[^\s:]+(?::\d+)*: ){0,3}?/.source;

/** What tools without a family of their own tend to print. */
export const general: Family = {
  name: "general",
  noise: new RegExp(
    [
      // Warnings and notes, unless they come inside an error.
      /^(?:(?![Ee]rror|ERROR).){0,300}?(?:[Ww]arning(?:\[\S+\])?:(?! \[\d{4}\])|\bWARN(?:ING)?\b(?!: \w+Sanitizer)|\b(?:note|help|hint|remark): )(?<!^warning: )/,
      // A test that passed, whatever its name.
      /^\W*(?:PASS(?:ED)?|OK|ok)\b/,
      // Numbered source.
      /^\s*(?:\d+ +)?[|│]/,
      // Counts.
      /^\W*(?:\w+:? )?\d+ (?:errors?|failures?|failed|failing)\b[^:]*$|\b(?:0|[Nn]o) (?:errors|failures|failed)\b/,
    ].map(({ source }) => source).join("|"),
  ),
  reports: [
    { rank: "ignored", head: /^warning: / },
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
    {
      rank: "vague",
      head: new RegExp(
        `^(?=.*(?:\\b(?:[Ee]rror|ERROR|[Ff]atal|FATAL|FAIL(?:ED|URE)?|[Ff]ailed|not ok|not found)\\b(?![./-]\\w)|[a-z](?:Error|Exception)\\b))${
          PLACE.slice(1, -1)
        }(.*)`,
      ),
    },
    // Linters and shells give only a position.
    { rank: "vague", head: /^[^\s:]+\.[A-Za-z]\w*(?::\d+:\d+:?|:\d+:|: (?:line )?\d+:) (.*)/ },
    { rank: "vague", head: /^(?:\w+: )?[A-Za-z][^\s:]*(?::\d+:|: line \d+:) (.*)/ },
  ],
};
