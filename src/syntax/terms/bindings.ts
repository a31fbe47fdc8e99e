// Where variables get their values, according to the tree.

import { definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";

/** `declared` makes a new variable, as `let a` and a parameter do. `assigned` may reuse one: `a = 1`. */
export type Write = "declared" | "assigned";

/** By token, the bare names that get a value. */
export function writesOf(file: ParsedFile): Map<number, Write> {
  const { tokens, language } = file;
  const writes = new Map<number, Write>();
  for (const { role, token, node } of definitionsOf(file)) {
    if (!/^(variable|parameter|binding|member)$/.test(role) || tokens.text(token + 1) === "(") {
      continue;
    }
    const isAssigned = role === "variable" && language.assigners.has("=") &&
      !language.definers.has(node.head);
    writes.set(token, isAssigned ? "assigned" : "declared");
  }
  for (const { role, first, last } of file.nodes) {
    const isBare = last - first === 1 + Number(language.words.sigils.has(tokens.text(first)));
    if (role === "target" && isBare && tokens.isName(last - 1)) writes.set(last - 1, "assigned");
  }
  return writes;
}

/** Whether these tokens are assigned to, alone or as an item of a pattern: `[a.b, c] = d`. */
export function isTarget(file: ParsedFile, first: number, last: number): boolean {
  let node = file.nodeAt(last - 1).closest((around) => around.first <= first);
  while (node && node.role !== "target" && (node.isItem || node.shape === "commas")) {
    node = node.parent;
  }
  return node?.role === "target" && (node.first === first || node.shape === "group");
}

/** Whether a token names a member: the `b` of `a.b`, `a->b`, `a::b` or `a.#b`. */
export function isMember({ tokens, language }: ParsedFile, token: number): boolean {
  const before = tokens.text(token - 1);
  if (before === "." && language.profile.runtime?.hasSigils) return false;
  const isLink = language.links.has(before) && !(before === "->" && tokens.isSpaced(token));
  return isLink || before === "::" || (before === "#" && tokens.text(token - 2) === ".");
}
