import type { File } from "../../../src/predicate/masking/vocabulary.ts";
import { encode } from "../../../src/source/utf8.ts";

/** A failure of a real tool, another that looks like it, and the first one on a smaller input. */
export interface TwinCase {
  readonly name: string;
  readonly original: File;
  readonly twin: File;
  readonly short: File;
  readonly support: readonly File[];
  /** The lines `key: value` at its top, as `cases/README.md` lists them. */
  readonly fields: Readonly<Record<string, string | undefined>>;
}

/** Reads a file of cases, such as `twins` for `cases/twins.txt`. */
export function twinCases(collection: string): TwinCase[] {
  const text = Deno.readTextFileSync(new URL(`../../cases/${collection}.txt`, import.meta.url));
  const cases: TwinCase[] = [];
  for (const section of text.split(/^=== /m).slice(1)) {
    const [[name, top], ...parts] = section.split(/^--- /m).map(titled);
    const fields = Object.fromEntries(
      top.trim().split("\n").map((line) => line.split(/: (.*)/, 2)),
    );
    const model = cases.find((other) => other.name === fields.like);
    if (model) {
      cases.push({ ...model, name, fields: { ...model.fields, ...fields } });
      continue;
    }
    const [path, source] = parts[0];
    const input = (text: string): File => ({ path, bytes: encode(text) });
    const [from, to] = fields.twin.split(" => ");
    cases.push({
      name,
      fields,
      original: input(source),
      twin: input(source.replace(from, () => to)),
      short: input(parts.at(-1)![1]),
      support: parts.slice(1, -1)
        .map(([title, text]) => ({ path: title.replace("support ", ""), bytes: encode(text) })),
    });
  }
  return cases;
}

function titled(part: string): [title: string, text: string] {
  const end = part.indexOf("\n");
  return [part.slice(0, end), `${part.slice(end + 1).trimEnd()}\n`];
}
