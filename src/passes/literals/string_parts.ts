import { erase } from "../../edit/changes.ts";
import { best } from "../../edit/limits.ts";
import type { Proposal } from "../../edit/pass.ts";
import { pieces } from "../../edit/pieces.ts";
import { type Place, sizeOf, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";

/** A tag of markup or of a template, a word or an escape with its blanks, or any other character. */
const ATOM =
  /<\/?\w[^<>]{0,200}>|\{\{[#/][^{}]{0,200}\}\}|\{%[^%]{0,200}%\}|(?:\\(?:u\w{4}|x\w\w|[^][\x80-\xbf]*)|[\w\x80-\xff]+|[^])[ \t]*/g;
const TAG = /^(?:<|\{\{#?|\{%-? ?)(\/|end)?(\w+)/;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const ENDS_PART = /^(?:\\n|[\n;,])/;
/** A shorter text is cut well enough by words. */
const SMALLEST_BYTES = 24;
const MOST_BYTES = 256 * 1024;
const MOST_LISTS = 12;

/** Text between two brackets or tags, or the whole. */
interface Nest {
  /** The bracket or the name of the tag that closes it. */
  readonly closer: string;
  readonly opening: Place;
  /** Where each of its statements, lines or items starts, and last where they end. */
  readonly cuts: [number, ...number[]];
  closing?: Place;
}

/**
 * Cuts a string that holds code or markup by the brackets, tags and lines of that, so that what is
 * left may still parse: `"a{b:0;c:1}d{e:2}"` → `"a{c:1}"`.
 */
export function* stringParts(text: Place): Generator<Proposal> {
  if (sizeOf(text) < SMALLEST_BYTES || sizeOf(text) > MOST_BYTES) return;
  const nests = best(nestsIn(text), MOST_LISTS, (nest) => lastCut(nest) - nest.cuts[0]);
  for (const { opening, closing, cuts } of nests) {
    if (cuts.length > (closing ? 1 : 2)) {
      yield { ...pieces("parts", text.file, opening.start, cuts), keepsOne: !closing };
    }
    if (closing && sizeOf(opening) > 2) {
      yield together("tags", [opening], [erase(opening), erase(closing)]);
    }
  }
}

function lastCut({ cuts }: Nest): number {
  return cuts.at(-1) ?? cuts[0];
}

function nestsIn(text: Place): Nest[] {
  const whole: Nest = {
    closer: "",
    opening: { ...text, start: text.start - 1 },
    cuts: [text.start],
  };
  const [open, closed] = [[whole], [] as Nest[]];
  const cut = (nest: Nest, at: number) => at > lastCut(nest) && nest.cuts.push(at);
  const innermost = (): Nest => open.at(-1) ?? whole;
  /** What was never closed, such as `<br>`, is no nest, and its cuts are those of the one around it. */
  const keepOpen = (depth: number) => {
    for (const { cuts } of open.splice(depth)) {
      for (const at of cuts.slice(1)) cut(innermost(), at);
    }
  };
  for (const { 0: atom, index } of textOf(text).matchAll(ATOM)) {
    const place = { ...text, start: text.start + index, end: text.start + index + atom.length };
    const [, isEnd, tag] = TAG.exec(atom) ?? [];
    const closes = tag ? isEnd && tag : /^[)\]}]/.exec(atom)?.[0];
    const depth = closes ? open.findLastIndex((nest) => nest.closer === closes) : -1;
    const closer = tag ?? CLOSERS[atom.charAt(0)];
    if (depth > 0) {
      keepOpen(depth + 1);
      const nest = innermost();
      open.pop();
      cut(nest, place.start);
      closed.push({ ...nest, closing: place });
      if (tag || atom[0] === "}") cut(innermost(), place.end);
    } else if (closer) {
      if (tag) cut(innermost(), place.start);
      open.push({ closer, opening: place, cuts: [place.end] });
    } else if (ENDS_PART.test(atom)) {
      const nest = innermost();
      // A separator after a block belongs to that block.
      if (nest.cuts.length > 1 && nest.cuts.at(-1) === place.start) nest.cuts.pop();
      cut(nest, place.end);
    }
  }
  keepOpen(1);
  cut(whole, text.end);
  return [whole, ...closed];
}
