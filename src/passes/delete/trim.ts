import type { Node } from "../../syntax/tree/node.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { cutTokens, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, single } from "../../edit/pass.ts";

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
      const trimmings = node.shape === "phrase"
        ? ofPhrase(document, node)
        : node.shape === "clauses"
        ? ofClauses(node)
        : [];
      const { file } = node;
      for (const { kind, chance, first, last } of trimmings) {
        if (first === node.first && last === node.last) continue;
        const gain = document.weight({ file, first, last });
        yield single(
          kind,
          chance,
          [tokenSpan(file, first, last)],
          gain,
          () => [cutTokens(file, first, last)],
        );
      }
    }
  },
};

function* ofPhrase({ names }: Document, phrase: Node): Generator<Trimming> {
  const { children, file } = phrase;
  const { tokens, language } = file;
  const definition = names.definedBy(phrase.statement)?.[0];
  for (const part of children) {
    const { first, last, head, next } = part;
    if (ACCESS.has(head) && next) {
      const end = next.next?.head === "(" ? next.next.last : next.last;
      yield { kind: "link", chance: 0.25, first, last: end };
      if (end < phrase.last) yield { kind: "tail", chance: 0.2, first, last: phrase.last };
      if (part.index) yield { kind: "receiver", chance: 0.15, first: phrase.first, last };
    } else if (head === "::") {
      yield { kind: "qualifier", chance: 0.25, first: phrase.first, last };
      if (part.index > 1) yield { kind: "qualifier", chance: 0.25, first: first - 1, last };
      if (next) yield { kind: "link", chance: 0.1, first, last: next.last };
    } else if (part.shape === "group") {
      const isLed = tokens.kinds[first - 1] === Kind.word && part.index > 0;
      const isOwn = definition?.token === first - 1 || (definition && head === "{");
      if (isOwn && head === "{" && language.profile.statements === "semicolon") continue;
      yield { kind: `group ${head}`, chance: isOwn ? 0.05 : part.index ? 0.15 : 0.4, first, last };
      if (isLed && !isOwn) {
        const chance = tokens.isName(first - 1) ? 0.1 : 0.4;
        yield { kind: `word and group ${chance}`, chance, first: first - 1, last };
      }
    } else if (definition?.token !== first && !ACCESS.has(part.before!) && part.before !== "::") {
      if (next && (ACCESS.has(next.head) || next.head === "::")) continue;
      const isModifier = tokens.kinds[first] === Kind.symbol ||
        tokens.kinds[first] === Kind.attribute ||
        (language.keywords.has(head) && !language.definers.has(head));
      yield {
        kind: isModifier ? head.slice(0, 12) : "word",
        chance: isModifier ? 0.35 : 0.1,
        first,
        last,
      };
      if (isModifier && part.index && next) {
        const end = children.findLast(({ head }) => head !== "{")!.last;
        if (end > last) yield { kind: "rest", chance: 0.12, first, last: end };
      }
    }
  }
}

/** Each keyword with all up to the next one, and all before or after it. */
function* ofClauses({ children, file, first, last }: Node): Generator<Trimming> {
  const { clauses, continuations } = file.language;
  const starts = children.filter(({ head }) => clauses.has(head) || continuations.has(head))
    .map((part) => part.first);
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1] ?? last;
    const keyword = file.tokens.texts[start];
    if (start > first) yield { kind: `clause ${keyword}`, chance: 0.35, first: start, last: end };
    if (start > first && end < last) yield { kind: "clauses", chance: 0.2, first: start, last };
    if (keyword === "else") yield { kind: "branch", chance: 0.25, first, last: start + 1 };
  }
}
