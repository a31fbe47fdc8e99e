// Candidates for keyword blocks, found by looking back from each word that may close one.

import { type Line, share } from "./lines.ts";
import * as usual from "./spellings.ts";

/** A word, and what follows it on its line. */
export interface Mention {
  readonly line: Line;
  readonly index: number;
}

export interface Candidate {
  readonly opener: Mention;
  readonly middles: readonly Mention[];
  readonly closer: Mention;
}

/** How far back an opener is looked for, in lines at one indentation or in words. */
const REACH = 2000;

export function wordOf({ line, index }: Mention): string {
  return line.texts[index];
}

export function findCandidates(levels: readonly (readonly Line[])[]): Candidate[] {
  const byLeader = Map.groupBy(levels.flat(), ({ texts }) => texts[0]);
  const followsBody = ({ sibling }: Line): boolean => !!sibling?.hasBody;
  const leaders = (test: (word: string, lines: Line[]) => boolean): Set<string> =>
    new Set(
      [...byLeader].filter(([word, lines]) => isWord(word) && test(word, lines)).map(([word]) =>
        word
      ),
    );
  const closers = leaders((word, lines) =>
    usual.CLOSER.test(word)
      ? share(lines, ({ texts }) => /^([:+]?=|[{:,])$/.test(texts[1] ?? "")) < 0.5
      : lines.length > 1 && lines.every((line) =>
        followsBody(line) && !line.hasBody && line.texts.slice(1).every((text) =>
          text === ";"
        )
      ) && !/^(return|break|continue|pass|exit|ret)$/i.test(word)
  );
  for (const { texts } of levels.flat()) if (texts.includes("end")) closers.add("end");
  const middles = leaders((word, lines) =>
    usual.MIDDLE.test(word) || (!usual.OPENER.test(word) && !closers.has(word) &&
      lines.every((line) =>
        followsBody(line) && line.hasBody && !closers.has(line.sibling!.texts[0])
      ))
  );
  const indented = levels.map((lines) =>
    lines.flatMap((line) =>
      closers.has(line.texts[0]) && byIndentation(line, closers, middles) || []
    )
  );
  const known = new Set(indented.flat().map(({ opener }) => wordOf(opener)));
  return levels.flatMap((lines, at) => [
    ...indented[at],
    ...bySpelling(lines, indented[at], closers, known),
  ]);
}

function isWord(text: string): boolean {
  return /^[#.%@`!]?[A-Za-z]/.test(text);
}

/** Whether a closer spells this opener: `end if`, `endef` and `define`, `esac` and `case`. */
function spells({ line, index }: Mention, word: string): boolean {
  const [closer, opener] = [line.texts[index], word].map((text) =>
    text.toLowerCase().replace(/^\W/, "")
  );
  if (!isWord(word) || opener === closer) return false;
  if (closer in usual.IRREGULAR_CLOSERS) return usual.IRREGULAR_CLOSERS[closer].test(opener);
  if (!/^end|end$/.test(closer)) return [...closer].reverse().join("") === opener;
  const stem = closer.replace(/^end[-_]?|_?end$/, "");
  if (!stem) return line.texts[index + 1]?.toLowerCase() === opener;
  return !opener.startsWith("end") &&
    (opener.startsWith(stem) || opener.startsWith(`d${stem}`) ||
      (stem === "case" && /^case/.test(opener)));
}

function byIndentation(
  line: Line,
  closers: ReadonlySet<string>,
  sureMiddles: ReadonlySet<string>,
): Candidate | undefined {
  const closer = { line, index: 0 };
  const middles: Mention[] = [];
  let head = line.sibling;
  while (head && middles.length < REACH && (sureMiddles.has(head.texts[0]) || isBranch(head))) {
    // In `else begin` the line is a middle of something else.
    if (head.texts.length > 1 && usual.LATE_OPENER.test(head.texts[head.texts.length - 1])) {
      if (!/^(do|loop)$/i.test(head.texts[head.texts.length - 1])) break;
    }
    middles.unshift({ line: head, index: 0 });
    head = head.sibling;
  }
  if (!head || !(head.hasBody || middles.length)) return undefined;
  const index = openerIn(head, closer, closers);
  return index < 0 ? undefined : { opener: { line: head, index }, middles, closer };
}

function isBranch(line: Line): boolean {
  return usual.SOMETIMES_MIDDLES.some(([middles, openers]) => {
    if (!middles.test(line.texts[0])) return false;
    let head = line.sibling;
    for (let steps = 0; head && steps < 50; steps++, head = head.sibling) {
      if (usual.CLOSER.test(head.texts[0])) return false;
      if (head.texts.slice(0, 3).some((text) => openers.test(text))) {
        if (head.texts[0] !== line.texts[0]) return true;
      }
      if (!middles.test(head.texts[0]) && !usual.MIDDLE.test(head.texts[0])) return false;
    }
    return false;
  });
}

function openerIn({ texts }: Line, closer: Mention, closers: ReadonlySet<string>): number {
  const closing = wordOf(closer).toLowerCase().replace(/^\W/, "");
  const last = texts.findLastIndex((text) => usual.LATE_OPENER.test(text));
  const isLoop = usual.LOOP.test(texts[0]) && /^do$/i.test(texts[last] ?? "");
  const spelt = texts.findIndex((text) => spells(closer, text));
  // The label of `end p` is a name, which a keyword comes before.
  const isKeyword = spelt === 0 || closing !== "end" || spelt === texts.length - 1 &&
      usual.LATE_OPENER.test(texts[spelt]) ||
    usual.OPENER.test(texts[spelt] ?? "") ||
    texts[spelt - 1] === ":" || /^generate$/i.test(texts[spelt] ?? "");
  if (spelt >= 0 && isKeyword) return isLoop && spelt === last ? 0 : spelt;
  if (closing in usual.IRREGULAR_CLOSERS || /^end[-_]?[a-z]/.test(closing)) return -1;
  if (last >= 0 && !isLoop && (last > 0 || texts.length === 1)) return last;
  if (closers.has(texts[0])) return -1;
  const known = texts.findIndex((text) => usual.OPENER.test(text));
  const isAssigned = /=$/.test(texts[1] ?? "");
  return known >= 0 ? known : isWord(texts[0]) && !isAssigned ? 0 : -1;
}

/** Blocks on one line, or without indentation: each closer takes the nearest word that fits it. */
function bySpelling(
  lines: readonly Line[],
  indented: readonly Candidate[],
  closers: ReadonlySet<string>,
  known: ReadonlySet<string>,
): Candidate[] {
  const tokenOf = ({ line, index }: Mention): number => line.atoms[index];
  const taken = new Map(indented.map(({ opener, closer }) => [tokenOf(closer), tokenOf(opener)]));
  const found: Candidate[] = [];
  const open: Mention[] = [];
  const unwind = (token: number): Mention[] =>
    open.splice(open.findLastIndex((word) => tokenOf(word) < token) + 1);
  for (const line of lines) {
    for (let index = 0; index < line.texts.length; index++) {
      const closer = { line, index };
      const text = line.texts[index];
      const start = taken.get(tokenOf(closer));
      if (start === undefined && !closers.has(text)) {
        if (isWord(text)) open.push(closer);
        continue;
      }
      const opener = start === undefined
        ? nearestOpener(open.slice(-REACH), closer, known)
        : undefined;
      if (start !== undefined) unwind(start);
      else if (opener) {
        const inside = unwind(tokenOf(opener));
        const middles = inside.filter((word) =>
          usual.MIDDLE.test(wordOf(word)) && !usual.LEAD.test(wordOf(word)) &&
          (word.index === 0
            ? word.line.indent === opener.line.indent
            : word.line === opener.line) &&
          (usual.BRANCHING.test(wordOf(opener)) || /^contains$/i.test(wordOf(word)))
        );
        found.push({ opener, middles, closer });
      } else if (isWord(text) && !/^end/i.test(text)) open.push(closer);
      if (/^end$/i.test(text) && usual.OPENER.test(line.texts[index + 1] ?? "")) index++;
    }
  }
  return found;
}

function nearestOpener(
  words: readonly Mention[],
  closer: Mention,
  known: ReadonlySet<string>,
): Mention | undefined {
  const near = words.filter(({ line }) =>
    line === closer.line || (closer.index === 0 && line.indent === closer.line.indent)
  );
  const spelt = near.findLast((word) =>
    spells(closer, wordOf(word)) && (word.index === 0 || usual.OPENER.test(wordOf(word)))
  );
  if (spelt || !/^end$/i.test(wordOf(closer))) return spelt;
  const openers = (closer.index ? words : near).filter((word) => usual.OPENER.test(wordOf(word)));
  const nearest = openers.at(-1);
  const surer = openers.findLast((word) =>
    word.line === nearest?.line && (known.has(wordOf(word)) || /^begin$/i.test(wordOf(word)))
  );
  return surer ?? nearest;
}
