import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best } from "../../edit/limits.ts";
import { batch, type Description, type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { listKey, sizeOf } from "../../edit/places.ts";
import { replacement } from "../../edit/proposals.ts";
import {
  isCallee,
  isExpression,
  isHead,
  isShorthand,
  isUsedValue,
  isValue,
} from "../../edit/roles.ts";
import { placed } from "../../edit/stand_ins.ts";
import { bindingOf, parametersOf } from "../../edit/substitution.ts";
import { namesInScope } from "../../edit/uses.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { factsOf, isQuickToCheck } from "../../syntax/typing/check.ts";

const LONG_LIST = 4;
const MOST_PLACES = 4;
const MOST_NAMES = 2;

/** The texts that could take a node's place. */
type Pool = (node: Node) => Iterable<readonly [Description, string]>;

function* drawing(document: Document, nodes: readonly Node[], pool: Pool): Generator<Proposal> {
  for (const node of nodes) {
    for (const [what, text] of pool(node)) {
      if (text.length <= document.weight(node)) yield replacement(document, what, node, text);
    }
  }
}

/** Replaces an expression or a pattern with the least there is: `f(a + b)` → `f(0)`. */
export const leastValues: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    yield* drawing(document, document.nodes, least);
    yield* drawing(document, document.nodes, typed);
    // The length of a long list may matter more than what it holds.
    for (const list of document.nodes.filter(({ shape }) => shape === "commas")) {
      const [value] = list.file.language.profile.values ?? [];
      const items = list.children.filter((item) =>
        isValue(item) && !isShorthand(item) && item.text !== value
      );
      if (!value || items.length < LONG_LIST) continue;
      const unitOf = (item: Node) => unit(item, document.weight(item) - value.length);
      yield batch("items", listKey(list), items, unitOf, (item) => replace(item, value));
    }
  },
};

/** Where the least value will not do, tries 1, -1, a name in scope or another type: `f(b[0].c)` → `f(a)`. */
export const otherValues: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    const values = document.nodes.filter((node) => isUsedValue(node) && document.weight(node) > 2);
    yield* drawing(document, document.nodes, nearlyLeast);
    yield* drawing(document, document.nodes, shorterKeywords);
    yield* drawing(document, document.nodes, (node) => plainVariables(document, node));
    yield* drawing(document, document.nodes, builtInTypes);
    yield* drawing(document, document.heaviest(values, MOST_PLACES), signs);
    const operands = document.nodes.filter((node) => isUsedValue(node) || isReceiver(node));
    yield* drawing(document, operands, (node) => visibleNames(document, node));
  },
};

