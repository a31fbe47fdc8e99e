import { assert, assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { evaluatorNeeds } from "../../src/evaluator/needs.ts";
import { exists, readTree, testInFolder, text, writeTree } from "../workspace/folders.ts";
import {
  IN_GROUP,
  isAlive,
  leaving,
  linesOf,
  linux,
  OUT_OF_GROUP,
  pause,
  program,
  until,
  untilAllEnded,
  withPool,
} from "./running.ts";

const ALL = [...IN_GROUP, ...OUT_OF_GROUP];
const HANG = `trap "" TERM; echo $$ >>"$OUT/pids"; touch "$OUT/hanging"; sleep 100`;
const test = (name: string, body: (cwd: string) => Promise<void>, ignore = false) =>
  testInFolder(name, body, !linux || ignore);

function runOnce(cwd: string, script: string, flags?: string[]) {
  writeTree(cwd, { input: "", "tmp/": "" });
  const [deno, ...args] = program("run_once", flags);
  return new Deno.Command(deno, {
    args: [...args, "sh", "-c", script],
    cwd,
    env: { OUT: cwd, TMPDIR: join(cwd, "tmp"), LD_LIBRARY_PATH: "" },
    stdout: "piped",
  }).spawn();
}

test("what a test leaves behind ends with it", async (cwd) => {
  await withPool(cwd, [leaving(ALL, "echo done")], {}, async ({ run }) => {
    assertEquals(text((await run()).stdout.bytes), "done\n");
    await untilAllEnded(cwd);
  });
});

test("a stray that holds no pipe ends without waiting for the pool to close", async (cwd) => {
  await withPool(cwd, [leaving(OUT_OF_GROUP.slice(-1), "true")], {}, async ({ run }) => {
    await run();
    await untilAllEnded(cwd);
  });
});

test("a timeout ends the whole tree", async (cwd) => {
  await withPool(cwd, [leaving(ALL, HANG)], {}, async ({ run }) => {
    assertEquals((await run({ timeoutMilliseconds: 500 })).outcome.kind, "timeout");
    await untilAllEnded(cwd);
  });
});

test("cancelling ends the whole tree, down to a child with no mark left", async (cwd) => {
  const unmarked = `env -i OUT="$OUT" ${OUT_OF_GROUP[2]}`;
  await withPool(cwd, [leaving([...ALL, unmarked], HANG)], {}, async ({ run }) => {
    const controller = new AbortController();
    const rejected = assertRejects(() => run({ signal: controller.signal }));
    await until("the test hangs", () => exists(join(cwd, "hanging")));
    controller.abort();
    await rejected;
    await untilAllEnded(cwd);
  });
});

test("a sweep spares the helpers of a running test, and a bystander in a copy", async (cwd) => {
  const waiting = `echo "$PWD" >"$OUT/copy"; until [ -e "$OUT/go" ]; do sleep 0.01; done`;
  let bystander: Deno.ChildProcess | undefined;
  await withPool(cwd, [leaving(ALL, waiting), "sleep 100"], { jobs: 2 }, async ({ run }) => {
    const running = run();
    await until("the test waits", () => linesOf(join(cwd, "copy")).length);
    const options = { args: ["100"], cwd: linesOf(join(cwd, "copy"))[0] };
    bystander = new Deno.Command("sleep", options).spawn();
    await run({ command: 1, timeoutMilliseconds: 10 });
    await pause(150);
    assert(linesOf(join(cwd, "pids")).every(isAlive));
    writeTree(cwd, { go: "" });
    await running;
  });
  await untilAllEnded(cwd);
  bystander!.kill("SIGTERM");
  assertEquals((await bystander!.status).signal, "SIGTERM");
});

for (const signal of ["SIGKILL", "SIGTERM", "SIGINT"] as const) {
  test(`an mbr that dies of ${signal} leaves no process and no temporary file`, async (cwd) => {
    const mbr = runOnce(cwd, leaving(ALL, `mkdir -p a/b; chmod 555 a; ${HANG}`));
    await until("the test hangs", () => exists(join(cwd, "hanging")));
    mbr.kill(signal);
    await mbr.output();
    await untilAllEnded(cwd);
    await until("the copies are gone", () => [...Deno.readDirSync(join(cwd, "tmp"))].length === 0);
  });
}

test("with the least permissions, groups still end", async (cwd) => {
  const { run } = evaluatorNeeds({
    commands: [{ argv: ["sh"], program: "searched", absolute: [] }],
  });
  assertEquals(run, ["sh", "kill"]);
  const flags = [
    `--allow-read=input,tmp`,
    `--allow-write=tmp`,
    `--allow-run=${run}`,
    "--no-prompt",
  ];
  const { stdout } = await runOnce(cwd, leaving(IN_GROUP, "exit 3"), flags).output();
  assertEquals(JSON.parse(text(stdout)), { kind: "exit", code: 3 });
  await untilAllEnded(cwd);
  assertEquals(readTree(join(cwd, "tmp")), {});
}, !exists("/bin/kill"));

test("without /proc, as on macOS, ps finds the strays", async (cwd) => {
  const marked = OUT_OF_GROUP.filter((way) => !way.startsWith("env -i"));
  const flags = ["--allow-read=input,tmp", "--allow-write=tmp", "--allow-run", "--no-prompt"];
  const { success } = await runOnce(cwd, leaving([...IN_GROUP, ...marked], "true"), flags).output();
  assert(success);
  await untilAllEnded(cwd);
}, !exists("/bin/ps"));
