import { shellJoin } from "../../src/model/shell.ts";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { Refusal } from "../../src/model/refusal.ts";
import { checkRules } from "../../src/predicate/rules/check_rules.ts";
import { failureFlags } from "../../src/predicate/describe_failure.ts";
import { meets, parseExpectation } from "../../src/predicate/rules/expectation.ts";
import { accepts, decide, kept, seen } from "./observations.ts";

Deno.test("each class of --expect holds for exactly its outcomes", () => {
  const outcomes = {
    ok: { kind: "exit", code: 0 },
    one: { kind: "exit", code: 1 },
    segv: { kind: "signal", signal: "SIGSEGV" },
    shellSegv: { kind: "exit", code: 139 },
    windowsSegv: { kind: "exit", code: -1073741819 },
    kill: { kind: "signal", signal: "SIGKILL" },
    timeout: { kind: "timeout" },
    unstarted: { kind: "launch-failed", reason: "not found" },
  } as const;
  const holding = (text: string) =>
    Object.entries(outcomes).filter(([, outcome]) => meets(outcome, parseExpectation(text)))
      .map(([name]) => name).join(" ");
  assertEquals(holding("nonzero"), "one segv shellSegv windowsSegv kill");
  assertEquals(holding("crash"), "segv shellSegv windowsSegv");
  assertEquals(holding("segv"), "segv shellSegv windowsSegv");
  assertEquals(holding("SIGKILL"), "kill");
  assertEquals(holding("timeout"), "timeout");
  assertEquals(holding("0"), "ok");
  assertEquals(holding("139"), "shellSegv");
});

Deno.test("an unknown class is refused", () => {
  for (const text of ["", "256", "-1", "1.5", "SIGNOPE", "fail"]) {
    assertThrows(() => parseExpectation(text), Refusal, "--expect");
  }
});

Deno.test("all text rules must hold, each on its own stream", () => {
  const original = seen({ stdout: "result 42\n", stderr: "boom\n" });
  const failure = kept(decide({
    text: [
      { kind: "contains", text: "boom" },
      { kind: "regex", stream: "stdout", text: "^result \\d+$" },
      { kind: "not-contains", stream: "stderr", text: "syntax" },
    ],
  }, [original]));
  assert(accepts(failure, { stdout: "boom syntax\nresult 1\n" }));
  assert(!accepts(failure, { stdout: "result 1\n", stderr: "boom syntax" }));
  assert(!accepts(failure, { stderr: "boom\nresult 1\n" }));
  assert(!accepts(failure, { code: 2, stdout: "boom\nresult 1\n" }));
});

Deno.test("rules see LF, no colours, and the run's folders by name", () => {
  const text = "<workspace>/a.c: error\n<tmp>/x";
  const stderr = "/copy/1/a.c: \x1b[1;31merror\x1b[m\x1b[K\r\n/copy/1-tmp/x";
  const failure = kept(decide({ text: [{ kind: "contains", text }] }, [seen({ stderr })]));
  assert(accepts(failure, { workspace: "/é b", stderr: "/%C3%A9%20b/a.c: error\n/é b-tmp/x" }));
});

Deno.test("--ignore-case and --strip-locations loosen both sides", () => {
  const failure = kept(decide({
    ignoreCase: true,
    stripLocations: true,
    text: [{ kind: "contains", text: "a.c:3:7: ERROR near line 3" }],
  }, [seen({ stderr: "a.c:30:1: error near line 30" })]));
  assert(accepts(failure, { stderr: "a.c(2,4): Error near line 1" }));
  assert(!accepts(failure, { stderr: "b.c:3:7: error near line 3" }));
});

Deno.test("a negative rule cannot hold on truncated output", () => {
  const failure = kept(decide({
    text: [{ kind: "contains", text: "x" }, { kind: "not-contains", stream: "stderr", text: "y" }],
  }, [seen({ stderr: "x" })]));
  assert(!accepts(failure, { stderr: "x", truncated: true }));
  assert(accepts(failure, { stdout: "x", truncated: true }));
});

Deno.test("rules that are malformed or cannot hold are refused up front", () => {
  const regex = (text: string) => ({ text: [{ kind: "regex" as const, text }] });
  assertThrows(() => checkRules(regex("a(")), Refusal, "--regex is not valid");
  assertThrows(() => checkRules(regex("[[:digit:]]")), Refusal, "POSIX");
  assertThrows(() => checkRules(regex("")), Refusal, "empty");
  assertThrows(() => checkRules({ repeat: 2, quorum: 3 }), Refusal, "--quorum 3");
  assertThrows(() => checkRules({ repeat: 0 }), Refusal, "--repeat");
});

Deno.test("a catastrophic regex is stopped", () => {
  const rules = { text: [{ kind: "regex" as const, text: "^(a+)+$" }] };
  const failure = kept(decide(rules, [seen({ stderr: "a" })]));
  assertThrows(() => accepts(failure, { stderr: `${"a".repeat(80)}!` }), Refusal, "backtracks");
  assert(accepts(failure, { stderr: "aa" }));
});

Deno.test(
  "flags reach a real shell unchanged",
  { ignore: Deno.build.os === "windows" },
  async () => {
    const stderr = 'error: it\'s `$HOME` \\ "x" !; *\n';
    const flags = failureFlags(kept(decide({ require: [["cc", "a b.c"]] }, [seen({ stderr })])));
    const args = ["-c", `printf '%s\\n' ${shellJoin(flags)}`];
    const { stdout } = await new Deno.Command("sh", { args }).output();
    assertEquals(new TextDecoder().decode(stdout).trimEnd().split("\n"), flags);
    assertStringIncludes(flags.at(-1)!, "cc 'a b.c'");
  },
);
