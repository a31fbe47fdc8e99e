import { assertEquals } from "@std/assert";
import { named, planTriage } from "../../../src/app/triage/options.ts";

Deno.test("the input goes where {} or @@ stands, and else to stdin", () => {
  const planned = (command, stdin?) => {
    const { options } = planTriage({ paths: ["in"], command, stdin });
    return [named(options.command, "F").join(" "), options.stdin];
  };
  assertEquals(planned(["tool", "@@"]), ["tool F", false]);
  assertEquals(planned(["tool", "--file={}"]), ["tool --file=F", false]);
  assertEquals(planned(["sh", "-c", "tool <{}"]), ["sh -c tool <F", false]);
  assertEquals(planned(["node", "-e", "a = {}", "{}"]), ["node -e a = {} F", false]);
  assertEquals(planned(["node", "-e", "a = {}"], true), ["node -e a = {}", true]);
  assertEquals(planned(["tool"]), ["tool", true]);
});