function* least(node: Node): ReturnType<Pool> {
  const { file: { tokens, language }, shape, role, first } = node;
  const { values: [value, ...others] = [], anyValue, wildcard, leastStatement } = language.profile;
  if (wildcard && role === "pattern" && shape !== "token") yield ["wildcard", wildcard];
  if (!value || !isValue(node) || isShorthand(node)) return;
  const features = (kind: string, text: string, rank = 0) =>
    [{ kind, variant: `${text} ${shape}`, rank }, text] as const;
  if (!isUsedValue(node)) {
    // Any other statement can simply go.
    const { next, statement } = node.statement ?? node;
    if (statement && !next) yield features("statement", leastStatement ?? value);
    return;
  }
  yield features("least", value);
  if (anyValue) yield features("any", anyValue);
  // A literal that cannot be the least value is unlikely to work as a literal of a third type.
  const isLiteral = shape === "token" && tokens.kinds[first] !== Kind.word;
  for (const [index, other] of others.entries()) {
    // Only an empty string with longer quotes or a prefix is not yet the least one: `r""`.
    const fits = !isLiteral || /^["']/.test(other) && /^\w*["'`]+$/.test(node.text);
    if (fits && other.length < sizeOf(node)) yield features("other type", other, index + 1);
  }
}

/** The least value of the type that is declared for an expression or a body: `f(a)` → `None`. */
function* typed(node: Node): ReturnType<Pool> {
  const { file, role, shape, items } = node;
  const { typing, values: [zero] = [] } = file.language.profile;
  const isBody = role === "body" && shape === "group" && items.length > 1;
  if (!typing || !isBody && (!isUsedValue(node) || isShorthand(node))) return;
  const value = isQuickToCheck(file) && factsOf(file)?.standIns.get(node)?.();
  // A body that gives no value can simply be emptied.
  if (!value || value === node.text || value === (isBody ? "()" : zero)) return;
  yield [{ kind: "typed", variant: role }, isBody ? `{${value}}` : value];
}

/** What is nearly least: the receiver in `(0).f()`, and the target in `a = b`. */
function* nearlyLeast(node: Node): ReturnType<Pool> {
  const { file: { language: { profile } }, shape } = node;
  const [value] = profile.values ?? [];
  if (value && isReceiver(node)) yield ["receiver", placed(node, value)];
  if (node.role === "target" && shape !== "token") yield ["target", "a"];
}

/** A shorter keyword of the same sort: `True` for `False`, `let` for `const`, `enum` for `struct`. */
function* shorterKeywords({ file, shape, head, last }: Node): ReturnType<Pool> {
  const { tokens, language: { words, keywords, definers } } = file;
  // Each sort of type has members of its own sort, so only an empty one can change its sort.
  const isEmpty = tokens.text(last + 1) === "{" && tokens.partner(last + 1) === last + 2;
  const sortOf = (word: string) =>
    words.constants.has(word)
      ? "constant"
      : definers.get(word)?.replace("enum", isEmpty ? "type" : "enum");
  const sort = shape === "token" && sortOf(head);
  if (!sort || !/^(constant|variable|enum)$/.test(sort) && !(sort === "type" && isEmpty)) return;
  const shorter = [...keywords].filter((word) =>
    word.length < head.length && sortOf(word) === sort
  );
  for (
    const [rank, word] of best(shorter, sort === "type" ? 2 : 1, ({ length }) => -length).entries()
  ) {
    yield [{ kind: "keyword", variant: sort, rank }, word];
  }
}

function isReceiver(node: Node): boolean {
  return isExpression(node) && isHead(node) && !isCallee(node) && node.after !== "[";
}

/** Only the name or the type of an import, a function or its parameter may matter: `f(T a) {}` → `T a;`. */
function* plainVariables({ names }: Document, node: Node): ReturnType<Pool> {
  const [own] = node.statement ? [] : names.definedBy(node) ?? [];
  if (own?.role !== "import" && own?.role !== "function") return;
  const { declarators, runtime, values: [least = "0"] = [] } = node.file.language.profile;
  const isUsed = names.outsideUses(names.of(own)).length > 0;
  const [only, second] = isUsed ? [own] : parametersOf(names, own, "parameter");
  if (!only || second) return;
  const text = declarators
    ? only !== own && `${only.node.text};`
    : !runtime?.entry && bindingOf(node.file, only.name, least);
  if (text) yield [{ kind: "variable", variant: only.role }, text];
}

/** For a type that is not built in, the language's string and boolean types. */
function* builtInTypes({ role, text, file: { language } }: Node): ReturnType<Pool> {
  if (role !== "type" || language.types.has(text)) return;
  for (const [type, value] of language.typedValues) {
    // The types of lists need arguments.
    if (language.types.has(type) && value !== "[]") {
      yield [{ kind: "built-in type", variant: value }, type];
    }
  }
}

function* signs({ file }: Node): ReturnType<Pool> {
  yield [{ kind: "sign", variant: "1" }, "1"];
  const { allOnes } = file.language.profile;
  if (allOnes) yield [{ kind: "sign", variant: allOnes }, allOnes];
  else if (file.text.includes("-")) yield [{ kind: "sign", variant: "-1" }, "-1"];
}

/** Variables before functions. A name that the value holds is left to hoisting. */
function visibleNames(document: Document, node: Node): ReturnType<Pool> {
  if (node.shape === "token") return [];
  const own = new Set(node.file.tokens.texts.slice(node.first, node.last));
  const others = namesInScope(document, node).filter(({ name }) => !own.has(name));
  return best(others, MOST_NAMES, ({ role }) => Number(role !== "function"))
    .map(({ name }, rank) => [{ kind: "name", rank }, name]);
}
