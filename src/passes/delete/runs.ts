import { cutItems } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { batch, type Change, type Edit, unit } from "../../edit/pass.ts";
import { listKey, type Place } from "../../edit/places.ts";
import { putLines } from "../../edit/substitution.ts";
import { isStarted } from "../../edit/trace.ts";
import { isSpace } from "../../source/byte_string.ts";
import { hasHead } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** A phrase or a run of clauses with more parts than this is cut as if it were a list. */
const LONG_RUN = 24;
/** Line breaks are taken to matter only if this many have outlasted the other edits. */
const FEWEST_LINES = 10;
const MOST_BLANKED_TOKENS = 4000;

/** Deletes runs of comments, statements, list items or operands: `a; b; c;` → `b;`. */
export const deleteRuns: Edit = {
  discards: true,
  *propose(document) {
    const comments = document.files.flatMap((file) =>
      file.tokens.comments.map((range) => ({ file, ...range }))
    );
    yield batch("comments", [], comments, (comment) => unit(comment), cutComment);
    for (const list of document.nodes) {
      const own = itemsOf(list).filter((item) => !isStarted(document, item));
      for (const [kind, items] of Map.groupBy(own, (item) => kindOf(document, item))) {
        const mayBeEmpty = list.parent ? canBeEmpty(list) : document.files.length > 1;
        yield {
          kind,
          variant: list.operator,
          key: listKey(list),
          units: items.map((item) => unit(item, document.weight(item) + 1)),
          keepsOne: items.length === list.children.length && !mayBeEmpty,
          change: (from, to) => cutItems(items.slice(from, to)),
        };
      }
    }
  },
};

/**
 * Deletes statements and leaves their line breaks, for a failure that depends on the number of a
 * line or on the length of a function: `a⏎b⏎c` → `⏎⏎c`.
 */
export const blankOut: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const list of document.nodes.filter(({ shape }) => shape === "statements")) {
      if (
        list.last - list.first > MOST_BLANKED_TOKENS ||
        breaksIn(list.parent ?? list.file).length < FEWEST_LINES
      ) continue;
      const unitOf = (item: Node) => unit(item, document.weight(item));
      yield {
        ...batch("blank", listKey(list), list.children, unitOf, blanked),
        keepsOne: !list.parent,
      };
    }
  },
};

function breaksIn({ text }: { text: string }): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\n]+/g, "");
}

/** A block still ends with code on the line where it did. */
function blanked(statement: Node): Change {
  const { profile: { emptyBlock, leastStatement, values = [] }, style } = statement.file.language;
  const least = statement.statement && !statement.next &&
    (emptyBlock ?? leastStatement ?? values[0]);
  return putLines(statement, breaksIn(statement) + (least ? least + style.terminator : ""));
}

/** A comment that ends its line takes the blanks before it along, and so its line if it has one. */
function cutComment({ file, start, end }: Place): Change {
  const endsLine = /^[\r\n]?$/.test(file.text.charAt(end));
  while (endsLine && isSpace(file.text.charCodeAt(start - 1))) start--;
  return { file, start, end, text: "" };
}

function itemsOf(list: Node): readonly Node[] {
  const { shape, children, file, head } = list;
  // Parentheses around a condition or an operand cannot be left empty.
  const isNeeded = head === "(" && list.parent?.shape !== "phrase";
  if (shape === "group") return children[0]?.isItem && !isNeeded ? children : [];
  if (shape === "phrase" || shape === "clauses") return children.length > LONG_RUN ? children : [];
  // A declaration or an arm cannot lose its name or its pattern.
  const declares = ({ role, isOptional }: Node) =>
    isOptional || role === "binder" || role === "pattern";
  if (shape === "chain" && !list.role && children.some(declares)) return [];
  // Nor can a conditional or a function literal lose a side, unless another is hoisted.
  if (list.role && /^(=>|\?)$/.test(list.operator ?? "") && !file.language.isLoose) return [];
  const isLed = list.isSpacedList
    ? file.language.arms.has(head)
    : shape === "statements" && hasHead(list);
  return shape === "statement" || shape === "element" ? [] : children.slice(Number(isLed));
}

function canBeEmpty({ shape, parent }: Node): boolean {
  return shape === "statements" || shape === "group" ||
    (shape === "commas" && (parent?.shape === "group" || parent?.shape === "phrase"));
}

/** A definition that is still used can seldom go, so it is kept out of its neighbours' groups. */
function kindOf({ names }: Document, item: Node): string {
  const used = names.definedBy(item)?.map((definition) => names.of(definition))
    .filter((name) => names.outsideUses(name).length > 0) ?? [];
  if (used.length) return used.every((name) => name.definitions.length > 1) ? "overloaded" : "used";
  if (item.isItem) return item.shape === "statement" ? "statements" : "items";
  const isPair = item.parent?.isAssignment || /^(=>|[:?])$/.test(item.parent?.operator ?? "");
  return isPair ? "sides" : "operands";
}
