import { erase, replace, tokenSpan } from "../../edit/changes.ts";
import { type Change, type Pass, single } from "../../edit/pass.ts";
import { type Place, sizeOf, textOf } from "../../edit/places.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { stringContent } from "../../syntax/scan/strings.ts";
import { across, linesOf } from "./lines.ts";

const LONGEST_TOKEN_RANGE = 8;

/** A pass that makes one change at a time, in the order given, file by file. */
function classic(
  name: string,
  description: string,
  changesOf: (file: ParsedFile) => Iterable<Change>,
): Pass {
  return {
    name,
    description,
    *propose(document) {
      for (const file of document.files) {
        for (const change of changesOf(file)) {
          yield single(
            { kind: "change", variant: change.text ?? "" },
            [change],
            sizeOf(change),
            () => [change],
          );
        }
      }
    },
  };
}

function inventing(pass: Pass): Pass {
  return { ...pass, invents: true };
}

/** Runs of these places, from `longest` down to two, each length half the one before. */
function* runs(places: readonly Place[], longest: number, overlapping: boolean): Generator<Place> {
  for (let length = longest; length >= 2; length >>= 1) {
    for (let from = 0; from + length <= places.length; from += overlapping ? 1 : length) {
      yield* across(places, from, from + length);
    }
  }
}

function tokensOf(file: ParsedFile, wanted: (token: number) => boolean = () => true): number[] {
  return [...file.tokens.kinds.keys()].filter(wanted);
}

function comments(sort: "line" | "block" | "doc"): (file: ParsedFile) => Change[] {
  return (file) =>
    file.tokens.comments.filter(({ start }) => {
      const opening = file.text.slice(start, start + 4);
      if (/^(\/\/[/!]|\/\*[*!][^/])/.test(opening)) return sort === "doc";
      const block = file.language.profile.blockComment?.[0];
      return sort === (block && opening.startsWith(block) ? "block" : "line");
    }).map((range) => erase({ file, ...range }));
}

/** The twelve passes of the classic strategy, in its order. */
export const CLASSIC_PASSES: readonly Pass[] = [
  classic("line-block", "remove a block of lines", function* (file) {
    const lines = linesOf(file);
    for (const run of runs(lines, lines.length >> 1, false)) yield erase(run);
  }),
  classic("line", "remove one line", (file) => linesOf(file).map(erase)),
  classic(
    "blank-line",
    "remove a blank line",
    (file) =>
      linesOf(file).filter((line) => /^[ \t\r\n]+$/.test(textOf(line)))
        .map(erase),
  ),
  classic("line-comment", "remove a line comment", comments("line")),
  classic("block-comment", "remove a block comment", comments("block")),
  classic("doc-comment", "remove a documentation comment", comments("doc")),
  classic("trim-edge", "remove the first or last half of the lines", (file) => {
    const lines = linesOf(file);
    const middle = lines.length >> 1;
    return middle ? [...across(lines, 0, middle), ...across(lines, middle)].map(erase) : [];
  }),
  classic("balanced", "remove the interior of a bracket pair", (file) => {
    const { tokens } = file;
    return tokensOf(file, (token) => tokens.opens(token))
      .map((open) =>
        erase({ file, start: tokens.end(open), end: tokens.start(tokens.partner(open)) })
      );
  }),
  classic("token-range", "remove a run of tokens", function* (file) {
    const tokens = tokensOf(file).map((token) => tokenSpan(file, token, token + 1));
    for (const run of runs(tokens, LONGEST_TOKEN_RANGE, true)) yield erase(run);
  }),
  classic(
    "token",
    "remove one token",
    (file) => tokensOf(file).map((token) => erase(tokenSpan(file, token, token + 1))),
  ),
  inventing(classic(
    "string",
    "empty a string",
    (file) =>
      tokensOf(file, (token) => file.tokens.kinds[token] === Kind.string)
        .map((token) => erase({ file, ...stringContent(file, token) })),
  )),
  inventing(classic(
    "number",
    "replace a number with 0 or 1",
    (file) =>
      tokensOf(file, (token) => file.tokens.kinds[token] === Kind.number)
        .flatMap((token) =>
          ["0", "1"].map((text) => replace(tokenSpan(file, token, token + 1), text))
        ),
  )),
];
