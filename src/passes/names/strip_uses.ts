import { isInCode, type Name } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { cutTokens } from "../../edit/changes.ts";
import { type Change, type Pass, single } from "../../edit/pass.ts";
import { nameKey } from "../../edit/uses.ts";

type Stripping = (file: ParsedFile, token: number) => Change | undefined;

const group = (bracket: string): Stripping => (file, token) =>
  file.tokens.texts[token + 1] === bracket && file.tokens.opens(token + 1)
    ? cutTokens(file, token + 1, file.tokens.skip(token + 1))
    : undefined;

const STRIPPINGS: Readonly<Record<string, Stripping>> = {
  subscript: group("["),
  pointer: (file, token) =>
    file.tokens.texts[token - 1] === "*" && file.nodeAt(token - 1).shape === "token"
      ? cutTokens(file, token - 1, token)
      : undefined,
};

/** Takes one level off an array or a pointer, at every mention: `int a[2]; a[1];` → `int a; a;`. */
export const stripUses: Pass = {
  name: "strip-uses",
  description: "remove a subscript or a pointer level from a name everywhere",
  *propose(document) {
    for (const name of document.definedNames) {
      for (const [kind, stripping] of Object.entries(STRIPPINGS)) {
        const { node, token, role } = name.definitions[0];
        if (role === "function" || !stripping(node.file, token)) continue;
        const changes = mentionsOf(name).flatMap(({ file, token }) => stripping(file, token) ?? []);
        const gain = changes.reduce((sum, { start, end }) => sum + end - start, 0);
        if (changes.length > 1) {
          yield single(kind, 0.3, nameKey(document, name), gain, () => changes);
        }
      }
    }
  },
};

function mentionsOf({ definitions, uses }: Name): { file: ParsedFile; token: number }[] {
  return [
    ...definitions.map(({ node, token }) => ({ file: node.file, token })),
    ...uses.filter(isInCode),
  ];
}
