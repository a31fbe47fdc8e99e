import { assertEquals } from "@std/assert";
import { stepsOf } from "../../src/app/explain/shell_trace.ts";

Deno.test("the steps of a pipeline are told apart when their prompts run together", () => {
  const trace =
    "+mbr-step:: +mbr-step:: cc a.c\ngrep -q x\nwarning: own output\n+mbr-step:: exit 1\n";
  const steps = stepsOf(trace, { argv: [], text: "" });
  assertEquals(steps.map(({ text }) => text), ["cc a.c", "grep -q x", "exit 1"]);
});
