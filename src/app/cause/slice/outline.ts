import { type Definition, definitionsOf } from "../../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import type { Node } from "../../../syntax/tree/node.ts";
import { isInlineTest } from "../project_files.ts";
import { isDocumentation, isImportOrExport } from "../statement_kinds.ts";

/**
 * What decides whether a statement is needed:
 * - `routine`, `type`, `import`, `assignment`: the use of a name that it defines or changes.
 * - `call`: what it changes, itself or through the functions that it calls.
 * - `compound`: the statements that it holds. A namespace is one too.
 * - `return`, `break`, `throw`: the statements that it skips.
 * - `fixed`: nothing. It stays with the statement or file around it, as all does that is not known.
 */
export type StepKind =
  | "routine"
  | "type"
  | "import"
  | "assignment"
  | "call"
  | "compound"
  | "return"
  | "break"
  | "throw"
  | "fixed";

/** A statement, or one name of a list of imports or exports. A slice keeps or drops it whole. */
export class Step {
  readonly children: Step[] = [];
  /** Those that belong to none of its children. */
  readonly tokens: number[] = [];
  readonly definitions: Definition[] = [];
  kind: StepKind = "fixed";

  constructor(readonly node: Node, readonly parent: Step | undefined) {
    parent?.children.push(this);
  }

  get file(): ParsedFile {
    return this.node.file;
  }

  get words(): string[] {
    return this.tokens.map((token) => this.file.tokens.texts[token]);
  }

  /** The innermost function around it. */
  get routine(): Step | undefined {
    return this.ancestors().find(({ kind }) => kind === "routine");
  }

  /** Whether it holds a block that may run again: a loop's, or one that is passed to a call. */
  get repeats(): boolean {
    return this.kind === "compound" ? LOOP.test(this.node.text) : this.passesBlock;
  }

  /** As in `rows.each do … end` and `let a = if b { … }`. */
  get passesBlock(): boolean {
    return this.children.length > 0 && /^(?:call|assignment|return)$/.test(this.kind);
  }

  /** Innermost first. */
  ancestors(): Step[] {
    const all: Step[] = [];
    for (let step = this.parent; step; step = step.parent) all.push(step);
    return all;
  }

  descendants(): Step[] {
    const all = [...this.children];
    for (const step of all) for (const child of step.children) all.push(child);
    return all;
  }
}

export interface Outline {
  /** Parents first, and in the order of the text. */
  readonly steps: readonly Step[];
  /** The step of each token. A file's separators may have none. */
  readonly owners: readonly (Step | undefined)[];
}

