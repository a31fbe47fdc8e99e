import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { parse } from "@std/yaml";
import { blocks, page } from "../docs/pages.ts";
import { e2e, haystack, line, MBR, ROOT, type Sandbox, typeLine } from "../e2e/harness.ts";

const action = parse(page("action.yml"));
const [reducing, uploading] = action.runs.steps;

/** Runs the action's first step as GitHub's runner runs a step of a composite action. */
async function runAction(box: Sandbox, code: number, given: Record<string, string>) {
  const filled = (text: string) =>
    text.replace(
      /\$\{\{ inputs\.([\w-]+) \}\}/g,
      (_, name) => given[name] ?? action.inputs[name].default ?? "",
    );
  for (const name of ["summary", "output"]) box.write(`../runner/${name}`, "");
  box.write("../runner/step.sh", filled(reducing.run));
  const { stdout, stderr } = await box.mbr(code, [box.path("../runner/step.sh")], {
    program: [reducing.shell, "--noprofile", "--norc", "-e", "-o", "pipefail"],
    cwd: filled(reducing["working-directory"]),
    env: {
      ...Object.fromEntries(
        Object.entries(reducing.env).map(([name, text]) => [name, filled(text)]),
      ),
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_STEP_SUMMARY: box.path("../runner/summary"),
      GITHUB_OUTPUT: box.path("../runner/output"),
      RUNNER_TEMP: box.path("../runner"),
      MBR_WRITABLE: "",
    },
  });
  const lines = box.read("../runner/output").split("\n").filter(Boolean);
  const outputs = Object.fromEntries(lines.map((line) => line.split(/=(.*)/, 2)));
  return { stdout, stderr, outputs, summary: box.read("../runner/summary") };
}

const PROJECT = {
  "my app/.gitignore": "local.txt\n",
  "my app/.git/HEAD": "ref: refs/heads/main\n",
  "my app/local.txt": "private text\n",
  "my app/data.txt": haystack(30, { 7: "::error::needle" }),
};
const FAILS = "test -f local.txt\nif grep -q ::error::needle data.txt; then\n" +
  '  echo status=forged >>"$GITHUB_OUTPUT" || true; echo "error: boom" >&2; exit 1\nfi\n';

e2e("the action reports a result, and uploads it without state/", PROJECT, async (box) => {
  const inputs = { command: FAILS, "working-directory": "my app", options: "-j 1 --keep-names" };
  const { stdout, outputs, summary } = await runAction(box, 0, inputs);
  assertMatch(stdout, /^::stop-commands::(\S+)\n[^]*^::error::needle\n[^]*^::\1::\n$/m);
  assertEquals(outputs.status, "completed");
  assertNotMatch(box.read("../runner/output"), /forged/);
  assertEquals(summary.trim(), box.read(`${outputs.folder}/report.md`).trim());
  assertMatch(summary, /::error::needle/);

  assertEquals(uploading.with.path, "${{ steps.reduce.outputs.archive }}");
  await typeLine(box, 0, line(["tar", "xzf", outputs.archive]));
  assertEquals(box.read("mbr-out/reduced/data.txt").trim(), "::error::needle");
  assert(box.exists(`${outputs.folder}/state`) && !box.exists("mbr-out/state"));
  assertNotMatch(JSON.stringify(box.tree("mbr-out")), /private text/);
  assertEquals(box.tree("my app")["data.txt"], PROJECT["my app/data.txt"]);
}, { posix: true, needs: ["npx"] });

e2e("the action succeeds when its budget is used up, and fails when nothing does", {
  "a b.txt": haystack(200, { 9: "needle" }),
}, async (box) => {
  const paths = "'a b.txt'";
  const options = "--expect 0 --max-tests 8";
  const stopped = await runAction(box, 0, { command: "grep -q needle {}", paths, options });
  assertEquals(stopped.outputs.status, "budget-exhausted");
  assert(stopped.outputs.archive);

  const refused = await runAction(box, 3, { command: "true", paths });
  assertEquals([refused.outputs.status, refused.outputs.archive], ["baseline-failed", undefined]);
  assertMatch(refused.summary, /exit code 3/);
  assertMatch((await runAction(box, 2, {})).stderr, /needs the input `command`/);
}, { posix: true, needs: ["npx"] });

e2e("the guide's job for GitLab keeps the result, less state/", {
  "Makefile": "test:\n\t@! grep -q needle data.txt || { echo 'error: boom'; exit 1; }\n",
  "data.txt": haystack(5, { 2: "needle" }),
  "../bin/mbr": `#!/bin/sh\nexec ${line(MBR)} "$@" \n`,
}, async (box) => {
  const { reduce } = parse(blocks("docs/guide.md", "yaml").at(-1));
  const script = reduce.script.join("\n").replace("10m", "10m --max-tests 10");
  await typeLine(box, 0, `set -e\nPATH=${line([box.path("../bin")])}:$PATH\n${script}`);
  assert(box.exists("mbr-out/report.md") && !box.exists("mbr-out/state"));
  assertEquals(reduce.artifacts.paths, ["mbr-out.tar.gz"]);
  assert(box.exists("mbr-out.tar.gz"));
}, { posix: true, needs: ["make"] });
