import type { Node } from "../../syntax/tree/node.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { cutItems, cutTokens } from "../../edit/changes.ts";
import { type Pass, point, single } from "../../edit/pass.ts";

const HEAD_TOKENS = 4;

/**
 * Deletes the same thing everywhere at once: a modifier, a qualifier, or every item that starts
 * alike, such as one key of all objects or all the methods of one `impl`.
 */
export const dropEverywhere: Pass = {
  name: "drop-everywhere",
  description: "delete a modifier, a qualifier or one sort of item everywhere",
  *propose(document) {
    const { names, files, floor } = document;
    const words = names.occurrences.filter(({ file, token }) => {
      const { language, tokens } = file;
      const word = tokens.texts[token];
      if (tokens.texts[token + 1] === "::") return true;
      return language.keywords.has(word) && file.nodeAt(token).parent?.shape === "phrase" &&
        !language.definers.has(word) && !language.clauses.has(word) && !tokens.opens(token + 1) &&
        (!language.types.has(word) || language.types.has(tokens.texts[token + 1]) ||
          /^(const|volatile)$/.test(word));
    });
    for (const [word, own] of Map.groupBy(words, ({ name }) => name.text)) {
      if (own.length < 2) continue;
      yield single(
        `word ${word}`,
        0.3,
        [point(files[0], 0)],
        own.length * word.length,
        () =>
          own.map(({ file, token }) =>
            cutTokens(file, token, token + (file.tokens.texts[token + 1] === "::" ? 2 : 1))
          ),
      );
    }
    const items = files.flatMap((file) =>
      file.nodes.filter((node) => node.isItem && node.last - node.first > 2)
    );
    for (const [head, own] of Map.groupBy(items, headOf)) {
      const gain = own.reduce(
        (sum, item, index) => own[index - 1]?.contains(item) ? sum : sum + document.weight(item),
        0,
      );
      if (!head || own.length < 2 || gain <= floor) continue;
      yield {
        ...single("items", 0.2, [point(files[0], 0)], gain, () => cutItems(own)),
        label: head,
      };
    }
  },
};

/** What an item is: its key, its tag or attribute name, or the words that start a statement. */
function headOf(item: Node): string {
  const { tokens, language } = item.file;
  const { texts, kinds } = tokens;
  const { first } = item;
  if (language.profile.statements === "markup") {
    return texts[first] === "<"
      ? `<${texts[first + 1]}`
      : texts[first + 1] === "="
      ? texts[first]
      : "";
  }
  if (texts[first + 1] === ":" && kinds[first] === Kind.string) {
    return item.children[0]?.shape === "commas" ? "" : texts[first];
  }
  if (item.shape !== "statement" || item.statement) return "";
  let last = first;
  while (last < Math.min(item.last, first + HEAD_TOKENS) && kinds[last] === Kind.word) last++;
  return last - first >= HEAD_TOKENS - 1 && !tokens.isName(first)
    ? texts.slice(first, last).join(" ")
    : "";
}
