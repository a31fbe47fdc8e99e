// deno-lint-ignore-file no-explicit-any
import { noSpans, type Parser, type Span, type Spans } from "./spans.ts";

const BINDING = new RegExp(
  "^(Variable|Function|Class|Interface|TypeAlias|Enum|Property|Method)(Declaration|Signature)$|" +
    "^(Parameter|TypeParameter|BindingElement|EnumMember|Import(Clause|Specifier)|NamespaceImport)$",
);

function spansOf(ts: any, name: string, text: string): Spans | null {
  const source = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  if (source.parseDiagnostics.length) return null;
  const spans = noSpans();
  const spanOf = (node: any): Span => [node.getStart(), node.end];
  const visit = (node: any): void => {
    const isStatement = ts.isStatement(node) && !ts.isLabeledStatement(node);
    if (isStatement || ts.isClassElement(node)) spans.statements.push(spanOf(node));
    else if (ts.isExpressionNode(node)) spans.expressions.push(spanOf(node));
    if (BINDING.test(ts.SyntaxKind[node.kind]) && node.name && ts.isIdentifier(node.name)) {
      spans.binders.push(spanOf(node.name));
    }
    // The name after a dot and the name of a tag are no expressions of their own.
    const label = ts.isPropertyAccessExpression(node) ? node.name : node.tagName;
    ts.forEachChild(node, (child: any) => void (child !== label && visit(child)));
  };
  visit(source);
  return spans;
}

/** `ts` is the `typescript` package. The name's extension says which dialect the texts are in. */
export function typescriptParser(ts: any, name: string): Parser {
  return (texts) => Promise.resolve(texts.map((text) => spansOf(ts, name, text)));
}
