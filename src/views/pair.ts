import type { SourceFile } from "../source/file_set.ts";
import { baseName, named } from "./names.ts";
import type { View } from "./view.ts";

/** Two programs that undo each other, such as `wasm2wat` and `wat2wasm`. */
export interface Pair {
  readonly name: string;
  readonly decode: readonly string[];
  readonly encode: readonly string[];
  /** Of the decoded file, with its dot. It chooses the language. Without one, `a.c.xz` gives `a.c`. */
  readonly extension?: string;
  /** A pair that nobody asked for is passed over unless both programs are installed. */
  readonly isOptional?: boolean;
  claims(file: SourceFile): boolean;
}

/** A file as what one program makes of it. */
export function pairView({ name, decode, encode, extension, isOptional, claims }: Pair): View {
  return {
    name,
    staysValid: true,
    claims,
    async open(file, { programs }) {
      if (!programs || isOptional && !(programs.has(decode[0]) && programs.has(encode[0]))) {
        return [];
      }
      const bytes = await programs.convert(decode, file);
      return [{
        description: `the output of ${decode[0]}, which ${encode[0]} encodes for each test`,
        files: [
          extension === undefined
            ? named(baseName(file).replace(/(?<=[^.])\.\w+$/, ""), bytes)
            : { path: `decoded${extension}`, bytes },
        ],
        encode: ([decoded], signal) => programs.convert(encode, decoded, signal),
      }];
    },
  };
}
