// The MoonBit compiler has no option to print its tree. Its bundle holds a visitor for the tree,
// which this runs over a parsed file, with some of its methods wrapped.
// deno-lint-ignore-file no-explicit-any
import { createRequire } from "node:module";
import { join } from "@std/path";
import { unpacked } from "../findings/packages.ts";
import { noSpans, offsetsIn, type Parser, type Span } from "./spans.ts";

/** The minified names below are those of this very build. */
const COMPILER = "npm:@moonbit/moonc-worker@0.1.202609154";
const PATCHES = [
  ["return c4(0,b,aeo)", "return module.visitor=c4(0,b,aeo)"],
  [
    "return f?keV(e):ker(e)",
    "module.parsed={files:e,ofExpression:dp,ofDefinition:a1O};return keV(e)",
  ],
];
/** Expressions whose last child is the rest of their block. */
const CHAINING = ["sequence", "let", "letmut", "letfn", "letand", "guard", "defer", "errdefer"];

interface Expression {
  readonly span: Span;
  readonly children: Expression[];
  kind?: string;
}

/** An OCaml object keeps each method before the hash of its name. */
function slotOf(methods: any[], name: string): number {
  const hash = [...name].reduce((sum, letter) => Math.imul(sum, 223) + letter.charCodeAt(0), 0);
  return methods.indexOf(hash << 1 >> 1) - 1;
}

export const moonbitParser: Parser = async (texts) => {
  const source = await Deno.readTextFile(join(await unpacked(COMPILER), "package/moonc-web.cjs"));
  const patched = PATCHES.reduce((code, [from, to]) => code.replace(from, to), source);
  const module: any = { exports: {} };
  new Function("module", "exports", "require", patched)(
    module,
    module.exports,
    createRequire(import.meta.url),
  );
  const methods = module.visitor[1];
  const wrap = (name: string, around: (value: any, visit: () => void) => void): void => {
    const slot = slotOf(methods, `visit_${name}`);
    const method = methods[slot];
    const wrapper = (...args: any[]) => {
      let result;
      around(args[2], () => result = method(...args));
      return result;
    };
    methods[slot] = Object.assign(wrapper, { l: method.length });
  };

  let spans = noSpans();
  let offset = offsetsIn("");
  /** Lines are counted from that of the `///|` before the definition. */
  let firstLine = 1;
  const open: Expression[] = [];
  const spanOf = ([, ...ends]: number[]): Span =>
    ends.map((at) => offset((at >> 16) + firstLine, at & 0xffff)) as any;
  const addStatement = ({ span, kind }: Expression): void =>
    void (kind ?? spans.statements.push(span));
  for (const kind of [...CHAINING, "unit"]) {
    wrap(`Pexpr_${kind}`, (_, visit) => (open.at(-1)!.kind = kind, visit()));
  }
  wrap(
    "binder",
    (
      binder,
      visit,
    ) => (/^(self|_)$/.test(binder[1]) || spans.binders.push(spanOf(binder[2])), visit()),
  );
  wrap("expr", (value, visit) => {
    const own: Expression = { span: spanOf(module.parsed.ofExpression(value)), children: [] };
    open.at(-1)?.children.push(own);
    open.push(own);
    visit();
    open.pop();
    const { span, kind, children } = own;
    if (!kind) spans.expressions.push(span);
    if (kind === "let" || kind === "letmut") spans.statements.push([span[0], children[0].span[1]]);
    (kind === "sequence" ? children : kind ? children.slice(-1) : []).forEach(addStatement);
  });

  return texts.map((text) => {
    [spans, offset] = [noSpans(), offsetsIn(text)];
    module.exports.genTestInfo({ mbtFiles: [["a.mbt", text]] });
    for (let list = module.parsed.files[1][2]; list; list = list[2]) {
      const [, base, definition] = list[1];
      firstLine = base[3];
      spans.statements.push(spanOf(module.parsed.ofDefinition(definition)));
      methods[slotOf(methods, "visit_impl")](module.visitor, 0, definition);
    }
    return spans;
  });
};
