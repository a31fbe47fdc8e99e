import { type Definition, isParameter, valueOf } from "../../syntax/names/definitions.ts";
import { replace, tokenSpan } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { cutDefinitions, definitionWeight, nameKey, useSpan } from "../../edit/uses.ts";

/** Puts what a name stands for in place of its uses: `typedef long T; T a;` → `long a;`. */
export const inline: Pass = {
  name: "inline",
  description: "inline a variable, alias, import, typedef or macro",
  *propose(document) {
    for (const name of document.definedNames) {
      const definition = name.definitions[0];
      const uses = document.names.outsideUses(name);
      const meaning = uses.length && !isParameter(definition) && meaningOf(definition);
      if (!meaning || meaning.first >= meaning.last) continue;
      const { file } = definition.node;
      const { start, end } = tokenSpan(file, meaning.first, meaning.last);
      const text = file.text.slice(start, end);
      const gain = definitionWeight(document, name) - document.weight({ file, ...meaning }) +
        uses.length * name.text.length - (uses.length - 1) * text.length;
      const isLoose = file.nodeAt(meaning.first).closest((node) =>
        node.last >= meaning.last
      )?.shape === "chain";
      const isQuery = file.tokens.texts[meaning.first - 1] === file.language.profile.binder;
      const mayBind = (isLoose || definition.role === "variable") &&
        meaning.last - meaning.first > 1 &&
        uses.some((use) => /chain|phrase/.test(use.file.nodeAt(use.token).parent!.shape));
      for (const value of isQuery ? [`(${text})`] : mayBind ? [text, `(${text})`] : [text]) {
        if (gain <= 0) continue;
        const kind = `${definition.role} ${value === text}`;
        yield single(
          kind,
          value === text || isQuery ? 0.5 : 0.15,
          nameKey(document, name),
          gain,
          () => [
            ...cutDefinitions(document, name),
            ...uses.map((use) => replace(useSpan(use, false), value)),
          ],
        );
      }
    }
  },
};

/** The tokens that a variable, alias, import or macro stands for. */
export function meaningOf(definition: Definition): { first: number; last: number } | undefined {
  const { node, token, role } = definition;
  const { tokens, language } = node.file;
  if (role === "function" && language.profile.statements !== "forms") return undefined;
  if (language.profile.statements === "forms") {
    const value = node.children[0].items.at(-1)!;
    return value.first > token ? value : undefined;
  }
  if (role === "macro") {
    const hasParameters = tokens.texts[token + 1] === "(" && !tokens.isSpaced(token + 1);
    return hasParameters ? undefined : { first: token + 1, last: node.last };
  }
  if (role === "import" && /^(::|\.)$/.test(tokens.texts[token - 1])) {
    return tokens.texts[token + 1] === ";" ? { first: node.first + 1, last: token + 1 } : undefined;
  }
  if (node.head === "typedef" && tokens.texts[token + 1] === ";") {
    return { first: node.first + 1, last: token };
  }
  const value = valueOf(definition);
  const item = node.file.nodeAt(token).closest((around) => around.isItem)!;
  return value && { first: value.first, last: Math.min(value.last, item.last) };
}
