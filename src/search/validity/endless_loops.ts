import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LOOP = /^(?:while|until|for|loop)$/;
const WAY_OUT =
  /^(?:break|last|return|goto|throw|raise|yield|await|exit|_exit|abort|die|panic|error)$/i;
const FALSE = /^(?:false|nil|null|none)$/i;
/** A `for` with one of these goes through a collection or a range. */
const ITERATES = /^(?:in|of|range|=|:=?|<-|\.\.=?)$/;
const CHANGES = /^(?:\+\+|--|(?![=!<>~]=)\W*=)$/;
const COMPARES = /^(?:[<>]=?|[!=~]==?|-[lg][te]|-eq|-ne)$/;
const COUNTS_UP = /^\+[+=]?$/;

export interface Loop {
  readonly statement: Node;
  /** Whether its text shows no way for it to end, as in `while (1) f();` and `while i < 9: f()`. */
  readonly isEndless: boolean;
}

/** The loops of a file. A failure inside one hides from every test that it has become endless. */
export function loopsIn(file: ParsedFile): Loop[] {
  const { texts } = file.tokens;
  return texts.flatMap((word, token) => {
    if (!LOOP.test(word) || file.tokens.isName(token)) return [];
    const condition = conditionAt(file, token);
    const statement = file.statementAt(token);
    return condition ? [{ statement, isEndless: !mayEnd(statement, condition, word) }] : [];
  });
}

/** The tokens of the condition after a loop's keyword. A loop over a collection has none. */
function conditionAt(file: ParsedFile, keyword: number): [first: number, last: number] | undefined {
  const { tokens, tokens: { texts, startsLine, count } } = file;
  let [first, last] = [keyword + 1, keyword + 1];
  const isFor = texts[keyword] === "for";
  while (last < count && !/^(?:\{|:|do)$/.test(texts[last]) && !startsLine[last]) {
    if (texts[last] === ";" && !isFor) break;
    last = tokens.skip(last);
    if (texts[first] === "(" && file.language.profile.statements === "semicolon") break;
  }
  if (texts[first] === "(" && (isFor || tokens.skip(first) === last)) {
    [first, last] = [first + 1, tokens.skip(first) - 1];
  }
  if (texts[keyword] === "loop") return first === last ? [first, last] : undefined;
  if (!isFor) return [first, last];
  const atoms = tokens.atoms(first, last);
  const [start, end] = atoms.filter((token) => texts[token] === ";");
  if (end !== undefined) return [start + 1, end];
  const isBare = texts[keyword + 1] !== "(" && texts[last] === "{";
  return isBare && !atoms.some((token) => ITERATES.test(texts[token])) ? [first, last] : undefined;
}

function mayEnd(statement: Node, [first, last]: [number, number], keyword: string): boolean {
  const { tokens, tokens: { texts } } = statement.file;
  const condition = texts.slice(first, last);
  if (texts.slice(statement.first, statement.last).some((word) => WAY_OUT.test(word))) return true;
  const names = new Set(condition.filter((_, at) => tokens.isName(first + at)));
  if (last - first === 1 && names.size === 0) {
    // In a language with `nil`, such as Lua or Ruby, 0 is true.
    const isZeroFalse = !tokens.language.keywords.has("nil");
    return (FALSE.test(condition[0]) || condition[0] === "0" && isZeroFalse) !==
      (keyword === "until");
  }
  const calls = (at: number) => texts[at] === "(" && tokens.isName(at - 1);
  if (condition.some((word, at) => CHANGES.test(word) || calls(first + at))) return true;
  const compares = condition.some((word) => COMPARES.test(word));
  // What a `for` sets before its condition is set only once.
  for (let at = keyword === "for" ? last : statement.first; at < statement.last; at++) {
    if (!names.has(texts[at]) || first <= at && at < last) continue;
    // Without a bound, a counter that only goes up is always true: `while t do t = t + 1 end`.
    const grows = COUNTS_UP.test(texts[at + 1]) || COUNTS_UP.test(texts[at - 1]) ||
      texts[at + 2] === texts[at] && texts[at + 3] === "+";
    const changes = CHANGES.test(texts[at + 1]) || /^(?:\+\+|--|&|@)$/.test(texts[at - 1]) ||
      /^(?:\.|->|\[|:)$/.test(texts[at + 1]) || texts[at + 1] === "," && tokens.startsLine[at];
    if (changes && (compares || !grows)) return true;
  }
  return false;
}
