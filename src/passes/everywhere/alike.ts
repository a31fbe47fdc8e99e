import { cutItems, cutTokens, replace } from "../../edit/changes.ts";
import { type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import type { Site } from "../../edit/places.ts";
import { together, totalWeight } from "../../edit/proposals.ts";
import { nameSpan } from "../../edit/uses.ts";
import { graphsOf } from "../../syntax/flow/read_graphs.ts";
import { isInCode, type Names } from "../../syntax/names/names.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { isMarkup, markupName } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const HEAD_TOKENS = 4;
const LONGEST_PHRASE = 40;

/**
 * Deletes the same thing everywhere at once: a modifier, a qualifier, a label, or every item that
 * starts alike, such as one key of all objects or all the methods of one `impl`.
 */
export const deleteAlike: Edit = {
  *propose(document) {
    const key = document.files.slice(0, 1).map((file) => point(file, 0));
    const words = document.names.occurrences.filter(isInCode);
    for (const [word, all] of Map.groupBy(words, ({ name }) => name.text)) {
      const isLabel = all.some(({ file, token }) =>
        file.nodeAt(token).parent?.isCloser && file.tokens.isName(token)
      );
      const own = isLabel ? all : all.filter(isOmissible);
      const change = () =>
        own.map(({ file, token }) =>
          cutTokens(file, token, token + (/^::?$/.test(file.tokens.text(token + 1)) ? 2 : 1))
        );
      const kind = isLabel ? "label" : "word";
      if (own.length > 1) {
        yield { ...single(kind, key, own.length * word.length, change), label: word };
      }
    }
    const items = document.files.filter((file) => !graphsOf(file).length).flatMap((file) =>
      file.nodes.filter((node) => node.isItem && node.last - node.first > 2)
    );
    for (const [head, own] of Map.groupBy(items, headOf)) {
      const gain = totalWeight(document, own.filter((item, at) => !own[at - 1]?.contains(item)));
      if (!head || own.length < 2 || gain <= document.floor) continue;
      yield { ...single("items", key, gain, () => cutItems(own)), label: head };
    }
  },
};

/**
 * Puts one new name for every copy of a phrase that matters only by being the same in each place:
 * `$(OUT)/a.h: b` and `b: $(OUT)/a.h` → `c: b` and `b: c`. A name that all the alternatives of a
 * pattern must bind becomes the least value in each: `A(n) | B(n)` → `A(0) | B(0)`.
 */
export const nameRepeats: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    yield* leastBinders(document.names);
    const phrases = document.nodes.filter(isRepeatable);
    const taken = new Set(document.names.occurrences.map(({ name }) => name.text.toLowerCase()));
    const free = [..."abcdefghijklmnopqrstuvwxyz"].filter((letter) => !taken.has(letter));
    for (const copies of Map.groupBy(phrases, ({ text }) => text).values()) {
      const [first, second] = copies;
      // Each gets a letter of its own, so that several of these changes can be made at once.
      const name = first && second && free.shift();
      if (!name) continue;
      const gain = totalWeight(document, copies) - copies.length;
      const change = () => copies.map((copy) => replace(copy, name));
      yield single("repeats", [first, point(second.file, second.start)], gain, change);
    }
  },
};

function isRepeatable({ shape, first, last, parent, isCloser }: Node): boolean {
  const isWhole = parent?.shape !== "statement" && parent?.shape !== "phrase" && !isCloser;
  const length = last - first;
  return isWhole && (shape === "phrase" || shape === "token") && length > 1 &&
    length <= LONGEST_PHRASE;
}

function* leastBinders(names: Names): Generator<Proposal> {
  const binders = names.definitions.filter(({ role }) => role === "binding");
  for (const inScope of Map.groupBy(binders, ({ scope }) => scope).values()) {
    for (const own of Map.groupBy(inScope, ({ name }) => name).values()) {
      const [least] = own[1]?.node.file.language.profile.values ?? [];
      const places = [...own.map(nameSpan), ...new Set(own.flatMap((each) => names.of(each).uses))];
      if (least) yield together("binders", places, places.map((place) => replace(place, least)));
    }
  }
}

/** A qualifier, a sigil, or a keyword that the tree knows to be optional. */
function isOmissible({ file, file: { tokens, language }, token }: Site): boolean {
  const { isOptional, isItem, lead, last } = file.nodeAt(token);
  return tokens.text(token + 1) === "::" || language.words.sigils.has(tokens.text(token)) ||
    language.words.typeQualifiers.has(tokens.text(token)) ||
    (isOptional && !isItem && lead === last - 1 && !tokens.isName(token));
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
