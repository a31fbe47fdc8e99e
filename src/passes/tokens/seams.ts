// Deletions that assume nothing of the tree, and go by how the text looks.

import { cutTokens, erase, keepOnly, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best, neighbours } from "../../edit/limits.ts";
import type { Edit, Proposal } from "../../edit/pass.ts";
import { spanOf, type TokenRun, tokensOfKind } from "../../edit/places.ts";
import { removal, together } from "../../edit/proposals.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import { isDefined } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";

const MOST_ATOMS = 12;
const FEWEST_SPLICES = 12;
const TOKENS_PER_SPLICE = 5;
const MOST_BRACKETED = 3;
const MOST_BRACKETS = 24;
const FEW_ENDS = 24;
const MOST_PAIRS = 12;

/**
 * Deletes runs that are no nodes but leave a plausible seam: whole lines, all between two blanks,
 * or a run that starts like what follows it, as in `real a = 1, b = 2` → `real b = 2`.
 */
export const splice: Edit = {
  stage: "last",
  *propose(document) {
    for (const file of document.files) {
      const all = [...file.tokens.kinds.keys()].flatMap((first) => [...splicesAt(file, first)]);
      const count = FEWEST_SPLICES + file.tokens.count / TOKENS_PER_SPLICE;
      for (
        const run of best(all, count, ({ atoms, seam }) => seam === "repeat" ? -atoms / 3 : -atoms)
      ) {
        yield removal(document, run.seam, run);
      }
      yield* lastInBrackets(file);
      yield* acrossBrackets(file);
      // The ends of a block that the tree has missed: `loop` `a` `pool` → `a`.
      const lines = Map.groupBy(wholeLines(file), ({ first }) => file.indentOf(first));
      yield* pairs("two lines", lines.values(), (end) => isBareLine(document, end));
    }
  },
};

/** Deletes two words, or two equal symbols, that lie apart: `a begin b end c` → `a b c`. */
export const tokenPairs: Edit = {
  stage: "max",
  *propose({ files }) {
    const sites = tokensOfKind(files, Kind.word, Kind.symbol);
    const runs = sites.map(({ file, token }) => ({ file, first: token, last: token + 1 }));
    const sortOf = ({ file: { path, tokens }, first }: TokenRun): string =>
      tokens.kinds[first] === Kind.word ? path : `${path} ${tokens.text(first)}`;
    yield* pairs("two tokens", Map.groupBy(runs, sortOf).values(), () => true);
  },
};

function* splicesAt(
  file: ParsedFile,
  first: number,
): Generator<TokenRun & { seam: string; atoms: number }> {
  const { tokens, language } = file;
  const endsLevel = (token: number): boolean =>
    token >= tokens.count || tokens.kinds[token] === Kind.close ||
    language.closers.has(tokens.text(token));
  for (let last = first, atoms = 1; atoms <= MOST_ATOMS && !endsLevel(last); atoms++) {
    last = file.skip(last);
    if (last - first > tokens.count / 2 + 2) return;
    const around = file.nodeAt(first).closest((node) => node.last >= last);
    // Other edits delete a token or two, and whole nodes.
    const isKnown = last - first < 3 || (around?.first === first && around.last === last);
    const seam = !isKnown && seamOf({ file, first, last });
    if (seam) yield { file, first, last, seam, atoms };
  }
}

/** Keeps the last token in a short pair of brackets, without what leads them: `$(first a)` → `a`. */
function* lastInBrackets(file: ParsedFile): Generator<Proposal> {
  const { tokens } = file;
  for (let open = 1; open < tokens.count; open++) {
    const close = tokens.partner(open);
    const isLed = !tokens.isSpaced(open);
    if (!isLed || close < open + 2 || close > open + MOST_BRACKETED + 1) continue;
    const [outer, inner] = [
      tokenSpan(file, open - 1, close + 1),
      tokenSpan(file, close - 1, close),
    ];
    const isWhole = tokens.partner(open - 1) < 0 && tokens.partner(close - 1) < 0;
    if (isWhole) yield together("last in brackets", [outer], keepOnly(outer, inner));
  }
}

/**
 * Deletes a pair of brackets, or all from one bracket up to a later closing one but for the brackets
 * that must stay: `${a}` → `$a`, `f(a: T) -> T { a }` → `f() {}`.
 */
