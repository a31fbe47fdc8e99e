import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { join } from "@std/path";
import fc from "fast-check";
import { CappedOutput } from "../../src/evaluator/capture.ts";
import { encode } from "../../src/source/utf8.ts";
import { exists, readTree, testInFolder, text, windows, writeTree } from "../workspace/folders.ts";
import { linesOf, linux, pause, program, withPool } from "./running.ts";

const test = (name: string, body: (cwd: string) => Promise<void>) =>
  testInFolder(name, body, windows);

test("each run has a fresh copy, and the user's files stay as they were", async (cwd) => {
  const files = { input: "original", small: "s", large: "l".repeat(2_000_000) };
  writeTree(cwd, files);
  const script = `cat input small; wc -c <large | tr -d ' '; ls . "$TMPDIR" .. | wc -l | tr -d ' '
    for f in input small large new "$TMPDIR/x" ../y; do echo spoilt >>"$f"; done`;
  let scratch = "";
  await withPool(cwd, [script], { workspace: "." }, async ({ run, snapshot, pool }) => {
    const edits = [{ file: 0, start: 1, end: 7, text: encode("-") }];
    const edited = await run({ candidate: { base: snapshot.files, edits } });
    assertEquals(text(edited.stdout.bytes), "o-ls2000000\n10\n");
    assertEquals(text((await run()).stdout.bytes), "originals2000000\n10\n");
    scratch = pool.scratchPath!;
  });
  assert(!exists(scratch));
  assertEquals(readTree(cwd), files);
});

test("a run gets its folders, variables and stdin", async (cwd) => {
  const commands = [["printenv", "PWD", "TMPDIR", "A"], ["cat"], ["echo", join(cwd, "input")]];
  await withPool(cwd, commands, { env: { A: "$b c" }, stdin: true }, async ({ run }) => {
    const { stdout, folders } = await run();
    assertEquals(text(stdout.bytes), `${folders.workspace}\n${folders.tmp}\n$b c\n`);
    assertEquals(text((await run({ command: 1 })).stdout.bytes), "original");
    const echo = await run({ command: 2 });
    assertEquals(text(echo.stdout.bytes), `${echo.folders.workspace}/input\n`);
  });
  await withPool(cwd, [["cat"]], {}, async ({ run }) => {
    assertEquals(text((await run()).stdout.bytes), "");
  });
});

test("support files keep their times, and the candidate is newer", async (cwd) => {
  writeTree(cwd, { input: "", a: "", b: "", future: "" });
  for (const [name, time] of Object.entries({ a: 2000, b: 1000, future: 4e9 })) {
    Deno.utimeSync(join(cwd, name), time, time);
  }
  await withPool(cwd, [["ls", "-t"]], { workspace: "." }, async ({ run }) => {
    const candidate = { base: [{ path: "input", bytes: Uint8Array.of(10) }], edits: [] };
    assertEquals(text((await run({ candidate })).stdout.bytes), "input\nfuture\na\nb\n");
  });
});

test("a complaint about space is a verdict while the disk has room", async (cwd) => {
  await withPool(cwd, ["echo No space left on device >&2; exit 1"], {}, async ({ run }) => {
    assertEquals((await run()).outcome, { kind: "exit", code: 1 });
  });
});

test("a command need not read a large stdin", async (cwd) => {
  writeTree(cwd, { input: "x".repeat(2 ** 20) });
  await withPool(cwd, ["exit 3", "sleep 100"], { stdin: true }, async ({ run }) => {
    assertEquals((await run()).outcome, { kind: "exit", code: 3 });
    assertEquals((await run({ command: 1, timeoutMilliseconds: 50 })).outcome.kind, "timeout");
  });
});

test("exits, signals and failed launches are told apart", async (cwd) => {
  writeTree(cwd, {
    plain: "",
    crlf: "#!/bin/sh\r\n",
    bare: "exit 7",
    "in/t.sh": "#!/bin/sh\nexit 5",
  });
  Deno.chmodSync(join(cwd, "bare"), 0o755);
  const cases: [string | string[], string][] = [
    ["exit 126", "exit 126"],
    ["/no/such/program", "exit 127"],
    ["kill -SEGV $$", "signal SIGSEGV"],
    ["kill -KILL $$", "signal SIGKILL"],
    [["./in/t.sh"], "exit 5"],
    [["no-such-program-here"], "launch-failed"],
    [["./plain"], "launch-failed"],
    [["./crlf"], "launch-failed"],
  ];
  if (linux) {
    cases.push([["./bare"], "exit 7"], ["kill -40 $$", "signal SIGRT"]);
    cases.push(["setsid no-such-shell", "exit 127"]);
  }
  await withPool(cwd, cases.map(([command]) => command), { with: ["in"] }, async ({ run }) => {
    for (const [command, [typed, expected]] of cases.entries()) {
      const { outcome } = await run({ command });
      const seen = "reason" in outcome ? outcome.kind : Object.values(outcome).join(" ");
      assertEquals(seen, expected, String(typed));
    }
  });
});

