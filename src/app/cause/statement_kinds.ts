import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";

const IMPORT =
  /^(?:(?:import|from|use|using|package|require)\b|(?:pub )?mod \w+;|#\s*include|(?:const|let|var|local) [^=]+= require\()/;
const EXPORT = /^(?:pub use |export (?:type )?[{*]|module\.exports = \{[\w\s,]*\}|__all__)/;
/** Members that a language calls without their name being written. */
const IMPLICIT =
  /^(?:__\w+__|constructor|initialize|operator|to_?[sS](?:tring)?|toJSON|equals|hashCode|compareTo|String|Error)$/;

export function isImplicit(member: string): boolean {
  return IMPLICIT.test(member);
}

/** As `parser.add_argument("--top")` does, for the command line. */
export function declaresOption({ text }: Node): boolean {
  return /^[\w.]+\.(?:add_?argument|option|on)\(\s*["']-/i.test(text);
}

export function isExport({ text }: Node): boolean {
  return EXPORT.test(text);
}

export function isImportOrExport(node: Node): boolean {
  return IMPORT.test(node.text) || isExport(node);
}

/** A docstring: a string that is the first of several statements. `"use strict"` is none. */
export function isDocumentation({ first, last, index, next, head, file }: Node): boolean {
  return last === first + 1 && file.tokens.kinds[first] === Kind.string && index === 0 &&
    next !== undefined && !head.startsWith("use ", 1);
}
