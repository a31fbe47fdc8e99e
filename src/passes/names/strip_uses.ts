import { cutTokens } from "../../edit/changes.ts";
import type { Change, Pass } from "../../edit/pass.ts";
import { groupAt, type Site } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { nameKey, sitesOf } from "../../edit/uses.ts";

/** Takes one level off an array or a pointer, at every mention: `int a[2]; a[1];` → `int a; a;`. */
export const stripUses: Pass = {
  name: "strip-uses",
  description: "remove a subscript or a pointer level from a name everywhere",
  *propose(document) {
    for (const name of document.definedNames) {
      const { node: { file }, token, role } = name.definitions[0];
      if (role === "function") continue;
      for (const [kind, strip] of Object.entries({ subscript, pointer })) {
        const changes = strip({ file, token }).length ? sitesOf(name).flatMap(strip) : [];
        if (changes.length > 1) yield together(kind, 0.3, nameKey(document, name), changes);
      }
    }
  },
};

function subscript({ file, token }: Site): Change[] {
  const group = groupAt(file, token + 1, "[");
  return group ? [cutTokens(file, group.first, group.last)] : [];
}

/** A `*` that multiplies belongs to its chain, and has no node of its own. */
function pointer({ file, token }: Site): Change[] {
  const isPointer = file.tokens.text(token - 1) === "*" && file.nodeAt(token - 1).shape === "token";
  return isPointer ? [cutTokens(file, token - 1, token)] : [];
}
