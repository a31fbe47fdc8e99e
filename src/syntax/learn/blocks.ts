import { type Line, share } from "./lines.ts";
import { findCandidates, type Mention, wordOf } from "./block_candidates.ts";
import * as usual from "./spellings.ts";

/** The templates of the keyword blocks that these lines seem to hold. */
export function learnBlocks(levels: readonly (readonly Line[])[]): string[] {
  // A header that ends in braces has its body already.
  const candidates = findCandidates(levels).filter(({ opener, closer }) =>
    (opener.line === closer.line && /^end/i.test(wordOf(closer))) || opener.line.hasBody ||
    opener.line.texts.at(-1) !== "{"
  );
  const labelled = new Set(
    candidates.filter(({ opener, closer }) => hasLabel(closer, opener)).map(({ closer }) =>
      wordOf(closer)
    ),
  );
  const templates = new Map<string, string[]>();
  for (const [word, own] of Map.groupBy(candidates, ({ opener }) => wordOf(opener))) {
    const openers = own.map(({ opener }) => opener);
    const middles = Map.groupBy(own.flatMap(({ middles }) => middles), wordOf);
    const closers = [...new Set(own.map(({ closer }) => wordOf(closer)))];
    // `done` and `next` are also ordinary words.
    const mustLead = closers.every((closer) => !/^end/i.test(closer)) &&
      own.every(({ closer }) => closer.index === 0);
    const rest = [
      header(openers),
      ...Array.from(middles, ([middle, mentions]) => ` ${middle}${header(mentions)}`),
      ` ${mustLead ? "^" : ""}${closers.join("|")}${
        closers.some((closer) => labelled.has(closer)) ? " _" : ""
      }`,
    ].join(" ...");
    const mayBeModifier = /^(if|unless|while|until|for)$/i.test(word) &&
      openers.every(({ index }) => index === 0) && !header(openers).match(/ [a-z]+$/i);
    const key = `${mayBeModifier ? "^" : " "}${rest}`;
    templates.set(key, [...templates.get(key) ?? [], word]);
  }
  return Array.from(
    templates,
    ([key, words]) => `${key[0].trim()}${words.join("|")}${key.slice(1)}`,
  );
}

/** What follows a keyword before its body, as in a template. */
function header(mentions: readonly Mention[]): string {
  const word = wordOf(mentions[0]);
  const rests = mentions.map(({ line, index }) => line.texts.slice(index + 1));
  const isBare = /^(begin|repeat|struct|sig|in|is|then|var|const)$/i.test(word) ||
    rests.every((rest) => !rest.length) ||
    (/^(else|do|try)$/i.test(word) &&
      mentions.some(({ index, line }) =>
        index > 0 && line.texts.some((text) => usual.CLOSER.test(text))
      ));
  if (isBare) return "";
  const leads = rests.map((rest) =>
    rest.slice(-1).find((text) => usual.LEAD.test(text) || /^(in|with)$/.test(text)) ??
      rest.find((text) => usual.LEAD.test(text))
  );
  const lead = leads.find(Boolean);
  if (!lead) return /^f(unction|un|n)$/.test(word) && mentions.some(isOneLiner) ? " _()" : " _";
  return ` _ ${lead}${share(leads, (each) => each === lead) === 1 ? "" : "?"}`;
}

function isOneLiner({ line, index }: Mention): boolean {
  return line.texts.slice(index).includes("end");
}

function hasLabel(closer: Mention, opener: Mention): boolean {
  const next = closer.line.texts[closer.index + 1];
  if (next === undefined || /^[;,.]$/.test(next)) return false;
  return !/^end/i.test(wordOf(closer)) || /^[(:]$/.test(next) ||
    (/^\w/.test(next) &&
      opener.line.texts.some((text) => text.toLowerCase() === next.toLowerCase()) &&
      !usual.MIDDLE.test(next));
}
