import { toByteString } from "../source/byte_string.ts";
import { pairView } from "./pair.ts";
import type { View } from "./view.ts";

/** Programs that undo each other for the files that start with some bytes, used if installed. */
function tools(magic: string, decode: string, encode: string, extension?: string): View {
  return pairView({
    name: decode.split(" ")[0],
    decode: decode.split(" "),
    encode: encode.split(" "),
    extension,
    isOptional: true,
    claims: ({ bytes }) => toByteString(bytes.subarray(0, magic.length)) === magic,
  });
}

const WASM = "\0asm";

/** Of two pairs for one format, the second is used if the first is missing or loses the failure. */
export const TOOL_VIEWS: readonly View[] = [
  // With names, a deletion does not change what the other references mean.
  tools(
    WASM,
    "wasm2wat --enable-all --fold-exprs --generate-names {in}",
    "wat2wasm --enable-all {in} -o {out}",
    ".wat",
  ),
  tools(WASM, "wasm-dis --all-features {in}", "wasm-as --all-features {in} -o {out}", ".wat"),
  tools("BC\xc0\xde", "llvm-dis", "llvm-as -o {out}", ".ll"),
  tools("\xfd7zXZ\0", "xz -dc", "xz -c -1"),
  tools("BZh", "bzip2 -dc", "bzip2 -c"),
  tools("\x28\xb5\x2f\xfd", "zstd -dc", "zstd -c --no-check"),
];
