// Passes of a few lines, so that a test of the search does not move with the real ones.

import { erase, replace } from "../../src/edit/changes.ts";
import { batch, single, unit } from "../../src/edit/pass.ts";
import { reduceText } from "../reducing.ts";

export function placesOf({ files: [file] }, pattern) {
  return Array.from(file.text.matchAll(pattern), ({ index, 0: text }) => ({
    file,
    start: index,
    end: index + text.length,
  }));
}

/** Deletes any run of the matches. */
export const inGroups = (name, pattern, more = {}) => ({
  name,
  description: name,
  ...more,
  *propose(document) {
    yield batch("", [], placesOf(document, pattern), (place) => unit(place), erase);
  },
});

/** Replaces each match on its own. */
export const oneByOne = (name, pattern, { text = "", traits, ...more } = {}) => ({
  name,
  description: name,
  ...more,
  *propose(document) {
    for (const place of placesOf(document, pattern)) {
      const change = () => [{ ...replace(place, text), exact: true }];
      yield { ...single("", [place], place.end - place.start, change), ...traits };
    }
  },
});

/** Weights by which each pass starts with its `chance`, and little else counts. */
export function weightsOf(passes) {
  const logOdds = (
    { name, chance = 0.5 },
  ) => [`pass: ${name}`, [0, 0, Math.log(chance / (1 - chance))]];
  return {
    any: [6, 6, 0],
    "basis: retry of 1": [0, 0, -2],
    "basis: named of 1": [0, 0, -3],
    "deletes: the failing place": [0, 0, -4],
    "rewrites: the failing place": [0, 0, -4],
    "orphans a name": [0, -7, 0],
    "loses places: suspected, 2": [0, 0, -3],
    ...Object.fromEntries(passes.map(logOdds)),
  };
}

export function reduceWith(passes, text, test, { hints, ...options } = {}) {
  const givens = { passes, hints, weights: weightsOf(passes) };
  return reduceText("a.txt", text, test, { skipPasses: ["layout"], ...options, givens });
}

export const linesOf = (count, line) =>
  Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
