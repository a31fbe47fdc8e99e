import { existsSync } from "node:fs";
import { join } from "@std/path";
import type { Observation } from "../../../src/model/observation.ts";
import { Refusal } from "../../../src/model/refusal.ts";
import { type DebuggerName, DEBUGGERS } from "../../../src/predicate/debuggers/debugger.ts";
import { stackReport } from "../../../src/predicate/debuggers/stack_report.ts";
import type { File } from "../../../src/predicate/masking/vocabulary.ts";
import { withMoonc } from "../../../tools/moonc/with_moonc.ts";
import { run } from "../../../tools/run.ts";
import { CACHE } from "../../cases.ts";
import { writeFiles } from "../../files.ts";
import { interruption, withScratch } from "../../supervise.ts";
import type { TwinCase } from "./twin_cases.ts";

const TOOLS = join(CACHE, "twins");
/** Recent releases, most of them the newest when the cases were written. The other tools are Debian 12's. */
const CONDA = [
  ...["go-nocgo=1.26.3", "lldb=21.1.8", "mypy=2.3.0", "nodejs=24", "pytest=9.1.1", "python=3.11"],
  ...["ruff=0.16.9", "shellcheck=0.11.0"],
];
const NPM = `@biomejs/biome@2.6.12 ava@7.0.0 coffeescript@2.7.1 esbuild@0.28.2 eslint@10.17.0
  jasmine@7.1.0 jest@30.5.2 less@4.10.0 mocha@12.0.3 prettier@3.10.3 sass@1.109.0 stylelint@17.16.0
  typescript@7.1.2 uvu@0.5.6 vitest@5.1.2 handlebars@4.7.10 js-yaml@5.6.2 markdownlint-cli@0.48.0
  oxlint@1.100.0 qunit@3.0.0 rollup@4.71.1 tape@5.12.0 terser@5.51.4`.split(/\s+/);
const PATH = [join(TOOLS, "node_modules/.bin"), join(TOOLS, "conda/bin"), Deno.env.get("PATH")]
  .join(":");
const NOT_FOUND = 127;

export async function installTools(): Promise<void> {
  if (!existsSync(join(TOOLS, "conda"))) {
    await run([
      "micromamba",
      "create",
      "-qyp",
      join(TOOLS, "conda"),
      "-c",
      "conda-forge",
      ...CONDA,
    ]);
  }
  if (!existsSync(join(TOOLS, "node_modules"))) {
    await run(["npm", "install", "--no-audit", "--no-fund", "--prefix", TOOLS, ...NPM]);
  }
}

/** Runs a case's command on these inputs in a fresh folder. With a debugger, its report counts. */
export function runTool(described: TwinCase, inputs: readonly File[]): Promise<Observation> {
  const { name, support, fields: { run: line, setup = ":", needs, moonc } } = described;
  const debuggerName = described.fields.debugger as DebuggerName | undefined;
  const runWith = (MOONC: string) =>
    withScratch(async (scratch) => {
      const folders = { workspace: join(scratch, "copy"), tmp: join(scratch, "tmp") };
      writeFiles(folders.workspace, [...inputs, ...support]);
      await Deno.mkdir(folders.tmp);
      const args = debuggerName
        ? ["-c", `${setup}\n${DEBUGGERS[debuggerName].script("SIGSEGV")}`, "sh", line!]
        : ["-c", `${setup}\n${line}`];
      const env = { PATH, TOOLS, MOONC, TMPDIR: folders.tmp };
      const { code, stdout, stderr } = await new Deno.Command("sh", {
        args,
        cwd: folders.workspace,
        env,
        stdin: "null",
      }).output();
      interruption.signal.throwIfAborted();
      if (code === NOT_FOUND && inputs[0] === described.original) {
        throw new Refusal(`the tool of ${name} is not installed`, {
          hint: needs ? `apt-get install ${needs}` : "install the packages that .ci/run lists",
        });
      }
      const observation: Observation = {
        outcome: { kind: "exit", code },
        stdout: { bytes: stdout, truncated: false },
        stderr: { bytes: stderr, truncated: false },
        milliseconds: 0,
        folders,
      };
      return debuggerName && stackReport(observation, debuggerName, "SIGSEGV") || observation;
    });
  return moonc ? withMoonc(runWith) : runWith("");
}
