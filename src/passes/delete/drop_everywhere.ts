import { cutItems, cutTokens } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import {
  type Change,
  type Pass,
  type Place,
  point,
  type Proposal,
  single,
} from "../../edit/pass.ts";
import { totalWeight } from "../../edit/proposals.ts";
import type { Occurrence } from "../../syntax/names/names.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { isMarkup, markupName } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const HEAD_TOKENS = 4;

/**
 * Deletes the same thing everywhere at once: a modifier, a qualifier, or every item that starts
 * alike, such as one key of all objects or all the methods of one `impl`.
 */
export const dropEverywhere: Pass = {
  name: "drop-everywhere",
  description: "delete a modifier, a qualifier or one sort of item everywhere",
  *propose(document) {
    const key = document.files.slice(0, 1).map((file) => point(file, 0));
    yield* sameWords(document, key);
    yield* likeItems(document, key);
  },
};

function* sameWords({ names }: Document, key: Place[]): Generator<Proposal> {
  const words = names.occurrences.filter((use) => isQualifier(use) || isModifier(use));
  for (const [word, own] of Map.groupBy(words, ({ name }) => name.text)) {
    if (own.length < 2) continue;
    yield single(`word ${word}`, 0.3, key, own.length * word.length, () => own.map(cutWord));
  }
}

function isQualifier({ file, token }: Occurrence): boolean {
  return file.tokens.text(token + 1) === "::";
}

/** A keyword that leads nothing. A type word is one only if another can stand without it. */
function isModifier({ file, token }: Occurrence): boolean {
  const { tokens, language: { keywords, definers, clauses, types, words } } = file;
  const word = tokens.text(token);
  if (words.sigils.has(word)) return true;
  return keywords.has(word) && file.nodeAt(token).parent?.shape === "phrase" &&
    !definers.has(word) && !clauses.has(word) && !tokens.opens(token + 1) &&
    (!types.has(word) || types.has(tokens.text(token + 1)) || words.typeQualifiers.has(word));
}

function cutWord(use: Occurrence): Change {
  return cutTokens(use.file, use.token, use.token + (isQualifier(use) ? 2 : 1));
}

function* likeItems(document: Document, key: Place[]): Generator<Proposal> {
  const items = document.files.flatMap((file) =>
    file.nodes.filter((node) => node.isItem && node.last - node.first > 2)
  );
  for (const [head, own] of Map.groupBy(items, headOf)) {
    if (!head || own.length < 2) continue;
    const gain = totalWeight(document, own.filter((item, at) => !own[at - 1]?.contains(item)));
    if (gain <= document.floor) continue;
    yield { ...single("items", 0.2, key, gain, () => cutItems(own)), label: head };
  }
}

/** What an item is: its key, its tag or attribute name, or the words that start a statement. */
function headOf(item: Node): string {
  const { file: { tokens }, first } = item;
  if (isMarkup(item)) return markupName(item);
  if (tokens.text(first + 1) === ":" && tokens.kinds[first] === Kind.string) {
    return item.children[0]?.shape === "commas" ? "" : item.head;
  }
  if (item.shape !== "statement" || item.statement || tokens.isName(first)) return "";
  const limit = Math.min(item.last, first + HEAD_TOKENS);
  let last = first;
  while (last < limit && tokens.kinds[last] === Kind.word) last++;
  return last - first >= HEAD_TOKENS - 1 ? tokens.texts.slice(first, last).join(" ") : "";
}
