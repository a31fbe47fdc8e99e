import { Buffer } from "node:buffer";
import { assertEquals } from "@std/assert";
import { executable, MACHINES, MEMORY } from "../../../src/evaluator/sandbox/linux/interpreter.ts";
import { ENVIRONMENT, Label, Script } from "../../../src/evaluator/sandbox/linux/script.ts";
import { AT_FDCWD, ERRNO } from "../../../src/evaluator/sandbox/linux/system_calls.ts";
import { e2e, typeLine } from "../../e2e/harness.ts";

const ignore = Deno.build.os !== "linux";

for (const [architecture, { code }] of Object.entries(MACHINES)) {
  const syntax = architecture === "x86_64" ? ".intel_syntax noprefix\n" : "";
  const source = { "a.s": syntax + code.map(([, assembly]) => `${assembly}\n`).join("") };

  e2e(`the bytes for ${architecture} are their assembly`, source, async (box) => {
    await typeLine(box, 0, `clang --target=${architecture}-linux-gnu -c a.s`);
    const bytes = code.map(([hex]) => hex).join("");
    // The assembler puts the code right after the file's header.
    assertEquals(Buffer.from(box.bytes("a.o")).toString("hex", 64, 64 + bytes.length / 2), bytes);
  }, { needs: ["clang"], ignore });

  e2e(`the interpreter for ${architecture} branches, forks and executes`, {}, async (box) => {
    const script = new Script(MEMORY.address + 8, architecture);
    const say = (text: string) => script.call("write", [1, text, text.length]);
    const [missing, failed] = [new Label(), new Label()];
    script.call("openat", [AT_FDCWD, "missing"], { when: [-ERRNO.ENOENT, missing] });
    say("wrong ");
    script.place(missing);
    script.call("close", [99], { onError: failed });
    say("wrong ");
    script.place(failed);
    const child = script.fork(0, () => {
      say("child ");
      script.call("exit_group", [0]);
    });
    script.call("wait4", [child]);
    script.call("execve", ["/bin/sh", script.words(["sh", "-c", "echo $WORD", 0]), ENVIRONMENT]);
    script.place(script.failure);
    script.call("exit_group", [1]);
    Deno.writeFileSync(box.path("program"), executable(architecture, script.bytes), {
      mode: 0o755,
    });
    const { stdout } = await typeLine(box, 0, `WORD=parent qemu-${architecture} ./program`);
    assertEquals(stdout, "child parent\n");
  }, { needs: [`qemu-${architecture}`], ignore });
}