test("both streams are drained at once, and keep their start and end", async (cwd) => {
  const flood = `printf start >&2; head -c 500000 /dev/zero >&2; printf 'the end' >&2; printf hi`;
  await withPool(cwd, [flood, ["yes"]], { outputLimit: 10 }, async ({ run }) => {
    const { stdout, stderr } = await run();
    assertEquals([text(stdout.bytes), stdout.truncated], ["hi", false]);
    assertEquals([text(stderr.bytes), stderr.truncated], ["start\ne end", true]);
    const endless = await run({ command: 1, timeoutMilliseconds: 200 });
    assertEquals(endless.outcome.kind, "timeout");
    assert(endless.stdout.bytes.length <= 11);
  });
});

Deno.test("capped output does not depend on how it was cut into reads", () => {
  const reads = fc.array(fc.uint8Array({ maxLength: 20 }));
  fc.assert(
    fc.property(reads, fc.nat(30), (reads, limit) => {
      const capped = new CappedOutput(limit);
      for (const read of reads) capped.add(read);
      const all = reads.flatMap((read) => [...read]);
      const truncated = all.length > limit;
      const ends = [...all.slice(0, limit + 1 >> 1), 10, ...all.slice(all.length - (limit >> 1))];
      assertEquals(capped.output, { bytes: Uint8Array.from(truncated ? ends : all), truncated });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a command that ends while mbr is busy has not timed out", async (cwd) => {
  const script = `touch "$OUT/started"; sleep 0.05; touch "$OUT/ended"`;
  await withPool(cwd, [script], {}, async ({ run }) => {
    const running = run({ timeoutMilliseconds: 300 });
    await pause(1);
    const busyUntil = Date.now() + 500;
    while (Date.now() < busyUntil || exists(join(cwd, "started")) && !exists(join(cwd, "ended")));
    assertEquals((await running).outcome, { kind: "exit", code: 0 });
  });
});

test("a pool runs no more trials at once than it has jobs", async (cwd) => {
  const script = `echo 1 >>"$OUT/log"; sleep 0.05; echo -1 >>"$OUT/log"`;
  await withPool(cwd, [script], { jobs: 3 }, async ({ run, pool }) => {
    await Promise.all(Array.from({ length: 9 }, () => run()));
    let running = 0;
    assert(linesOf(join(cwd, "log")).every((step) => (running += Number(step)) <= 3));
    assertEquals([pool.capacity, pool.shares[0].tests], [3, 9]);
  });
});

test("aborting and closing reject both running and waiting trials", async (cwd) => {
  await withPool(cwd, ["sleep 100"], {}, async ({ run, pool }) => {
    const controller = new AbortController();
    const aborted = Promise.allSettled([1, 2].map(() => run({ signal: controller.signal })));
    await pause(20);
    controller.abort("enough");
    assertEquals(await aborted, Array(2).fill({ status: "rejected", reason: "enough" }));
    const closed = Promise.all([1, 2].map(() => assertRejects(() => run(), DOMException)));
    await pool.close();
    await closed;
  });
});

test("copies can be kept as the command left them", async (cwd) => {
  let [scratch, workspace] = ["", ""];
  await withPool(cwd, ["echo made >log"], { keepCopies: true }, async ({ run, pool }) => {
    scratch = pool.scratchPath!;
    workspace = (await run()).folders.workspace;
    await run();
  });
  assertEquals(readTree(workspace), { input: "original", log: "made\n" });
  Deno.removeSync(scratch, { recursive: true });
});

test("a temporary folder that vanishes stops the run with its cause", async (cwd) => {
  await withPool(cwd, ["true"], {}, async ({ run, pool }) => {
    Deno.removeSync(pool.scratchPath!, { recursive: true });
    const refusal = await assertRejects(() => run());
    assertMatch(refusal.message, /^cannot write in /);
    assertEquals(refusal.status, "execution-failed");
  });
});

testInFolder("many runs leak no descriptor and no folder", async (cwd) => {
  const [deno, ...args] = program("count_leaks");
  const { stdout } = await new Deno.Command(deno, { args, cwd, stderr: "inherit" }).output();
  const { descriptors, folders } = JSON.parse(text(stdout));
  assert(descriptors < 20 && folders < 12, text(stdout));
}, !linux);
