import { isAbsolute, resolve } from "@std/path";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import { placeInside, type Root } from "../../workspace/places.ts";
import { rewriteCommand } from "../../workspace/rewrite_command.ts";
import type { Command } from "../../workspace/snapshot.ts";
import { toolName } from "../filing/known_tools.ts";

/** What stands before a script that is run. Before any other, it may be a file to edit. */
const INTERPRETER =
  /^(?:python[\d.]*|(?:ba|z|da)?sh|node|ruby|perl|lua[\d.]*|php|bun|(?:deno|uv|bun) run)(?: -[AuB]| --\S+)*$/;
const SCRIPT = /\.(?:py|sh|[cm]?[jt]s|rb|pl|lua|php)$/i;

/** An editor's words, with the real paths of its program and script, which are not in the copy. */
export function locatedEditor([program, ...args]: readonly string[], cwd = "."): string[] {
  const isScript = (word: string, at: number) =>
    SCRIPT.test(word) && !/^\w{2,}:/.test(word) &&
    INTERPRETER.test([toolName(program), ...args.slice(0, at)].join(" "));
  return [
    /[\\/]/.test(program) ? resolve(cwd, program) : program,
    ...args.map((word, at) => isScript(word, at) ? resolve(cwd, word) : word),
  ];
}

/** Points each argument that names a PATH, or a file in one, at the copy: an editor writes to it. */
export function editorCommand(
  typed: readonly string[],
  cwd: string,
  { top, roots }: Surroundings,
): Command {
  const words = locatedEditor(typed, cwd);
  const extras = words.filter((word, at) => word === typed[at]).flatMap((word): Root[] => {
    if (!isAbsolute(word) && !word.startsWith("..")) return [];
    const source = resolve(cwd, word);
    return roots.flatMap((root) => {
      const below = placeInside(root.source, source) ??
        placeInside(resolve(cwd, root.typed), source);
      const place = [root.place, below].filter(Boolean).join("/");
      return below === undefined ? [] : [{ typed: word, source, place, isFolder: false }];
    });
  });
  return rewriteCommand(words, { cwd, top, paths: roots, extras, entries: new Map() });
}
