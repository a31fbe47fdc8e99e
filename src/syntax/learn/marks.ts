// Strings and words, from the bare text.

import { HERE_DOCUMENT, HYPHENATED, REGEX, TRIPLE } from "../languages/quotes.ts";
import type { Literal, Profile, Quote } from "../profile.ts";
import { learnComments } from "./comments.ts";
import { share } from "./lines.ts";
import { operatorsIn } from "./operators.ts";
import { countOf, escaped, SIMPLE_STRING } from "./patterns.ts";
import { isScope, scopeLiteral, sigilsIn } from "./sigils.ts";

const ANY_STRING = /"""[^]{0,8000}?"""|(["'`])(?:(?!\1)[^\\\n]|\\.){0,200}\1/g;

/** An apostrophe is also a prime, a transpose, an attribute and the mark of a type variable. */
const APOSTROPHES: Literal = {
  starts: "'",
  pattern: /(?<![\w)\]}'`])'(?:\\'(?=')|[^'\n]|''(?!\s)){0,400}'(?![\w'])/y,
  kind: "string",
  name: "'...'",
};

export function learnMarks(text: string): Partial<Profile> {
  const { blockComment, comments, code } = learnComments(text);
  const bare = code.replace(ANY_STRING, '""');
  const sigils = sigilsIn(bare);
  return {
    blockComment,
    quotes: quotesIn(code),
    literals: [...comments, ...literalsIn(code), ...sigils.filter(isScope).map(scopeLiteral)],
    // A tag that stands for an expression, and one that closes.
    elements: /(?:[(=]|=>|return)\s*<[A-Za-z]/.test(bare) && /\/>|<\/[A-Za-z]/.test(bare) ||
      undefined,
    operators: operatorsIn(bare).join(" "),
    words: { sigils: sigils.join(" ") },
  };
}

function quotesIn(code: string): Quote[] {
  const triples = countOf(code, /"""(?!")/);
  const isTripled = triples > 0 && triples % 2 === 0 && /"""\s*$/m.test(code);
  const lines = code.replace(/'\\?"'|"""/g, "").split("\n").filter((line) => line.includes('"'));
  const oddLines = (pattern: RegExp): number =>
    lines.filter((line) => line.replace(pattern, "").includes('"')).length;
  const [withEscapes, without] = [oddLines(SIMPLE_STRING), oddLines(/"[^"]*"/g)];
  if (Math.min(withEscapes, without) > lines.length / 2) return isTripled ? [TRIPLE] : [];
  const strings = code.match(SIMPLE_STRING)?.join("\n") ?? "";
  const interpolation = ["#{", "$(", "\\(", "\\{", "$"].find((opening) =>
    new RegExp(`${escaped(opening)}\\{?[A-Za-z_]`).test(strings)
  );
  const double = { open: '"', raw: without < withEscapes, interpolation };
  const ticks = code.split("\n").map((line) => countOf(line, "`")).filter(Boolean);
  const hasBackticks = share(ticks, (count) => count % 2 === 0) > 0.8 && !quotesWithBackticks(code);
  return [...isTripled ? [TRIPLE] : [], double, ...hasBackticks ? [{ open: "`" }] : []];
}

function literalsIn(code: string): Literal[] {
  const bare = code.replace(SIMPLE_STRING, '""');
  const found: Literal[] = [];
  if (countOf(bare, /'\(/) * 2 < countOf(bare, /'/) && !quotesWithBackticks(bare)) {
    found.push(APOSTROPHES);
  }
  if (countOf(code, HERE_DOCUMENT.pattern)) found.push(HERE_DOCUMENT);
  if (/(?:~ ?|^\s*|\w\()\/[^/*\n]+\/[a-z]*\s*[,){&|]/m.test(bare)) found.push(REGEX);
  if (hyphenates(code.replace(ANY_STRING, ""))) found.push(HYPHENATED);
  // Directives such as `.endm` and `` `endif `` are words with a mark.
  const mark = /^[ \t]*([#.%@`!])end[a-z]*\b/im.exec(bare)?.[1];
  if (mark) {
    const pattern = new RegExp(
      `(?<=(?:^|[\\n\\xbf])[ \\t]{0,80})${escaped(mark)}[A-Za-z]\\w*`,
      "y",
    );
    found.push({ starts: mark, pattern, kind: "word" });
  }
  return found;
}

/** As m4 does: `` `text' ``. */
export function quotesWithBackticks(code: string): boolean {
  const [opened, closed] = [countOf(code, /`/), countOf(code, /'/)];
  return opened > 2 && Math.abs(opened - closed) <= opened / 10 && /\(`\w+'/.test(code);
}

/** In `a-b` the hyphen is a minus if its two sides are also seen apart. */
function hyphenates(code: string): boolean {
  const words = new Set(code.match(/\w+(?:-[A-Za-z]\w*)*/g));
  const compounds = [...words].filter((word) => /[A-Za-z]{2}-[A-Za-z]{2}/.test(word));
  const whole = compounds.filter((word) => !word.split("-").every((part) => words.has(part)));
  return whole.length >= 2 && whole.length > compounds.length / 2;
}