const LOOP = /^(?:'?\w+: ?)?(?:async )?(?:for|foreach|while|until|loop|do|repeat)\b/;
const COMPOUND =
  /^(?:(?:async )?(?:if|unless|switch|match|case|select|with|try|begin|guard|synchronized|unsafe)\b|\{)/;
const THROW =
  /^(?:(?:throw|raise|die|croak|confess|assert\w*|debug_assert\w*)\b|(?:abort|exit)(?: [^=]|;|$)|(?:error|abort|fail|panic!?|unreachable!|(?:\w+(?:\.|::))*(?:[Ee]xit|Fatalf?))\()/;
const LAMBDA =
  /^[^=\n]*(?::?=) *(?:async\b *)?(?:(?:function|func|fn|lambda|proc|sub)\b|(?:\([^()]*\)|\w+)(?:: [^=\n]+)? *=>|->|(?:move )?\|)/;
const EXPORTS =
  /^(?:module\.exports\s*=|export\s+(?:default\b|type\s*\{|[{*])|__all__\b|our @(?:EXPORT|ISA))/;
const LISTED_NAME = /^(?:[\w$]+(?:(?: as |: | = )[\w$]+)?|(?:\w+ )?"\S+")[,;]?$/;
/** Bare calls that declare something about the class or file that they stand in. */
const DECLARATION =
  /^(?:attr_\w+|include|extend|private|protected|public|module_function|declare)\b/;

/** Languages in which a block's last expression, its tail, is its value. */
const TAIL_VALUES = /^(?:moonbit|rust|ruby|perl|kotlin|scala|swift|julia|elixir|r)$/;

const known = new WeakMap<ParsedFile, Outline>();

export function outlineOf(file: ParsedFile): Outline {
  if (!known.has(file)) known.set(file, findOutline(file));
  return known.get(file)!;
}

function findOutline(file: ParsedFile): Outline {
  const steps: Step[] = [];
  const owners = new Array<Step | undefined>(file.tokens.count);
  const names = new Set(listedNames(file));
  for (const node of file.nodes) {
    if (!names.has(node) && !isInBlock(node)) continue;
    const step = new Step(node, owners[node.first]);
    owners.fill(step, node.first, node.last);
    steps.push(step);
  }
  owners.forEach((step, token) => step?.tokens.push(token));
  for (const one of definitionsOf(file)) owners[one.token]?.definitions.push(one);
  for (const step of steps) step.kind = names.has(step.node) ? "import" : kindOf(step);
  return { steps, owners };
}

function isInBlock({ shape, parent, enclosure, file: { tokens, language } }: Node): boolean {
  if (shape !== "statement" || !parent) return false;
  const isSubscript = language.profile.name === "perl" && enclosure >= 0 &&
    !tokens.isSpaced(enclosure);
  return !parent.parent ||
    !isSubscript && (parent.role === "body" || parent.parent.role === "body");
}

/** The items of imports and exports that can go one by one, as in `from a import b, c`. */
function listedNames(file: ParsedFile): Node[] {
  return (file.nodes[0]?.children ?? []).filter(importsOrExports).flatMap((statement) => {
    const [list, other] = statement.nearest((node) =>
      node.first > statement.first && node.items.length > 1 &&
      (node.shape === "commas" || node.shape === "statements")
    );
    // In the tree, the first item of `from a import b, c` is `a import b`.
    const names = (list?.items ?? []).map((item) =>
      item.children.at(-2)?.text === "import" ? item.children.at(-1)! : item
    );
    const isPlain = !other && names.every(({ text }) => LISTED_NAME.test(text));
    return isPlain && !/^(?:use (?:parent|base)|__all__|our)\b/.test(statement.text) ? names : [];
  });
}

function importsOrExports(statement: Node): boolean {
  return isImportOrExport(statement) || EXPORTS.test(statement.text) ||
    /^require_relative\b|^return \{/.test(statement.text);
}

function kindOf(step: Step): StepKind {
  const { node, node: { text, head, children: [content] }, parent, children, file } = step;
  const roles = step.definitions.filter((one) => one.node === node).map(({ role }) => role);
  const has = (...wanted: string[]) => roles.some((role) => wanted.includes(role));
  if (has("type", "enum", "extension")) return "type";
  if (has("function") || /^def [^\w\s]/.test(text) || isInlineTest(node)) return "routine";
  const isConstant = file.language.profile.name === "ruby" && /^[A-Z][A-Z_\d]* = /.test(text);
  if (parent?.kind === "type" && !isConstant) {
    return has("member") && step.words.includes("(") && !step.words.includes("=") ||
        has("member") && LAMBDA.test(text)
      ? "routine"
      : "fixed";
  }
  if (/^export \{[^}]*\} from\b/.test(text)) return "import";
  if (EXPORTS.test(text) || head === "package" || !parent && head === "return") return "fixed";
  if (isImportOrExport(node) || /^require_\w+\b/.test(text)) return "import";
  if (has("namespace")) return children.length ? "compound" : "fixed";
  if (file.language.words.returns.has(head)) return "return";
  if (/^(?:break|continue|next|last)\b(?![.(]| *[-+:]?=)/.test(text)) return "break";
  if (THROW.test(text)) return "throw";
  if (content?.operator === "=>" || text.endsWith(":")) return "fixed";
  if (LOOP.test(text) || COMPOUND.test(text) && (head !== "{" || children.length)) {
    return "compound";
  }
  const assigns = has("variable", "macro") || isConstant || content?.isAssignment ||
    step.tokens.some((token) =>
      /^(?:\+\+|--|[-+*/|&?.]*=)$/.test(file.tokens.texts[token]) &&
      file.nodeAt(token).enclosure === node.enclosure
    );
  if (assigns) {
    const holdsMethods = !parent && children.length > 0 && /^[^=\n]*= *\{/.test(text);
    return LAMBDA.test(text) || holdsMethods ? "routine" : "assignment";
  }
  if (isDocumentation(node)) return "call";
  const isExpression = content?.role === "expression" || content?.shape === "commas" ||
    /^(?:await|defer|go|del|delete|echo|print|puts)$/.test(head) ||
    content?.shape === "clauses" && file.tokens.isName(node.first);
  const isLiteral = node.last - node.first <= 2 && !file.tokens.isName(node.first);
  const isCall = isExpression && !isLiteral && !DECLARATION.test(text) && !/^yield\b/.test(text);
  return isCall ? "call" : "fixed";
}

export function isTail({ node, file, parent }: Step): boolean {
  const { name } = file.language.profile;
  return !!parent && !node.next && TAIL_VALUES.test(name) &&
    !(name === "rust" && node.text.endsWith(";"));
}
