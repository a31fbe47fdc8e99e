import type { Literal, Profile } from "../profile.ts";
import { share } from "./lines.ts";
import { countOf, escaped, SIMPLE_STRING } from "./patterns.ts";
import { isReserved } from "./spellings.ts";

interface Comments extends Pick<Profile, "blockComment"> {
  readonly comments: readonly Literal[];
  /** The text without them. */
  readonly code: string;
}

const BLOCK_COMMENTS: readonly (readonly [open: string, close: string, nests: boolean])[] = [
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
const SURE_MARKS = ["//", "#", "--", "%", "*>", "dnl", "REM", "rem"];
/** These start comments in some languages and code in others, so prose must follow. */
const DOUBTFUL_MARKS = [";", "!", "\\", "'", '"', "*", "C", "c"];
/** These start a comment only at the start of a line. */
const LEADING_MARKS = ['"', "*", "C", "c"];
const PROSE = /^\W*[A-Za-z][\w'-]*[,:]?(?: +[A-Za-z(][\w'-]*[,.:;)]?){2}/;
const DIRECTIVE = /^\s*(?:include|define|undef|ifn?def|if|elif|else|endif|pragma)\b/;

export function learnComments(text: string): Comments {
  const unquoted = text.replace(SIMPLE_STRING, '""');
  const blockComment = BLOCK_COMMENTS.find(([open, close]) => {
    const opened = countOf(unquoted, `(?:^|\\s)${escaped(open)}[\\s*!|$]`);
    return opened > 0 && countOf(unquoted, escaped(close)) >= opened;
  }) ?? fencedProse(text);
  const without = (code: string, pattern: string) => code.replace(new RegExp(pattern, "g"), "");
  let code = blockComment
    ? without(text, `${escaped(blockComment[0])}[^]{0,8000}?${escaped(blockComment[1])}`)
    : text;
  const comments: Literal[] = [];
  // The likeliest kinds of comment are removed first, and the others are judged on what is left.
  const take = (comment: Literal | undefined): void => {
    if (comment) code = without(code, comments[comments.push(comment) - 1].pattern.source);
  };
  for (const mark of [...SURE_MARKS, ...DOUBTFUL_MARKS]) {
    // Few languages have two marks for line comments, so a second needs more evidence.
    take(lineComment(code, mark, SURE_MARKS.includes(mark) && !comments.length));
  }
  take(bracketedProse(code, "{", "}"));
  take(bracketedProse(code, "( ", ")"));
  return { blockComment, comments, code };
}

/** A word on a line of its own, before a sentence and again after it, as Algol's `COMMENT` is. */
function fencedProse(text: string): Profile["blockComment"] {
  const [, word, inside] = /^ *([A-Za-z]{2,})\n([^;={}]{1,2000}?)\n *\1$/m.exec(text) ?? [];
  const isPaired = word && countOf(text, word) === countOf(text, `^ *${word}$`) &&
    countOf(text, word) % 2 === 0;
  return isPaired && PROSE.test(inside) && !isReserved(word) ? [word, word] : undefined;
}

function lineComment(code: string, mark: string, isSure: boolean): Literal | undefined {
  const opening = escaped(mark) + (/\w/.test(mark) ? "" : `${escaped(mark.slice(-1))}*`);
  const indent = mark.toLowerCase() === "c" ? "" : "(?:\\d{1,6})?[ \\t]{0,80}";
  const textsAfter = (lead: string): string[] =>
    Array.from(code.matchAll(new RegExp(`${lead}${opening}[ \\t](.*)`, "gm")), (found) => found[1]);
  const closesQuote = (text: string): boolean =>
    /['"]/.test(mark) && new RegExp(`${mark}(?![a-z])`).test(text);
  const isProse = (text: string): boolean => PROSE.test(text) && !closesQuote(text);
  const isLeftOpen = (text: string): boolean => countOf(text, mark) % 2 === 0;
  const alone = textsAfter(`^${indent}`);
  const isComment = isSure
    ? share(alone, (text) => !DIRECTIVE.test(text)) > 0.5 ||
      textsAfter("(?:\\S |[;,{]) ").some(isProse)
    : share(alone, isProse) > 1 / 3 ||
      (mark === '"' && alone.length > 2 && share(alone, isLeftOpen) > 2 / 3);
  if (!isComment) return undefined;
  const lead = LEADING_MARKS.includes(mark) ? `(?<=(?:^|[\\n\\xbf])${indent})` : "(?<![^\\s\\xbf])";
  // `#if` and `\n` are code even where the same mark starts comments.
  const end = /[\w#\\]/.test(mark) ? "(?![\\w{(\\[$])" : "";
  const pattern = new RegExp(`${lead}${opening}${end}[^\\r\\n]*`, "y");
  return { starts: mark[0], pattern, kind: "comment", name: mark };
}

/** Pascal's `{ … }` and Forth's `( … )`: brackets that hold sentences, and never code. */
function bracketedProse(code: string, open: string, close: string): Literal | undefined {
  const source = `(?<![^\\s\\xbf])${escaped(open)}[^${escaped(close)}]{0,4000}${escaped(close)}`;
  const found = code.replace(SIMPLE_STRING, "").match(new RegExp(source, "g")) ?? [];
  const isRemark = (text: string): boolean =>
    (PROSE.test(text) || /^\{\$| -- /.test(text)) && !/[;}]\s*\}$/.test(text);
  const startsLine = countOf(code, `^(?:[ \\t]*|: \\S+ +)${escaped(open)}`) > 0;
  const opensBody = countOf(code, `\\S ?${escaped(open.trim())}$`) > 0;
  if (share(found, isRemark) <= 1 / 3 || !startsLine || opensBody) return undefined;
  const name = `${open.trim()} ${close}`;
  return { starts: open[0], pattern: new RegExp(source, "y"), kind: "comment", name };
}
