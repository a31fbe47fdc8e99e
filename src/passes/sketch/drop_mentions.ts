import { cutItems, cutTokens } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { type Change, type Pass, point, single } from "../../edit/pass.ts";
import { type TokenRun, tokenRun } from "../../edit/places.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_MENTIONS = 12;

/**
 * Deletes all that mentions a word, with no need to know where it is defined:
 * `type t = A | B` and the arm `| B -> 1` lose their `B` together.
 */
export const dropMentions: Pass = {
  name: "drop-mentions",
  description: "delete every statement or item that mentions a word",
  isJoint: true,
  *propose(document) {
    const words = document.names.occurrences.filter((use) =>
      use.file.language.profile.isSketch && isInCode(use) && use.file.tokens.isName(use.token)
    );
    const total = totalWeight(document, document.files.flatMap(({ nodes }) => nodes[0] ?? []));
    for (const [word, own] of Map.groupBy(words, ({ name }) => name.text)) {
      const [first, last] = [own[0], own.at(-1)];
      const chance = 0.12 * priority(document, own.length, FEW_MENTIONS);
      if (!first || !last || first === last || !chance) continue;
      const key = [point(first.file, first.start), last];
      const wide = new Set(own.map((use) => userOf(document, use)));
      const narrow = new Set(own.map(operandOf));
      const differs = [...narrow].some((part) => !wide.has(part));
      for (const [kind, parts] of Object.entries(differs ? { wide, narrow } : { wide })) {
        if (parts.size < 2) continue;
        const weight = totalWeight(document, parts);
        // The more that goes, the likelier the bug is to go with it.
        const gain = weight * Math.max(0.1, 1 - weight / total) ** 2;
        yield single(kind, kind === "wide" ? chance : chance / 2, key, gain, () => cutItems(parts));
      }
      const tails = own.map(tailOf);
      if (tails.every((tail) => tail !== undefined)) {
        yield single(
          "tails",
          chance,
          key,
          totalWeight(document, tails),
          () => tails.map(({ file, first, last }) => cutTokens(file, first, last)),
        );
      }
      if (own.some(isInCloser)) {
        yield single("label", 0.2, key, own.length * word.length, () => own.map(cutLabel));
      }
    }
  },
};

/** The statement around a word. One that defines something else, or heads a body, only loses a part. */
function userOf({ names }: Document, use: Occurrence): Node {
  const statement = use.file.statementAt(use.token);
  const defined = names.definedBy(statement) ?? [];
  const isOwn = defined.every(({ name }) => name === use.name.text);
  return isOwn ? statement : operandOf(use);
}

/** The innermost item or operand around a word. The head of a command stands for the command. */
function operandOf({ file, token }: Occurrence): Node {
  const isPart = ({ isItem, parent, index }: Node): boolean =>
    isItem ? index > 0 || !parent?.isSpacedList : parent?.shape === "chain" && !parent.isAssignment;
  return file.nodeAt(token).closest(isPart) ?? file.statementAt(token);
}

/** What follows a word in its phrase or command: the `of int` of `A of int`, the `n` of `A n`. */
function tailOf({ file, token }: Occurrence): TokenRun | undefined {
  const { parent, last } = file.nodeAt(token);
  const isRun = parent?.shape === "phrase" || parent?.isSpacedList;
  return isRun ? tokenRun(file, last, parent.last) : undefined;
}

function isInCloser({ file, token }: Occurrence): boolean {
  return !!file.nodeAt(token).parent?.isCloser;
}

function cutLabel({ file, token }: Occurrence): Change {
  return cutTokens(file, token, token + (file.tokens.text(token + 1) === ":" ? 2 : 1));
}
