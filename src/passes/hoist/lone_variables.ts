import { replace } from "../../edit/changes.ts";
import { best } from "../../edit/limits.ts";
import type { Edit } from "../../edit/pass.ts";
import { detour } from "../../edit/proposals.ts";
import { isValue } from "../../edit/roles.ts";
import { trimBlanks } from "../../source/byte_string.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { descendantsOf, isSmall } from "./distant_parts.ts";
import { outermostStatements } from "./to_the_top.ts";

const MOST_TYPES = 5;
/** Types are taken from so much of the original. */
const SAMPLE_BYTES = 16 * 1024;

const known = new WeakMap<Uint8Array, string[]>();

/**
 * Code may need a header or a macro only to declare a variable, or to pass it a constant. So the
 * last statement gives way to a variable of a type from the original: `f(-1);` → `size_t a = -1;`.
 */
export const loneVariables: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    const top = outermostStatements(document).at(-1);
    const { declarators, minimalTypes = [], values = [] } = top?.file.language.profile ?? {};
    // A declaration only helps where it is enough to compile the code.
    if (!top || !declarators || document.clues.probed?.length) return;
    const { file } = top;
    if (!file.nodes.slice(0, 1).every(isSmall)) return;
    const constants = descendantsOf(top).filter((node) => isValue(node) && isConstant(node));
    const [value = values[0]] = document.heaviest(constants, 1).map(({ text }) => text);
    const types = new Set([
      ...minimalTypes.slice(0, 1),
      ...typesIn(file, document.originalOf(file)),
    ]);
    for (const [rank, type] of [...types].entries()) {
      const text = value ? `${type} a=${value};` : `${type} a;`;
      const gain = file.text.replace(/\s/g, "").length - text.length;
      if (gain > 0) {
        yield detour({ kind: "lone variable", rank }, [top], gain, [replace(top, text)]);
      }
    }
  },
};

function isConstant({ file: { tokens }, first, last }: Node): boolean {
  return tokens.texts.slice(first, last).every((_, at) => !tokens.isName(first + at));
}

/** The commonest type of each form, such as `a`, `a::a` and `char *`, if the file does not define it. */
function typesIn({ path, language }: ParsedFile, original: Uint8Array): string[] {
  let types = known.get(original);
  if (types) return types;
  const file = new ParsedFile({ path, bytes: original.subarray(0, SAMPLE_BYTES) }, language);
  const definitions = definitionsOf(file);
  const own = new Set(definitions.map(({ name }) => name));
  const unqualified = (type: string): string =>
    trimBlanks(type.replace(/\w+/g, (word) => language.words.typeQualifiers.has(word) ? "" : word))
      .replace(/[ \t]+(?=\*)/g, "");
  const all = definitions.filter(({ role }) => /^(variable|member|parameter)$/.test(role))
    .flatMap((variable) => unqualified(typeOf(variable) ?? "") || [])
    .filter((type) => !type.split(/\W+/).some((word) => own.has(word)));
  const formOf = (type: string): string =>
    type.replace(/\w+/g, (word) => language.types.has(word) ? "0" : "a");
  const commonest = [...Map.groupBy(all, formOf).values()].flatMap((alike) =>
    best([...Map.groupBy(alike, (type) => type)], 1, ([, uses]) => uses.length).map(([type]) =>
      type
    )
  );
  known.set(original, types = best(commonest, MOST_TYPES, ({ length }) => -length));
  return types;
}
