import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { reduceCommand } from "../../../mod.ts";
import { e2e, flagsFor, isBinary, line, lockedDown, MBR, ROOT } from "../harness.ts";

const RECIPES = join(ROOT, "tools", "editors");
const FILES = { "data/in.txt": "hay\nthe long way\n" };
const TEST = ["--expect", "0", "--", "grep", "-E", "the long way|short", "data/in.txt"];
const POSIX = { posix: true };

const EDITOR = `const told = ["ATTEMPT", "FILES", "COMMAND", "FAILURE", "OUTPUT"];
append(outside("log"), told.map((name) => Deno.env.get("MBR_" + name)).join("|") + "\\n");
Deno.writeTextFileSync(args[0], "one\\ntwo\\nshort\\nthree\\n");`;
const EITHER = `const found = /the long way|short/.exec(read(args[0]));
found ? console.log(found[0]) : exit(1);`;

e2e(
  "an editor is told the failure, runs in a copy, and is not asked again by resume",
  FILES,
  async (box) => {
    const editor = line([...box.script(EDITOR), box.path("data/in.txt")]);
    const test = ["--expect", "0", "--", ...box.script(EITHER), "data/in.txt"];
    const args = ["data", "-j1", "--only-pass", "line", "--edit-with", editor, ...test];
    await box.mbr(0, args, isBinary ? {} : lockedDown(await flagsFor(box, args)));
    assertEquals(box.read("mbr-out/reduced/data/in.txt").trim(), "short");
    assertEquals(box.read("data/in.txt"), FILES["data/in.txt"]);
    const log = box.read("../log");
    assertMatch(log, /^1\|data\/in.txt\|deno run .* data\/in.txt\|.*0.*\|the long way\n/);

    const { tests: before } = box.read("mbr-out/events.ndjson").trim().split("\n")
      .map((event) => JSON.parse(event)).find(({ pass }) => pass === "edit-with");
    box.write("../log", "");
    await box.mbr(4, ["-o", "parts", "--max-tests", `${before}`, ...args]);
    assert(box.read("../log"));
    await box.mbr(0, ["resume", "parts", "-j0", "--worker", line([...MBR, "worker"])]);
    assertEquals(box.read("../log"), log);
    assertEquals(box.tree("parts/reduced"), box.tree("mbr-out/reduced"));
  },
);

e2e("an editor that fails, hangs or writes rubbish costs one notice", FILES, async (box) => {
  Deno.writeTextFileSync(box.path("crlf.sh"), "#!/bin/sh\r\n", { mode: 0o755 });
  const troubles = {
    "./crlf.sh": "cannot start: its first line ends in CRLF",
    "no-such-editor": "cannot start",
    "sh -c 'echo short >data/in.txt; echo oops >&2; exit 3'": "it printed: oops",
    "sleep 100": "is not asked again",
    "sh -c 'echo $MBR_ATTEMPT >data/in.txt'": "loses the failure",
    [String.raw`sh -c 'printf "short\377" >data/in.txt'`]: "not UTF-8",
    "sh -c 'yes short | head -c 3000000 >data/in.txt'": "wrote more than",
    "sh -c 'rm data/in.txt; mkfifo data/in.txt'": "no regular file",
    "rm -r data": "removed every file",
  };
  const notices = [];
  const { status, result } = await reduceCommand({
    cwd: box.folder,
    paths: ["data"],
    command: TEST.slice(3),
    expect: 0,
    editWith: Object.keys(troubles),
    editTimeoutMilliseconds: 1500,
    onEvent: ({ message }) => message?.startsWith("the editor") && notices.push(message),
  });
  assertEquals(status, "completed");
  assertEquals(new TextDecoder().decode(result["data/in.txt"]).trim(), "the long way");
  assertEquals(notices.length, Object.keys(troubles).length, notices.join("\n"));
  Object.values(troubles).forEach((text, at) => assertStringIncludes(notices[at], text));
}, POSIX);

e2e("the recipe for clang_delta makes an edit that needs types", {
  "bug.c": "struct S { int a; };\nstruct S s;\nint f(void) { return s.a / 0; }\n",
}, async (box) => {
  const editor = line([join(RECIPES, "clang_delta.sh"), "union-to-struct", "aggregate-to-scalar"]);
  const gcc = ["gcc", "-Werror=div-by-zero", "-fsyntax-only", "bug.c"];
  await box.mbr(0, ["bug.c", "--only-pass", "line", "--edit-with", editor, "--", ...gcc]);
  assertMatch(box.read("mbr-out/reduced/bug.c"), /^\s*int s_0;\s+int f\(void\) { return s_0 \/ 0/);
}, { ...POSIX, needs: ["gcc", "cvise"] });

e2e("the recipe for a model server works with a mock of one", FILES, async (box) => {
  const asked = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    asked.push({ path: new URL(request.url).pathname, ...await request.json() });
    const content = asked.length === 1 ? "I cannot." : "Here:\n```text\nvery short\n```\n";
    return Response.json({ choices: [{ message: { role: "assistant", content } }] });
  });
  try {
    const url = `http://127.0.0.1:${server.addr.port}/v1`;
    const editor = line(["python3", join(RECIPES, "ask_model.py"), url, "tiny"]);
    const { stderr } = await box.mbr(0, ["data", "--edit-with", editor, ...TEST]);
    assertStringIncludes(stderr, "the answer has no code block");
  } finally {
    await server.shutdown();
  }
  assertEquals(box.read("mbr-out/reduced/data/in.txt").trim(), "short");
  assertEquals([asked[0].path, asked[0].model], ["/v1/chat/completions", "tiny"]);
  assertStringIncludes(asked[0].messages[0].content, "```\nthe long way");
}, { ...POSIX, needs: ["python3"] });
