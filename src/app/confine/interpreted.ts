import type { Snapshot } from "../../workspace/snapshot.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { scriptIndex } from "../filing/known_tools.ts";

/** Whether the command is an interpreter, and one of the reducible files its script. */
export function startsInterpreterOnInput({ commands, files }: Snapshot): boolean {
  const { argv } = commands[MAIN_COMMAND];
  const script = argv[scriptIndex(argv)]?.replace(/^\.\//, "");
  const module = script?.replaceAll(".", "/");
  const entries = argv.includes("-m") ? [`${module}.py`, `${module}/__main__.py`] : [script];
  return files.some(({ path }) => entries.includes(path));
}
