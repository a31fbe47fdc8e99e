import { splitsCharacter } from "../../source/utf8.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { erase } from "../../edit/changes.ts";
import { type Pass, type Place, point, type Proposal, single, unit } from "../../edit/pass.ts";

const LONGEST_SPAN = 4;
const LARGEST_BYTES = 16 * 1024;
const MOST_PIECES = 256;
/** A shorter word is left to `rename`, and to `--effort max`. */
const LONG_WORD = 24;

/** Shortens words that are too long to be names that somebody typed. */
export const shrinkWords: Pass = {
  name: "shrink-words",
  description: "shorten very long words",
  *propose({ files }) {
    for (const file of files) {
      const { starts, ends, count } = file.tokens;
      for (let token = 0; token < count; token++) {
        if (ends[token] - starts[token] < LONG_WORD) continue;
        if (file.language.isWordByte(file.source.bytes[starts[token]])) {
          yield pieces(file, starts[token], ends[token]);
        }
      }
    }
  },
};

function pieces(file: ParsedFile, start: number, end: number): Proposal {
  const step = Math.ceil((end - start) / MOST_PIECES);
  const cuts = [start];
  for (let at = start + step; at < end; at++) {
    if (at - cuts[cuts.length - 1] >= step && !splitsCharacter(file.source.bytes, at)) {
      cuts.push(at);
    }
  }
  cuts.push(end);
  const between = (from: number, to: number): Place => ({ file, start: cuts[from], end: cuts[to] });
  return {
    kind: "",
    chance: 0.05,
    key: [point(file, start)],
    units: cuts.slice(1).map((_, index) => unit(between(index, index + 1))),
    keepsOne: true,
    change: (from, to) => [erase(between(from, to))],
  };
}

/** Deletes any few bytes, with no regard for tokens. */
export const byteSpans: Pass = {
  name: "byte-spans",
  description: "delete any run of up to four characters",
  stage: "max",
  *propose({ files }) {
    for (const file of files.filter(({ size }) => size <= LARGEST_BYTES)) {
      const isEdge = (at: number): boolean =>
        file.isBinary || !splitsCharacter(file.source.bytes, at);
      const edges = [...Array(file.size + 1).keys()].filter(isEdge);
      for (const [index, start] of edges.entries()) {
        for (const [length, end] of edges.slice(index + 1, index + 1 + LONGEST_SPAN).entries()) {
          const place = { file, start, end };
          if (!file.isBinary && !/[^ \t\r\n]/.test(file.text.slice(start, end))) continue;
          yield single(`${length}`, 0.02, [place], end - start, () => [erase(place)]);
        }
      }
    }
  },
};
