import { cutItems, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import { constantOf } from "../../edit/constants.ts";
import { type Change, type Edit, point, type Proposal } from "../../edit/pass.ts";
import { spanOf, type TokenRun } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { placed } from "../../edit/stand_ins.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import { ASSIGNMENT_LEVEL } from "../../syntax/language.ts";
import type { Names } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** A name with more uses than this has too many reads for one store to explain. */
const MOST_USES = 24;
/** How far past its bound a counter is when this comparison first fails, at steps of one. */
const OVERSHOOTS: Readonly<Record<string, bigint>> = {
  "<": 0n,
  ">": 0n,
  "!=": 0n,
  "<=": 1n,
  ">=": -1n,
};

/**
 * Passes a stored value on to the reads that follow it: `a[1] = f(); g(a[1]);` → `g(f());`,
 * `a = 3; a ^= b;` → `a = 3 ^ b;`. A loop that counts is a store too, of its first or its last value:
 * `for (a = 0; a <= 4; a++) f();` → `a = 5;`.
 */
export const forwardStores: Edit = {
  stage: "fine",
  invents: true,
  *propose({ nodes, names }) {
    for (const statement of nodes.filter(({ shape }) => shape === "statement")) {
      const store = storeIn(statement);
      const reads = store ? readsAfter(names, statement, store.target) : [];
      if (store && reads.length) {
        const changes = reads.map((read) => given(read, store.value.text));
        yield together("store", [statement], [...cutItems([statement]), ...changes]);
      }
      yield* withoutLoop(statement);
    }
  },
};

function storeIn({ children: [content] }: Node): { target: Node; value: Node } | undefined {
  const [target, value, third] = content?.operator === "=" ? content.children : [];
  return target && value && !third ? { target, value } : undefined;
}

/** The copies of a target up to the next store to it. With none after it, those before will do. */
function readsAfter(names: Names, statement: Node, target: Node): TokenRun[] {
  const { file, file: { tokens }, first, last } = target;
  const [root] = occurrencesIn(names, target);
  if (!root || root.name.uses.length > MOST_USES) return [];
  const texts = tokens.texts.slice(first, last);
  const sites = [...root.name.uses.filter((use) => use.file === file), ...root.name.definitions];
  const copies = sites.map(({ token }) => token - (root.token - first)).sort((a, b) => a - b)
    .filter((at) => texts.every((text, index) => tokens.text(at + index) === text))
    .filter((at) => at < statement.first || at >= statement.last)
    .map((at) => ({ file, first: at, last: at + texts.length }));
  // A variable that is set once goes whole, with its definition.
  if (texts.length === 1 && !copies.some(isWritten)) return [];
  const later = copies.filter((copy) => copy.first > first);
  const next = later.find(isWritten);
  const end = next ? file.statementAt(next.first).last : Infinity;
  const isDeclaration = (copy: TokenRun) =>
    root.name.definitions.some(({ token }) => token === copy.first);
  return (later.length ? later : copies).filter((copy) =>
    copy.first < end && !isDeclaration(copy) &&
    (!isWritten(copy) || copy === next && tokens.text(copy.last) !== "=")
  );
}

function isWritten({ file: { tokens, language }, last }: TokenRun): boolean {
  return language.precedence.get(tokens.text(last)) === ASSIGNMENT_LEVEL;
}

function given(read: TokenRun, value: string): Change {
  const { file, last } = read;
  if (!isWritten(read)) return replace(spanOf(read), placed(read, value));
  const operator = file.tokens.text(last).slice(0, -1);
  return replace(tokenSpan(file, last, last + 1), `= ${value} ${operator}`);
}

function* withoutLoop(loop: Node): Generator<Proposal> {
  const { file, head, children: [content] } = loop;
  const [, header, body] = file.language.words.loops.has(head) && content?.children || [];
  const [start, test] = header?.shape === "group" ? header.items : [];
  const store = start && storeIn(start);
  if (!store || !test || !body) return;
  const [comparison] = test.nearest(({ shape }) => shape === "chain");
  const [counter, limit] = comparison?.children ?? [];
  const [bound, overshoot] = [limit && constantOf(limit), OVERSHOOTS[comparison?.operator ?? ""]];
  if (counter?.text !== store.target.text) return;
  if (typeof bound === "bigint" && overshoot !== undefined) {
    const exit = `${counter.text} = ${bound + overshoot}${file.language.style.terminator}`;
    yield together("loop exit", [loop], [replace(loop, exit)]);
  }
  const once = [replace(point(file, loop.start), `${start.text} `), ...keepOnly(loop, body)];
  yield together("first turn", [loop], once);
}
