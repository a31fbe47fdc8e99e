import { join } from "@std/path";
import { mayBeSeen } from "../../workspace/looking.ts";
import { placeAndParents, placeInside } from "../../workspace/places.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { type Step, type Tracer, wordsOf } from "./shell_trace.ts";

/** Words that run the program after them, with their flags, variables and durations. */
const PREFIX = /^(?:exec|env|nice|nohup|time|timeout|stdbuf|-.*|\w+=.*|[\d.]+[smh]?)$/s;
const PROGRAM = /^(?:\/[\w./+@-]+|\w[\w.+@-]*)$/;
/** After such a step, a script may know programs that a new shell does not. */
const DEFINES = /^(?:export )?PATH=|^(?:\.|source|alias) /;

/** The programs that these steps ran from PATH or by an absolute path. */
export function programsOf(steps: readonly Step[], script: Tracer): string[] {
  const knowsMore = steps.some(({ text }) => DEFINES.test(text));
  const definitions = script.text.matchAll(/function\s+([\w.-]+)|([\w.-]+)\s*\(\s*\)/g);
  const functions = new Set(Array.from(definitions, ([, after, before]) => after ?? before));
  const programs = steps.filter(({ text }) => !/^\w+\+?=/.test(text))
    .flatMap(({ text }) => wordsOf(text).find((word) => !PREFIX.test(word)) ?? [])
    .filter((word) =>
      PROGRAM.test(word) && !functions.has(word) && (!knowsMore || word[0] === "/")
    );
  return [...new Set(programs)];
}

/** The places that these steps name, which are in the user's folder `top` but not in the copy. */
export function placesLeftBehind(
  steps: readonly Step[],
  { files, support, links }: Snapshot,
  top: string,
): string[] {
  const copied = new Set(
    [...files, ...support, ...links].flatMap(({ path }) => [...placeAndParents(path)]),
  );
  const words = steps.flatMap(({ text }) =>
    // A bare first word is looked for on PATH.
    wordsOf(text).filter((word, at) => at > 0 || word.includes("/"))
  );
  const places = words.map((word) => word.replace(/^<workspace>\/|^--?[\w-]+=|^-[IL]/, ""))
    .filter((word) => !word.startsWith("/") && !word.includes("\0"))
    .flatMap((word) => placeInside(top, join(top, word)) || []);
  return [...new Set(places)].filter((place) => !copied.has(place) && mayBeSeen(join(top, place)));
}
