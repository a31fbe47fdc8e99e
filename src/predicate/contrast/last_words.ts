// What a run says beside any report: how it ends, and which test has failed.

import { wrappers } from "../formats/wrappers.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { failedTestIn, type Said } from "./roles.ts";
import { ERROR_LABEL, QUIET_LOG } from "./words.ts";

/** The last messages, last first: those on stderr if there are any, and no reports of progress. */
export function lastWords(said: readonly Said[]): Said[] {
  const all = said.filter(({ role, isBoilerplate }) => role === "message" && !isBoilerplate);
  const spoken = all.filter(({ stream }) => stream === all[0].stream);
  const last = spoken.findLast(({ indent }) => indent === 0) ?? spoken.at(-1);
  if (last?.stream !== "stderr") return last ? [last] : [];
  const byStart = Map.groupBy(spoken, ({ text }) => text.split(" ")[0].replace(/\d+/g, ""));
  const single = [...byStart.values()].filter(({ length }) => length === 1).flat();
  return [last, ...single.filter((line) => line !== last).toReversed()];
}

/** A closing line that calls itself an error, and may say which: `fatal: index check failed`. */
export function closingError(said: readonly Said[]): Said | undefined {
  return said.findLast(({ role, text, isBoilerplate }) =>
    role === "closing" && !isBoilerplate && ERROR_LABEL.test(text)
  );
}

/** The last line on stderr that only its wording has set aside, as advice, context or a summary. */
export function overlooked(said: readonly Said[]): Said | undefined {
  return said.findLast((line, at) =>
    line.stream === "stderr" && /aside|closing/.test(line.role) && !line.isBoilerplate &&
    isSpoken(line) && !isLog(line) && !isOfWarning(line, said[at + 1])
  );
}

/** Whether a line leads in to a warning, or counts the warnings. */
function isOfWarning({ text }: Said, next: Said | undefined): boolean {
  return text.endsWith(":") ? next?.role === "warning" : /^\d+ warnings? \w+\.?$/.test(text);
}

/**
 * The likeliest of some lines, whatever their roles: a role is a guess, and no signature is worse.
 * A log counts only if a control run has shown which of its lines come in any case.
 */
export function lastResort(said: readonly Said[], knowsBoilerplate: boolean): Said[] {
  const spoken = said.filter((line) => isSpoken(line) && (knowsBoilerplate || !isLog(line)));
  const own = spoken.filter(({ isBoilerplate }) => !isBoilerplate);
  const lines = own.length > 0 ? own : spoken;
  return lines.filter(({ stream }) => stream === lines[0].stream).slice(-1);
}

function isLog({ level, text }: Said): boolean {
  return Boolean(level) || QUIET_LOG.test(text);
}

/** Whether a line has words or numbers that are neither the input's nor a wrapper's. */
function isSpoken({ role, text, raw }: Said): boolean {
  return role !== "quote" && /[\p{L}\d]/u.test(text) && !wrappers.noise?.test(raw);
}

/** The heading of the failed test that a line belongs to, or else of the first. */
export function failedTest(said: readonly Said[], index = 0): Said | undefined {
  const isFailed = (line: Said) => failedTestIn(line).length > 0;
  const above = said.slice(0, index + 1).findLast(isFailed);
  return above?.stream === said[index]?.stream
    ? above
    : said.find((line) => isFailed(line) && !line.isBoilerplate) ?? said.find(isFailed);
}

/** The same if a support file names the test. No reduction renames it, so it tells the failure. */
export function fixedTest(
  said: readonly Said[],
  index: number,
  vocabulary: Vocabulary,
): Said | undefined {
  const heading = failedTest(said, index);
  const isFixed = (word: string) => vocabulary.isInSupport(word) || !vocabulary.has(word);
  const name = heading ? failedTestIn(heading) : [];
  // The input's own title for a test may use only words of the code that it tests.
  return name.every(isFixed) && !vocabulary.isTitle(name.join(" ")) ? heading : undefined;
}
