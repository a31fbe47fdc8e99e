import { assertEquals, assertMatch } from "@std/assert";
import { e2e } from "./harness.ts";

const SCRIPT = {
  "a.vim":
    '" Says it once.\nfunction s:Say(n)\n  if a:n\n    echo bug(a:n)\n  endif\nendfunction\n',
};

e2e("check says what was learnt of a language, and a reduction uses it", SCRIPT, async (box) => {
  const command = ["--", ...box.failsOn({ "a.vim": ["bug"] })];
  const { stdout } = await box.mbr(0, ["check", "a.vim", ...command]);
  assertMatch(stdout, /learnt the language of \.vim[^]*block +if _ \.\.\. endif\n/);
  await box.mbr(0, ["--in-place", "a.vim", ...command]);
  assertEquals(box.read("a.vim").trim(), "bug");
});
