import { cutTokens } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { neighbours } from "../../edit/limits.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { spanOf, type TokenRun } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { likeliest } from "./likeliest.ts";

const FEW_RUNS = 24;
const MOST_PAIRS = 12;

/** Deletes the two ends of a block that nobody has recognised: `loop` `a` `pool` → `a`. */
export const distantPairs: Pass = {
  name: "distant-pairs",
  description: "delete two lines or two tokens that lie apart",
  stage: "last",
  isJoint: true,
  *propose(document) {
    for (const file of document.files.filter(({ language }) => language.profile.isSketch)) {
      const indentOf = ({ first }: TokenRun): number => file.indentOf(first);
      yield* pairs("lines", Map.groupBy(linesOf(file), indentOf).values());
      yield* pairs("tokens", Map.groupBy(loneTokens(document, file), sortOf).values());
    }
  },
};

function pairs(kind: string, sorts: Iterable<readonly TokenRun[]>): Proposal[] {
  const all = [...sorts].flatMap((runs) =>
    runs.flatMap((left, index) =>
      neighbours(runs, index, FEW_RUNS).filter((right) => right.first > left.last)
        .map((right) => ({ left, right }))
    )
  );
  return likeliest(all, ({ right }) => looksLikeAnEnd(right), MOST_PAIRS).map(({ left, right }) =>
    together(
      kind,
      0.02,
      [spanOf(left), spanOf(right)],
      [left, right].map(({ file, first, last }) => cutTokens(file, first, last)),
    )
  );
}

/** What ends a block is short, and last on its line. */
function looksLikeAnEnd({ file: { tokens }, first, last }: TokenRun): number {
  return Number(tokens.startsLine[last] ?? true) - (last - first);
}

/** The lines that hold no half of a bracket pair or of a known block. */
function linesOf(file: ParsedFile): TokenRun[] {
  const { startsLine, count } = file.tokens;
  const starts = [...startsLine.keys()].filter((token) => startsLine[token]);
  return starts.map((first, index) => ({ file, first, last: starts[index + 1] ?? count }))
    .filter(({ first, last }) =>
      file.nodeAt(first).closest((node) => node.last >= last)?.first === first
    );
}

/** The symbols, and the words that are neither defined names nor parts of a known block. */
function loneTokens({ names }: Document, file: ParsedFile): TokenRun[] {
  const { tokens, language } = file;
  const defined = new Set(names.definitions.map(({ name }) => name));
  return [...tokens.kinds.keys()].filter((token) => {
    const text = tokens.text(token);
    return tokens.kinds[token] === Kind.symbol
      ? !language.terminators.has(text) && !language.precedence.has(text) && text !== ","
      : tokens.kinds[token] === Kind.word && text.length > 1 && !defined.has(text) &&
        !language.blockWords.has(text) && !language.definers.has(text);
  }).map((first) => ({ file, first, last: first + 1 }));
}

/** Any two words may be a pair, but a symbol only with its like. */
function sortOf({ file: { tokens }, first }: TokenRun): string {
  return tokens.kinds[first] === Kind.word ? "" : tokens.text(first);
}
