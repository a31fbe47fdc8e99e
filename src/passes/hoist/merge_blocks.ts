import { cutItems, cutTokens, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { movedText, putLines } from "../../edit/substitution.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import type { KeywordBlock } from "../../syntax/tree/keyword_blocks.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { withoutMention } from "./scopes.ts";

const MOST_HOSTS = 2;
/** A host is looked for among so many siblings. */
const NEAR = 16;

/** Moves what one block or list holds into a later one: `f() { a; } g() { b; }` → `f() { a; b; }`. */
export const mergeBlocks: Edit = {
  *propose(document) {
    const bodiless = document.nodes.filter(({ file, last }) => file.tokens.text(last - 1) === ";");
    const declarations = Map.groupBy(
      bodiless.flatMap((node) => parametersIn(node) ?? []),
      ({ before }) => before,
    );
    for (const item of document.nodes) {
      yield* intoDeclaration(item, declarations);
      if (!item.isItem || !item.next) continue;
      yield* joined(document, item, item.next);
      const later = blockIn(item)
        ? item.parent?.children.slice(item.index + 1, item.index + NEAR)
        : [];
      for (const host of later?.filter(blockIn).slice(0, MOST_HOSTS) ?? []) {
        yield* moved(document, item, host);
      }
    }
  },
};

/** A function that is defined later, or outside its class: `A(); … A::A() {}` → `A() {}`. */
function* intoDeclaration(
  definition: Node,
  declarations: ReadonlyMap<string | undefined, Node[]>,
): Generator<Proposal> {
  const { file } = definition;
  const list = parametersIn(definition);
  if (!list || file.tokens.text(definition.last - 1) !== "}") return;
  const declared = declarations.get(list.before)?.findLast((other) =>
    other.file === file && other.last <= definition.first
  );
  if (!declared?.statement) return;
  const rest = { file, start: declared.start, end: declared.statement.end };
  const text = movedText({ file, first: list.first, last: definition.last });
  yield together("into declaration", [definition, declared], [
    putLines(rest, text),
    ...cutItems([definition]),
  ]);
}

/** The parameters of a statement that is a signature. */
function parametersIn({ shape, children: [content] }: Node): Node | undefined {
  const isSignature = shape === "statement" && content?.shape === "phrase" && !content.role;
  return isSignature ? content.children.find(({ head }) => head === "(") : undefined;
}

/** Cuts the seam between the brackets of two neighbours. */
function* joined(document: Document, left: Node, right: Node): Generator<Proposal> {
  const { file } = left;
  // Members are alike if they have the same key.
  const likeness = ({ head, before, first }: Node): string =>
    before === ":" ? head + file.tokens.text(first - 2) : head;
  const others = containers(right);
  // Two rules can share the second one's body: `a {…} b {…}` → `a, b {…}`.
  const [body] = file.language.hasOnlyRules && others.length ? containers(left) : [];
  if (body) {
    const seam = { file, start: file.tokens.end(body.first - 1), end: right.start };
    yield together({ kind: "join", variant: "heads" }, [seam], [replace(seam, ",")]);
  }
  for (const first of containers(left)) {
    const second = others.find((other) => likeness(other) === likeness(first));
    const [end, start] = [first.children[0], second?.children[0]];
    if (!second || !end || !start) continue;
    const seam = { file, start: end.end, end: start.start };
    const isCode = first.items[0]?.shape === "statement" && !pairOf(first.items[0]);
    const gain = document.weight({ file, first: end.last, last: start.first });
    yield single({ kind: "join", variant: first.head }, [seam], gain, () => [
      replace(seam, isCode ? file.newline : ","),
      replace({ file, start: second.end, end: right.end }, file.text.slice(first.end, left.end)),
    ]);
  }
}

/** The brackets that end an item or that hold one of its members. */
function containers(item: Node): Node[] {
  const isGroup = ({ shape }: Node): boolean => shape === "group";
  const last = isGroup(item) ? item : item.nearest(isGroup).at(-1);
  if (!last || last.head[0] === "<") return [];
  return [
    last,
    ...last === item ? last.nearest(isGroup).filter(({ before }) => before === ":") : [],
  ];
}

function blockIn({ file, first, last }: Node): KeywordBlock | undefined {
  return file.blocks.size
    ? file.atoms(first, last).map((at) => file.blocks.get(at)).find(Boolean)
    : undefined;
}

/**
 * Moves a keyword block into one that mentions it. Its first section goes before the host's own,
 * and the others after: `module m  a  end  program p  use m  b  end` → `program p  a  b  end`.
 */
function* moved({ names }: Document, item: Node, host: Node): Generator<Proposal> {
  const [own, other, [definition] = []] = [blockIn(item), blockIn(host), names.definedBy(item)];
  const [header, middle] = own?.branches ?? [];
  if (!own || !other || !header || !definition) return;
  const { file, file: { tokens } } = item;
  const lines = (first: number, last: number): string =>
    first < last
      ? file.newline + file.indentAt(tokens.start(first)) + textOf({ file, first, last })
      : "";
  const insert = (token: number, text: string) => replace(point(file, tokens.end(token - 1)), text);
  const split = middle?.keyword ?? own.closer;
  const mentions = names.outsideUses(names.of(definition)).flatMap(withoutMention);
  yield together("move into", [item, host], [
    ...cutItems([item]),
    insert(other.branches[0]?.body ?? 0, lines(header.body, split)),
    insert(other.closer, lines(split, own.closer)),
    ...mentions,
  ]);
  // A block whose last section starts as the host does can take the host's place.
  if (
    item.next === host &&
    own.branches.some(({ keyword }, at) => at && tokens.text(keyword) === host.head)
  ) {
    const cuts = [
      cutTokens(file, item.first, header.body),
      cutTokens(file, own.closer, other.closer),
    ];
    yield together("move over", [item, host], cuts);
  }
}
