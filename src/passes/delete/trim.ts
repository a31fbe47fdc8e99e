import type { Document } from "../../edit/document.ts";
import type { Pass } from "../../edit/pass.ts";
import { removal } from "../../edit/proposals.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { KeywordBlock } from "../../syntax/tree/keyword_blocks.ts";
import type { Node } from "../../syntax/tree/node.ts";

interface Trimming {
  readonly kind: string;
  readonly chance: number;
  readonly first: number;
  readonly last: number;
}

const ACCESS = new Set([".", "?.", "..", "->"]);
/** A longer phrase is left to `delete`, which tries its parts in groups. */
const MOST_PARTS = 200;

/** Drops the optional parts of a phrase: modifiers, casts, qualifiers, calls and clauses. */
export const trim: Pass = {
  name: "trim",
  description: "drop modifiers, casts, qualifiers, chained calls and clauses",
  *propose(document) {
    for (const node of document.nodes) {
      if (node.children.length > MOST_PARTS) continue;
      const trimmings = node.block
        ? ofBlock(node.block)
        : node.isCloser
        ? ofLabel(node)
        : node.shape === "phrase"
        ? ofPhrase(document, node)
        : node.shape === "clauses"
        ? ofClauses(node)
        : [];
      for (const { kind, chance, first, last } of trimmings) {
        if (first === node.first && last === node.last) continue;
        yield removal(document, kind, chance, { file: node.file, first, last });
      }
    }
  },
};

function* ofPhrase({ names }: Document, phrase: Node): Generator<Trimming> {
  const definition = names.definedBy(phrase.statement)?.[0];
  const links = phrase.children.filter(({ head, next }) =>
    next && (ACCESS.has(head) || phrase.file.language.links.has(head))
  );
  const lastLink = links.at(-1)?.first ?? 0;
  for (const part of phrase.children) {
    const { first, last, head, next, index } = part;
    if (next && links.includes(part)) {
      const end = next.next?.head === "(" ? next.next.last : next.last;
      yield { kind: "link", chance: 0.25, first, last: end };
      // A path may lead back to the type that it left: `a.all()[0].b` → `a.b`.
      if (end < lastLink) yield { kind: "links", chance: 0.15, first, last: lastLink };
      if (end < phrase.last) yield { kind: "tail", chance: 0.2, first, last: phrase.last };
      if (index) yield { kind: "receiver", chance: 0.15, first: phrase.first, last };
    } else if (head === "::") {
      yield { kind: "qualifier", chance: 0.25, first: phrase.first, last };
      if (index > 1) yield { kind: "qualifier", chance: 0.25, first: first - 1, last };
      if (next) yield { kind: "link", chance: 0.1, first, last: next.last };
    } else if (part.shape === "group") yield* ofGroup(part, definition);
    else if (definition?.token !== first && !isLink(part.before) && !isLink(next?.head)) {
      yield* ofWord(part, phrase);
    }
  }
}

function isLink(text = ""): boolean {
  return ACCESS.has(text) || text === "::";
}

function* ofGroup(group: Node, definition: Definition | undefined): Generator<Trimming> {
  const { file: { tokens, language }, first, last, head, index } = group;
  const isBody = definition && head === "{";
  // Without its body, the definition would lack its `;`.
  if (isBody && language.style.terminator) return;
  const isOwn = isBody || definition?.token === first - 1;
  yield { kind: `group ${head}`, chance: isOwn ? 0.05 : index ? 0.15 : 0.4, first, last };
  // An attribute, as in `#[a]` and `#![a]`.
  const leader = group.parent?.first ?? first;
  if (index && tokens.kinds.slice(leader, first).every((kind) => kind === Kind.symbol)) {
    yield { kind: `marked group ${tokens.text(leader)}`, chance: 0.4, first: leader, last };
  }
  if (isOwn || !index || tokens.kinds[first - 1] !== Kind.word) return;
  const chance = tokens.isName(first - 1) ? 0.1 : 0.4;
  yield { kind: `word and group ${chance}`, chance, first: first - 1, last };
}

function* ofWord(
  { file, first, last, head, index, next }: Node,
  phrase: Node,
): Generator<Trimming> {
  const { keywords, definers } = file.language;
  const kind = file.tokens.kinds[first];
  const isModifier = kind === Kind.symbol || kind === Kind.attribute ||
    (keywords.has(head) && !definers.has(head));
  if (!isModifier || last > first + 1) return yield { kind: "word", chance: 0.1, first, last };
  yield { kind: head.slice(0, 12), chance: 0.35, first, last };
  const end = phrase.children.findLast(({ head }) => head !== "{")?.last ?? last;
  if (index && next && end > last) yield { kind: "rest", chance: 0.12, first, last: end };
}

/** Each later branch, the first one in favour of the second, and each header. */
function* ofBlock({ branches, closer }: KeywordBlock): Generator<Trimming> {
  for (const [index, { keyword, headerEnd, body }] of branches.entries()) {
    const next = branches[index + 1];
    if (index) {
      yield { kind: "middle", chance: 0.35, first: keyword, last: next?.keyword ?? closer };
    } else if (next) {
      const takesHeader = next.headerEnd > next.keyword + 1 && body < next.keyword;
      const [first, last] = takesHeader ? [keyword + 1, next.keyword + 1] : [body, next.body];
      yield { kind: "first branch", chance: 0.25, first, last };
    }
    if (headerEnd > keyword + 1 && headerEnd === body) {
      yield { kind: "header", chance: 0.05, first: keyword + 1, last: headerEnd };
    }
  }
}

function ofLabel({ children, first, last }: Node): Trimming[] {
  const starts = children.slice(1, 3).map((part) => part.first);
  return starts.map((start) => ({
    kind: `label ${start - first}`,
    chance: 0.4,
    first: start,
    last,
  }));
}

/** Each keyword with all up to the next one, and all before or after it. */
function* ofClauses({ children, file, first, last }: Node): Generator<Trimming> {
  const { clauses, continuations, words } = file.language;
  const starts = children.filter(({ head }) => clauses.has(head) || continuations.has(head))
    .map((part) => part.first);
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1] ?? last;
    const keyword = file.tokens.text(start);
    if (start > first) yield { kind: `clause ${keyword}`, chance: 0.35, first: start, last: end };
    if (start > first && end < last) yield { kind: "clauses", chance: 0.2, first: start, last };
    if (words.alternatives.has(keyword)) {
      yield { kind: "branch", chance: 0.25, first, last: start + 1 };
    }
  }
}
