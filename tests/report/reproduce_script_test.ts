import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { renderReproduceScript } from "../../src/report/reproduce_script.ts";
import { byPath, filesOf, HOSTILE, inFolder, readFiles, run, writeFiles } from "./support.ts";

/** Runs the script from another folder, and checks that it changes and leaves nothing. */
function reproduce(reproduction, contents = { "a.c": "bug\n" }) {
  return inFolder((folder) => {
    const [result, tmp] = [join(folder, "it's $(a) result"), join(folder, "t m p")];
    const files = filesOf(contents).sort(byPath);
    writeFiles(join(result, "reduced"), files);
    for (const { path } of files) Deno.chmodSync(join(result, "reduced", path), 0o755);
    Deno.mkdirSync(tmp);
    const script = join(result, "reproduce.sh");
    Deno.writeTextFileSync(script, renderReproduceScript(reproduction), { mode: 0o755 });
    const ran = run(script, [], { cwd: tmp, env: { TMPDIR: tmp } });
    assertEquals(readFiles(join(result, "reduced")), files);
    assertEquals([...Deno.readDirSync(tmp)], []);
    return ran;
  });
}

Deno.test("reproduce.sh exits as the command does, whatever that does to its copy", async () => {
  const script = 'cat a.c; rm a.c; mkdir d; touch d/x "$TMPDIR/y"; chmod 0 d; exit 7';
  const { code, stdout } = await reproduce({ command: ["sh", "-c", script] });
  assertEquals([code, stdout], [7, "bug\n"]);
});

Deno.test("reproduce.sh turns a signal into a shell's 128+n", async () => {
  assertEquals((await reproduce({ command: ["sh", "-c", "kill -ABRT $$"] })).code, 134);
});

Deno.test("reproduce.sh passes hostile arguments, variables and names as text", async () => {
  const name = HOSTILE.replaceAll("/", "");
  const program = '#!/bin/sh\nprintf "%s|%s|" "$1" "$V"; cat';
  const { stdout } = await reproduce(
    { command: ["./a=b.sh", HOSTILE], env: { V: HOSTILE }, stdin: name },
    { "a=b.sh": program, [name]: "input" },
  );
  assertEquals(stdout, `${HOSTILE}|${HOSTILE}|input`);
});

Deno.test("reproduce.sh runs the reference command too, in a copy of its own", async () => {
  const { stdout } = await reproduce({
    command: ["cat", "a.c"],
    differsFrom: ["sh", "-c", "echo right; rm a.c"],
  });
  assertEquals(stdout, "right\nbug\n");
});
