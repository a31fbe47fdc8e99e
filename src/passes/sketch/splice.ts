import type { Pass } from "../../edit/pass.ts";
import type { TokenRun } from "../../edit/places.ts";
import { removal } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { likeliest } from "./likeliest.ts";

const CHANCES = { lines: 0.1, word: 0.1, echo: 0.08, operands: 0.04 };
const MOST_ATOMS = 12;
const FEWEST_SPLICES = 12;
const TOKENS_PER_SPLICE = 5;

interface Splice extends TokenRun {
  readonly seam: keyof typeof CHANCES;
  readonly chance: number;
}

/**
 * Deletes tokens whatever the tree makes of them: whole lines, all between two blanks, or a run
 * that starts like what follows it, as in `const a = 1, b = 2` → `const b = 2`.
 */
export const splice: Pass = {
  name: "splice",
  description: "delete a few lines or tokens, whatever the tree makes of them",
  stage: "last",
  *propose(document) {
    for (const file of document.files.filter(({ language }) => language.profile.isSketch)) {
      const all = [...file.tokens.kinds.keys()].flatMap((first) => [...splicesAt(file, first)]);
      const count = FEWEST_SPLICES + file.tokens.count / TOKENS_PER_SPLICE;
      for (const run of likeliest(all, ({ chance }) => chance, count)) {
        yield removal(document, run.seam, run.chance, run);
      }
    }
  },
};

function* splicesAt(file: ParsedFile, first: number): Generator<Splice> {
  const { tokens, language } = file;
  const endsLevel = (token: number): boolean =>
    token >= tokens.count || tokens.kinds[token] === Kind.close ||
    language.closers.has(tokens.text(token));
  for (let last = first, atoms = 1; atoms <= MOST_ATOMS && !endsLevel(last); atoms++) {
    last = file.skip(last);
    if (last - first > tokens.count / 2 + 2) return;
    // Other passes delete a token or two, and what the tree knows as a whole.
    const isKnown = last - first < 3 || isItem(file, first, last);
    const seam = isKnown ? undefined : seamOf(file, first, last);
    if (seam) yield { file, first, last, seam, chance: CHANCES[seam] / (1 + atoms / 4) };
  }
}

function isItem(file: ParsedFile, first: number, last: number): boolean {
  const item = file.nodeAt(first).closest((node) => node.isItem && node.last >= last);
  return item?.first === first && item.last === last;
}

function seamOf(file: ParsedFile, first: number, last: number): Splice["seam"] | undefined {
  const { tokens } = file;
  if (tokens.startsLine[first]) {
    const isOutside = last === tokens.count || file.indentOf(last) <= file.indentOf(first);
    if (isOutside) return "lines";
  }
  const isWord = tokens.isSpaced(first) && tokens.isSpaced(last) &&
    !file.atoms(first, last).slice(1).some((at) => tokens.isSpaced(at));
  if (isWord) return "word";
  // The same text goes if the run is moved back by a token.
  if (tokens.text(first - 1) === tokens.text(last - 1)) return undefined;
  if (tokens.text(first) === tokens.text(last)) return "echo";
  const isOperand = (token: number): boolean =>
    tokens.isName(token) || tokens.kinds[token] === Kind.number ||
    tokens.kinds[token] === Kind.string || tokens.opens(token);
  const isOnOneLine = !tokens.startsLine.slice(first + 1, last + 1).includes(true);
  return isOperand(first) && isOperand(last) && isOnOneLine ? "operands" : undefined;
}
