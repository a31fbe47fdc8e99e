import { toolName } from "../filing/known_tools.ts";
import { cFamily } from "./c_family.ts";
import type { Compiler } from "./compiler.ts";
import { moonc } from "./moonc.ts";
import { rustc } from "./rustc.ts";

const COMPILERS = [cFamily, rustc, moonc];

export function compilerOf(program: string): Compiler | undefined {
  return COMPILERS.find(({ name }) => name.test(toolName(program)));
}
