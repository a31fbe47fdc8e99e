// Comments, strings and words, from the bare text.

import { HERE_DOCUMENT, HYPHENATED, REGEX, TRIPLE } from "../languages/quotes.ts";
import type { Literal, Profile, Quote } from "../profile.ts";

type Marks = Pick<Profile, "blockComment" | "quotes" | "literals">;

const BLOCK_COMMENTS: readonly (readonly [string, string, boolean])[] = [
  ["/*", "*/", false],
  ["(*", "*)", true],
  ["{-", "-}", true],
  ["<!--", "-->", false],
  ["#|", "|#", true],
  ["#=", "=#", true],
  ["#[", "]#", true],
  ["<#", "#>", false],
];
/** No statement starts with one of these and a blank. */
const SURE_COMMENTS = ["//", "#", "--", "%", "*>", "dnl", "REM", "rem"];
/** These start comments in some languages and code in others, so prose must follow. */
const DOUBTFUL_COMMENTS = [";", "!", "\\", "'", '"', "*", "C", "c"];
/** After code on its line, one of these is something else. */
const ONLY_ALONE = ['"', "*", "C", "c"];
const PROSE = /^\W*[A-Za-z][\w'-]*[,:]?(?: +[A-Za-z(][\w'-]*[,.:;)]?){2}/;
const SIMPLE_STRING = /"(?:[^"\\\n]|\\.){0,200}"/g;

/** An apostrophe is also a prime, a transpose, an attribute and the mark of a type variable. */
const APOSTROPHES: Literal = {
  starts: "'",
  pattern: /(?<![\w)\]}'`])'(?:\\'(?=')|[^'\n]|''(?!\s)){0,400}'(?![\w'])/y,
  kind: "string",
  name: "'...'",
};

export function countOf(text: string, pattern: RegExp): number {
  return text.match(new RegExp(pattern.source, "gm"))?.length ?? 0;
}

function escaped(text: string): string {
  return text.replace(/[^\w<>!#%;'"-]/g, "\\$&");
}

export function learnMarks(text: string): Marks {
  const unquoted = text.replace(SIMPLE_STRING, '""');
  const blockComment = BLOCK_COMMENTS.find(([open, close]) => {
    const opened = countOf(unquoted, new RegExp(`(?:^|\\s)${escaped(open)}[\\s*!|$]`));
    return opened > 0 && countOf(unquoted, new RegExp(escaped(close))) >= opened;
  });
  let code = text;
  const comments: Literal[] = [];
  const remove = (pattern: string): string => code = code.replace(new RegExp(pattern, "g"), "");
  if (blockComment) remove(`${escaped(blockComment[0])}[^]{0,8000}?${escaped(blockComment[1])}`);
  for (const find of [...lineComments(), ...bracketedProse()]) {
    const comment = find(code);
    if (!comment) continue;
    comments.push(comment);
    remove(comment.pattern.source);
  }
  return { blockComment, quotes: quotesIn(code), literals: [...comments, ...literalsIn(code)] };
}

type Finder = (code: string) => Literal | undefined;

function lineComments(): Finder[] {
  return [...SURE_COMMENTS, ...DOUBTFUL_COMMENTS].map((mark) => (code) => {
    const opening = `${escaped(mark)}${/\w/.test(mark) ? "" : `${escaped(mark.slice(-1))}*`}`;
    const indent = mark.toLowerCase() === "c" ? "" : "(?:\\d{1,6})?[ \\t]{0,80}";
    const rests = (lead: string): string[] =>
      Array.from(
        code.matchAll(new RegExp(`${lead}${opening}[ \\t](.*)`, "gm")),
        (found) => found[1],
      );
    const alone = rests(`^${indent}`);
    const isProse = (rest: string): boolean =>
      PROSE.test(rest) && !(/['"]/.test(mark) && new RegExp(`${mark}(?![a-z])`).test(rest));
    const isComment = SURE_COMMENTS.includes(mark)
      ? alone.length > 0 || rests("\\S  ").some(isProse)
      : alone.filter(isProse).length > alone.length / 3;
    if (!isComment) return undefined;
    const lead = ONLY_ALONE.includes(mark) ? `(?<=(?:^|[\\n\\xbf])${indent})` : "(?<![^\\s\\xbf])";
    // `#if` and `\n` are code even where the same mark starts comments.
    const end = /[\w#\\]/.test(mark) ? "(?![\\w{(\\[$])" : "";
    const pattern = new RegExp(`${lead}${opening}${end}[^\\r\\n]*`, "y");
    return { starts: mark[0], pattern, kind: "comment", name: mark };
  });
}

/** Pascal's `{ … }` and Forth's `( … )`: brackets that hold sentences, and never code. */
function bracketedProse(): Finder[] {
  return [["{", "}"], ["( ", ")"]].map(([open, close]) => (code) => {
    const source = `(?<![^\\s\\xbf])${escaped(open)}[^${escaped(close)}]{0,4000}${escaped(close)}`;
    const found = code.replace(SIMPLE_STRING, "").match(new RegExp(source, "g")) ?? [];
    const isRemark = (text: string): boolean =>
      (PROSE.test(text) || /^\{\$| -- /.test(text)) && !/[;}]\s*\}$/.test(text);
    const startsLine = new RegExp(`^(?:[ \\t]*|: \\S+ +)${escaped(open)}`, "m");
    const endsLine = new RegExp(`\\S ?${escaped(open.trim())}$`, "m");
    const isComment = found.filter(isRemark).length > found.length / 3 && startsLine.test(code) &&
      !endsLine.test(code);
    return isComment
      ? {
        starts: open[0],
        pattern: new RegExp(source, "y"),
        kind: "comment",
        name: `${open.trim()} ${close}`,
      }
      : undefined;
  });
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
  return isTripled ? [TRIPLE, double] : [double];
}

function literalsIn(code: string): Literal[] {
  const bare = code.replace(SIMPLE_STRING, '""');
  const found: Literal[] = [];
  if (countOf(bare, /'\(/) * 2 < countOf(bare, /'/) && !quotesWithBackticks(bare)) {
    found.push(APOSTROPHES);
  }
  if (countOf(code, HERE_DOCUMENT.pattern)) found.push(HERE_DOCUMENT);
  if (/(?:~ ?|^\s*|\w\()\/[^/*\n]+\/[a-z]*\s*[,){&|]/m.test(bare)) found.push(REGEX);
  if (hyphenates(bare)) found.push(HYPHENATED);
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
