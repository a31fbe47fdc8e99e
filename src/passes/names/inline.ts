import { replace } from "../../edit/changes.ts";
import { eliminate, substitutionGain, type UsedName, usedNames } from "../../edit/eliminate.ts";
import { meaningOf } from "../../edit/meanings.ts";
import type { Pass } from "../../edit/pass.ts";
import { spanOf, textOf, type TokenRun } from "../../edit/places.ts";
import { useSpan } from "../../edit/uses.ts";

/** Puts what a name stands for in place of its uses: `typedef long T; T a;` → `long a;`. */
export const inline: Pass = {
  name: "inline",
  description: "inline a variable, alias, import, typedef or macro",
  *propose(document) {
    for (const used of usedNames(document)) {
      const { name, definition } = used;
      const meaning = meaningOf(definition);
      if (!meaning) continue;
      const text = textOf(spanOf(meaning));
      // What the meaning keeps alive stays, so its weight is not saved.
      const gain = substitutionGain(document, name, text) + text.length - document.weight(meaning);
      if (gain <= 0) continue;
      for (const [rank, value] of spellings(used, meaning, text).entries()) {
        yield eliminate(document, name, {
          kind: `${definition.role} ${value === text}`,
          chance: rank ? 0.15 : 0.5,
          gain,
          use: (use) => replace(useSpan(use, false), value),
        });
      }
    }
  },
};

/** The text as it is, in parentheses, or both, likeliest first. */
function spellings({ definition, uses }: UsedName, meaning: TokenRun, text: string): string[] {
  const { file, first, last } = meaning;
  const isQuery = file.tokens.text(first - 1) === file.language.profile.binder;
  if (isQuery) return [`(${text})`];
  const isChain = file.nodeAt(first).closest((node) => node.last >= last)?.shape === "chain";
  const mayComeApart = (isChain || definition.role === "variable") && last - first > 1;
  const hasNeighbours = uses.some(({ file, token }) => {
    const around = file.nodeAt(token).parent?.shape;
    return around === "chain" || around === "phrase";
  });
  return mayComeApart && hasNeighbours ? [text, `(${text})`] : [text];
}
