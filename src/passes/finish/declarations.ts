import { replace, tokenSpan } from "../../edit/changes.ts";
import { batch, type Change, type Edit, unit } from "../../edit/pass.ts";
import { sizeOf, textOf } from "../../edit/places.ts";
import type { Definition } from "../../syntax/names/definitions.ts";

/** Where a type leads its names, makes one declaration of two: `int a; int *b;` → `int a, *b;`. */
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
      return isAlike ? [replace(tokenSpan(file, node.last - 1, other), ",")] : [];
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
  const isWhole = node.shape === "statement" && terminators.has(tokens.text(node.last - 1));
  if (!profile.declarators || !isWhole || !/^(variable|member)$/.test(role)) return undefined;
  return tokens.atoms(node.first, token).find((at) => /^[*&]+$/.test(tokens.text(at))) ?? token;
}
