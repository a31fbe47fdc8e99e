import { pipeThrough } from "../findings/checker.ts";
import { noSpans, type Parser, type Span, type Spans } from "./spans.ts";

/** A place in a macro's expansion has no `offset` of its own. */
interface Location {
  readonly offset?: number;
  readonly tokLen?: number;
  readonly includedFrom?: unknown;
}

interface Entry {
  readonly kind?: string;
  readonly name?: string;
  readonly loc?: Location;
  readonly range?: { begin: Location; end: Location };
  readonly isImplicit?: boolean;
  readonly implicit?: boolean;
  readonly completeDefinition?: boolean;
  readonly inner?: readonly Entry[];
}

const LARGEST_DUMP = 30_000_000;
const EXPRESSION = /(Expr|Operator|Literal)$/;
/** Nodes that stand for no text of their own. */
const IMPLIED =
  /^(Implicit|CXXConstructExpr|CXXDefault|ExprWith|Materialize|CXXBind|Constant|Opaque)/;
const LABEL = /^(Case|Default|Label|Null|CXXCatch)Stmt$/;
const BINDING =
  /^(Var|ParmVar|Field|Function|CXXMethod|Typedef|TypeAlias|Enum|EnumConstant|Binding|TemplateTypeParm)Decl$/;

function spanOf(begin: Location = {}, end: Location = {}): Span[] {
  if (begin.includedFrom || begin.offset === undefined || end.offset === undefined) return [];
  return [[begin.offset, end.offset + (end.tokLen ?? 0)]];
}

function collect(entry: Entry, parent: Entry, text: string, spans: Spans): void {
  const { kind = "", name, loc, range, inner = [] } = entry;
  if (entry.isImplicit || entry.implicit || loc?.includedFrom) return;
  const own = spanOf(range?.begin, range?.end);
  const isFunction = /^(Function|CXX(Method|Constructor|Destructor))Decl$/.test(kind) &&
    !/Template/.test(parent.kind ?? "") && inner.at(-1)?.kind === "CompoundStmt";
  if (
    isFunction || (kind.endsWith("Stmt") || parent.kind === "CompoundStmt") && !LABEL.test(kind)
  ) {
    spans.statements.push(...own);
  }
  if (EXPRESSION.test(kind) && !IMPLIED.test(kind)) {
    // A call of `operator->` is given the span of `a->`.
    spans.expressions.push(...own.filter(([, end]) => !text.endsWith("->", end)));
  }
  if (BINDING.test(kind) || entry.completeDefinition) {
    spans.binders.push(...spanOf(loc, loc).filter((span) => text.slice(...span) === name));
  }
  // An overloaded operator comes with its function, and a range loop with the code that runs it.
  const written = kind === "CXXOperatorCallExpr"
    ? inner.slice(1)
    : kind === "CXXForRangeStmt"
    ? [inner[1].inner?.[0].inner?.[0] ?? {}, { ...inner[6].inner?.[0], inner: [] }, inner[7]]
    : inner;
  for (const child of written) collect(child, entry, text, spans);
}

/** What macros expand to is left out, since it has no span in the text. */
export function clangParser(args: readonly string[]): Parser {
  // A file that brings in more standard headers has a dump of gigabytes, so it is cut off.
  const command = [
    "sh",
    "-c",
    `clang "$@" | head -c ${LARGEST_DUMP}`,
    "sh",
    "-fsyntax-only",
    "-w",
    "-Xclang",
    "-ast-dump=json",
    ...args,
    "-",
  ];
  return async (texts) => {
    const all: (Spans | null)[] = [];
    for (const text of texts) {
      const { stdout, stderr } = await pipeThrough(command, text);
      const spans = stderr || stdout.length >= LARGEST_DUMP ? null : noSpans();
      if (spans) collect(JSON.parse(stdout), {}, text, spans);
      all.push(spans);
    }
    return all;
  };
}
