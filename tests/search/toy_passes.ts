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

export function reduceWith(passes, text, test, { hints, ...options } = {}) {
  const givens = { passes, hints };
  return reduceText("a.txt", text, test, { skipPasses: ["layout"], ...options, givens });
}

export const linesOf = (count, line) =>
  Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
