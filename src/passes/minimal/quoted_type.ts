import { isValue } from "../../edit/contexts.ts";
import type { Pass } from "../../edit/pass.ts";
import { replacement } from "../../edit/proposals.ts";
import { fill } from "../../syntax/runtime.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_TYPES = 2;
/** A message also quotes plain names and numbers, which are seldom the type at fault. */
const TYPE_LIKE = /^[A-Z]|[\][<>()*&|]|^(int|str|bool|char|float|double|number|[iuf]\d)/;

/**
 * Replaces the expression that a type error points at with any value of a type that the error
 * quotes, so that what made that type can go: `f(g(a))` → `f([] as any as string[])`.
 */
export const quotedType: Pass = {
  name: "quoted-type",
  description: "replace what an error points at with a value of the type that it quotes",
  invents: true,
  *propose(document) {
    const { spots: [spot], values } = document.clues;
    const { ofType } = spot?.file.language.profile ?? {};
    if (spot?.offset === undefined || !ofType) return;
    const { file, offset } = spot;
    const token = file.tokenAt(offset);
    const nodes: Node[] = [];
    let node: Node | undefined = token < file.tokens.count ? file.nodeAt(token) : undefined;
    for (; node?.first === token; node = node.parent) if (isValue(document, node)) nodes.push(node);
    for (const [rank, type] of values.filter((one) => TYPE_LIKE.test(one)).entries()) {
      if (rank === MOST_TYPES) return;
      const text = fill(ofType, { type });
      for (const node of nodes.slice(-1).filter((one) => !one.text.includes(type))) {
        const proposal = replacement(document, `${rank}`, 0.6 / (1 + rank), node, text);
        const units = proposal.units.map((unit) => ({ ...unit, gain: document.size / 4 }));
        yield { ...proposal, units, isDetour: true };
      }
    }
  },
};