function* acrossBrackets(file: ParsedFile): Generator<Proposal> {
  const { tokens } = file;
  const brackets = [...tokens.partners.keys()].filter((at) => tokens.partner(at) >= 0)
    .slice(-MOST_BRACKETS);
  for (const [index, first] of brackets.entries()) {
    const partner = tokens.partner(first);
    if (partner === first + 2) {
      const ends = [first, partner].map((at) => tokenSpan(file, at, at + 1));
      yield together({ kind: "brackets", variant: tokens.text(first) }, ends, ends.map(erase));
    }
    const statement = file.statementAt(first);
    for (const last of brackets.slice(index + 1)) {
      const open = tokens.partner(last);
      if (last >= statement.last) break;
      if (open > last || open <= Math.max(first, partner)) continue;
      const isKept = (at: number): boolean =>
        tokens.partner(at) >= 0 && (tokens.partner(at) <= first || tokens.partner(at) >= last);
      const stops = [
        first,
        ...brackets.filter((at) => at > first && at < last && isKept(at)),
        last,
      ];
      const cuts = stops.slice(1).flatMap((stop, at) => {
        const from = (stops[at] ?? first) + 1;
        return from < stop ? cutTokens(file, from, stop) : [];
      });
      if (cuts.length < 2) continue;
      const variant = tokens.text(first) + tokens.text(last);
      yield together({ kind: "across brackets", variant }, cuts, cuts);
    }
  }
}

function seamOf({ file, file: { tokens }, first, last }: TokenRun): string | undefined {
  const endsOutside = last === tokens.count || file.indentOf(last) <= file.indentOf(first);
  const breaks = tokens.startsLine.slice(first + 1, last + 1).filter(Boolean).length;
  const isTwoLines = breaks === 2 && tokens.startsLine[last];
  if (tokens.startsLine[first] && (endsOutside || isTwoLines)) return "lines";
  const spaced = [...file.atoms(first, last), last].filter((at) => tokens.isSpaced(at));
  if (spaced[0] === first && spaced[1] === last) return "between blanks";
  if (spaced[0] === first && spaced[2] === last && !breaks) return "two words";
  if (file.skip(first + 1) === last && tokens.kinds[first] === Kind.word) {
    return "word and brackets";
  }
  // The same text goes if the run is moved back by a token.
  if (tokens.text(first - 1) === tokens.text(last - 1)) return undefined;
  if (tokens.text(first) === tokens.text(last)) return "repeat";
  const startsOperand = (at: number): boolean =>
    tokens.isName(at) || tokens.kinds[at] === Kind.number || tokens.kinds[at] === Kind.string;
  return startsOperand(first) && startsOperand(last) && !breaks ? "operands" : undefined;
}

function pairs(
  kind: string,
  sorts: Iterable<readonly TokenRun[]>,
  isEnd: (run: TokenRun) => boolean,
): Proposal[] {
  const all = [...sorts].flatMap((runs) =>
    runs.flatMap((end, index) =>
      (isEnd(end) ? neighbours(runs, index, FEW_ENDS) : []).filter(({ last }) => last < end.first)
        .map((start) => [start, end])
    )
  );
  return all.slice(-MOST_PAIRS).map((pair) =>
    together(
      kind,
      pair.map(spanOf),
      pair.map(({ file, first, last }) => cutTokens(file, first, last)),
    )
  );
}

/** The lines that hold no half of a bracket pair or of a known block. */
function wholeLines(file: ParsedFile): TokenRun[] {
  const { startsLine, count } = file.tokens;
  const starts = [...startsLine.keys()].filter((token) => startsLine[token]);
  return starts.map((first, index) => ({ file, first, last: starts[index + 1] ?? count }))
    .filter(({ first, last }) =>
      file.nodeAt(first).closest((node) => node.last >= last)?.first === first
    );
}

/** What ends a block is a short line that starts with a word which nothing defines. */
function isBareLine({ names }: Document, line: TokenRun): boolean {
  const [word] = occurrencesIn(names, line);
  return line.last - line.first <= 3 && word?.token === line.first && !isDefined(word.name) &&
    !line.file.tokens.opens(line.first + 1);
}
