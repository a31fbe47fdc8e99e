import type { Snapshot } from "../../workspace/snapshot.ts";
import { scriptText } from "../filing/companions.ts";
import { toolName } from "../filing/known_tools.ts";

/** The words of each command, and of each command in its shell line, script or Makefile. */
export function commandLines(snapshot: Snapshot): string[][] {
  return snapshot.commands.flatMap(({ argv }) => {
    const scripts = argv.map((word, at) => {
      if (/^-\w*c$/.test(argv[at - 1]) && /sh$/.test(argv[at - 2])) return word;
      if (/^g?make$/.test(toolName(word))) return scriptText("Makefile", snapshot);
      const isScript = at === 0 || /sh$/.test(argv[at - 1]);
      const text = isScript ? scriptText(word, snapshot) : "";
      return /^#!(?!.*sh\b)/.test(text) ? "" : text;
    }).filter(Boolean);
    const inner = scripts.join("\n").replace(/^\s*#.*/gm, "").split(/[\n;&|]+/)
      .map((line) => line.replace(/["']/g, "").trim().split(/\s+/));
    // A shell that only runs a script is no tool of its own.
    const isOnlyShell = inner.flat().some(Boolean) && /sh$/.test(argv[0]) &&
      !snapshot.files.some(({ path }) => path === argv[1]);
    return [argv.slice(isOnlyShell ? 1 : 0), ...inner].filter((words) => words.length > 0);
  });
}

/** A path as an argument that no program takes for a flag. */
export function asOperand(path: string): string {
  return path.startsWith("-") ? `./${path}` : path;
}
