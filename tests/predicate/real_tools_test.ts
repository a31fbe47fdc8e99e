import { assertEquals } from "@std/assert";
import { decideFailure } from "../../src/predicate/decide_failure.ts";
import { describeFailure, failureFlags } from "../../src/predicate/describe_failure.ts";
import { createMatcher } from "../../src/predicate/matcher.ts";
import { filesOf, kept, rulesOf, seen } from "./observations.ts";
import { TOOL_CASES, type ToolCase } from "./tool_cases.ts";

function isInstalled({ command }: ToolCase): boolean {
  if (Deno.build.os === "windows") return false;
  const args = ["-c", `command -v ${command.split(" ")[0]}`];
  return new Deno.Command("sh", { args }).outputSync().success;
}

async function run({ command, file, support }: ToolCase, text: string) {
  const workspace = await Deno.realPath(await Deno.makeTempDir());
  try {
    for (const { path, bytes } of filesOf({ ...support, [file]: text })) {
      await Deno.writeFile(`${workspace}/${path}`, bytes);
    }
    const { code, stdout, stderr } = await new Deno.Command("sh", {
      args: ["-c", command],
      cwd: workspace,
    })
      .output();
    return seen({ code, stdout, stderr, workspace });
  } finally {
    await Deno.remove(workspace, { recursive: true });
  }
}

for (const tool of TOOL_CASES) {
  Deno.test(tool.name, { ignore: !isInstalled(tool) }, async () => {
    const { file, original, same, other, subtle = [] } = tool;
    const subject = { inputs: filesOf({ [file]: original }), support: filesOf(tool.support ?? {}) };
    const trials = [{ observation: await run(tool, original) }];
    const inferred = kept(decideFailure({}, trials, subject));
    const pasted = kept(decideFailure(rulesOf(failureFlags(inferred)), trials, subject));
    for (const text of [...same, ...other, ...subtle]) {
      const observation = await run(tool, text);
      for (const failure of subtle.includes(text) ? [inferred] : [inferred, pasted]) {
        const match = createMatcher(failure).match(observation, () => filesOf({ [file]: text }));
        const context = [text, JSON.stringify(match), ...describeFailure(failure)].join("\n");
        assertEquals(match.matches, same.includes(text), context);
      }
    }
  });
}
