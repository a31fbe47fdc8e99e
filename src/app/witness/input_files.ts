import { extname, normalize } from "@std/path";
import { realFiles } from "../../source/argument_list.ts";
import { scriptIndex, toolName } from "../filing/known_tools.ts";
import { commandLines } from "../startup/command_lines.ts";
import type { StartUpContext } from "../startup/context.ts";
import { decodedIn } from "./decoded_files.ts";
import { type SyntaxCheck, syntaxChecksFor } from "./table.ts";

/** Files of one language that the command reads, with the checks that may vouch for them. */
export interface InputFiles {
  readonly paths: readonly string[];
  readonly checks: readonly SyntaxCheck[];
  /** If they are decoded files, as a notebook's cells are: their extension. */
  readonly decoded?: string;
}

/** The files that the command is given, and those inside them, by language. */
export async function inputFiles({ snapshot, plan }: StartUpContext): Promise<InputFiles[]> {
  const lines = commandLines(snapshot).map(({ words, isWrapper }) => words.slice(+isWrapper));
  const files = realFiles(snapshot.files);
  const places = [...new Set(lines.flat().filter(Boolean).map(placeOf))];
  const named = files.filter(({ path }) =>
    files.length === 1 ||
    places.some((place) => place === "." || `${path}/`.startsWith(`${place}/`))
  );
  const toolsOf = (path: string) =>
    lines.flatMap((words) => {
      // In `node format.js input.js`, the tool is the script and not its interpreter.
      const script = words.length ? scriptIndex(words) : -1;
      const isInput = script > 0 && !files.some(({ path }) => path === placeOf(words[script])) &&
        words.slice(script + 1).some((word) => placeOf(word) === path);
      return words.slice(isInput ? script + 1 : 0).map(toolName);
    });
  const described = (path: string, holder = path) => ({
    path,
    checks: syntaxChecksFor(path, toolsOf(holder), lines.flat()),
    decoded: holder === path ? undefined : extname(path),
  });

  const inside = plan.options.noViews ? [] : [...await decodedIn(named)];
  // A command that names no file, as `moon check`, reads those of its tool's own language.
  const found = named.length === 0
    ? files.map(({ path }) => described(path))
      .filter(({ checks }) => checks.some(({ isSame }) => isSame))
    : [
      ...named.map(({ path }) => described(path)),
      ...inside.flatMap(([holder, parts]) => parts.map(({ path }) => described(path, holder))),
    ];
  const groups = Map.groupBy(
    found.filter(({ checks }) => checks.length > 0),
    ({ checks, decoded }) => JSON.stringify([checks, decoded]),
  );
  return Array.from(groups.values(), (group) => (
    { paths: group.map(({ path }) => path), checks: group[0].checks, decoded: group[0].decoded }
  ));
}

function placeOf(word: string): string {
  return normalize(word).replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
}
