import { replace } from "../../edit/changes.ts";
import { batch, type Change, type Edit, unit } from "../../edit/pass.ts";
import { sizeOf, textOf } from "../../edit/places.ts";
import type { Definition } from "../../syntax/names/definitions.ts";

/** Makes one declaration of two: `int a; int *b;` → `int a, *b;`, `let a⏎let b` → `let a, b`. */
export const mergeDeclarations: Edit = {
  stage: "last",
  *propose({ names }) {
    const changes = names.definitions.flatMap((definition): Change[] => {
      const { node, node: { file, next } } = definition;
      const [second] = names.definedBy(next) ?? [];
      if (!second || names.definedBy(node)?.[0] !== definition) return [];
      const [own, other] = [definition, second].map(typeEnd);
      if (!own || !other) return [];
      const isAlike = textOf({ file, first: node.first, last: own }) ===
        textOf({ file, first: node.last, last: other });
      const start = node.children[0]?.end ?? node.end;
      return isAlike ? [replace({ file, start, end: file.tokens.end(other - 1) }, ",")] : [];
    });
    yield batch(
      "declarations",
      [],
      changes,
      (change) => unit(change, sizeOf(change)),
      (change) => change,
    );
  },
};

/** Where the part of a variable's type ends that all the names of its statement share. */
function typeEnd({ node, token, role }: Definition): number | undefined {
  const { tokens, language: { profile, terminators } } = node.file;
  if (node.shape !== "statement" || !/^(variable|member)$/.test(role)) return undefined;
  // After a keyword, languages agree only on names that have no type or value.
  if (!profile.declarators) {
    return token > node.first && node.children[0]?.last === node.first + 2 ? token : undefined;
  }
  if (!terminators.has(tokens.text(node.last - 1))) return undefined;
  return tokens.atoms(node.first, token).find((at) => /^[*&]+$/.test(tokens.text(at))) ?? token;
}
