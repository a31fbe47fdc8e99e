import { pipeThrough } from "../findings/checker.ts";
import { noSpans, offsetsIn, type Parser, type Span, type Spans } from "./spans.ts";

/** The tree is printed before macros are expanded or names resolved, so any single file will do. */
const COMMAND = "env RUSTC_BOOTSTRAP=1 rustc --edition=2021 -Zunpretty=ast-tree -".split(" ");

/** A struct of the dump that is still open, with what its fields have said so far. */
interface Entry {
  readonly type: string;
  readonly indent: number;
  kind?: string;
  name?: string;
  span?: Span;
}

function spansOf(text: string, dump: string): Spans {
  const offset = offsetsIn(text);
  const spans = noSpans();
  const open: Entry[] = [];
  const close = ({ type, kind, name, span }: Entry): void => {
    if (!span) return;
    if (type === "Stmt" || type === "Item") spans.statements.push(span);
    if (type === "Expr") spans.expressions.push(span);
    const binds = type === "Pat"
      ? kind === "Ident" && /^(?!self$)_?[a-z]/.test(name ?? "")
      : !/^(Stmt|Expr)$/.test(type);
    const word = binds && name && new RegExp(`\\b${name}\\b`).exec(text.slice(...span));
    if (word && !/^(Use|Impl|MacCall|Mod|ExternCrate)$/.test(kind ?? "") && name !== "_") {
      spans.binders.push([span[0] + word.index, span[0] + word.index + word[0].length]);
    }
  };
  for (const [, blanks, line] of dump.matchAll(/^( *)(.+)$/gm)) {
    const entry = open.at(-1);
    const isField = blanks.length === (entry?.indent ?? NaN) + 4;
    const span = isField &&
      /^span: <anon>:(\d+):(\d+): (\d+):(\d+)/.exec(line)?.slice(1).map(Number);
    const type = /\b(Stmt|Expr|Pat|Item|FieldDef|Variant|Attribute|Visibility) \{$/.exec(line)?.[1];
    if (entry && blanks.length === entry.indent) close(open.pop()!);
    else if (type) {
      open.push({ type, indent: blanks.length, name: /^[AV][ti]/.test(type) ? "" : undefined });
    } else if (entry && span) {
      entry.span = [offset(span[0], span[1] - 1), offset(span[2], span[3] - 1)];
    } else if (entry && isField && line.startsWith("kind: ")) {
      entry.kind = /\w+/.exec(line.slice(6))?.[0];
    } else if (entry && isField && line === "ident: None,") entry.name = "";
    else if (entry) entry.name ??= /^(?:ident: )?(\w+)#0,$/.exec(line)?.[1];
  }
  return spans;
}

/** The arguments of macros are left out, since the parser does not look into them. */
export const rustParser: Parser = async (texts) => {
  const all: (Spans | null)[] = [];
  for (const text of texts) {
    const { stdout } = await pipeThrough(COMMAND, text);
    all.push(stdout ? spansOf(text, stdout) : null);
  }
  return all;
};
