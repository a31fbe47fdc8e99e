import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { crashSignature } from "../../src/predicate/signature/crash_signature.ts";
import { decideFailure } from "../../src/predicate/decide_failure.ts";
import { createMatcher } from "../../src/predicate/matcher.ts";
import { missingFileNames } from "../../src/predicate/output/missing_files.ts";

import { accepts, decide, kept, seen } from "./observations.ts";

const ICE = "a.c:1:2: internal compiler error: in fold, at fold.cc:12\n";

function refusalOf(decision: ReturnType<typeof decide>) {
  if (decision.kind === "keep") return "kept";
  const { status, message, hint } = decision.refusal;
  return `${decision.kind} ${status}: ${message}; ${hint}`;
}

Deno.test("an original that succeeds is refused unless a rule says what to keep", () => {
  const run = seen({ code: 0, stderr: "a.c:1:2: runtime error: division by zero\n" });
  const refusal = refusalOf(decide({}, [run, run]));
  assertStringIncludes(refusal, "refused baseline-failed");
  assertStringIncludes(refusal, "--contains 'runtime error: division by zero'");
  assert(decide({ text: [{ kind: "not-contains", text: "?" }] }, [run]).kind === "refused");
  assertEquals(kept(decide({ expect: { kind: "exit", code: 0 } }, [run])).signature, undefined);
  assert(
    !accepts(kept(decide({ text: [{ kind: "contains", text: "zero" }] }, [run])), {
      stderr: "zero",
    }),
  );
});

Deno.test("a compiler that reports its own crash is no crash by signal", () => {
  const refusal = refusalOf(decide({ expect: { kind: "crash" } }, [seen({ stderr: ICE })]));
  assertStringIncludes(refusal, "reports its own crash and exits normally");
});

Deno.test("a timeout or a failed launch is kept only as asked", () => {
  const timeout = seen({ outcome: { kind: "timeout" } });
  assertStringIncludes(refusalOf(decide({}, [timeout])), "--expect timeout");
  assertEquals(kept(decide({ expect: { kind: "timeout" } }, [timeout])).signature, undefined);
  const unstarted = seen({ outcome: { kind: "launch-failed", reason: "not found" } });
  assertStringIncludes(refusalOf(decide({}, [unstarted])), "execution-failed");
});

Deno.test("runs that disagree are unstable, whichever comes first", () => {
  const [bad, good, other] = [{ stderr: ICE }, { code: 0 }, { stderr: "error: no" }].map(seen);
  for (const runs of [[bad, good], [good, bad], [bad, other]]) {
    assertStringIncludes(refusalOf(decide({}, runs)), "unstable baseline-unstable");
  }
  assert(accepts(kept(decide({ repeat: 3 }, [good, other, bad, bad])), { stderr: ICE }));
});

Deno.test("a silent exit gets a notice, and a silent crash does not", () => {
  const notices = (code: number) => {
    const decision = decide({}, [seen({ code })]);
    return decision.kind === "keep" ? decision.notices.join() : "refused";
  };
  assertStringIncludes(notices(1), "too little to go on");
  assertEquals(notices(139), "");
});

Deno.test("--differs-from needs another stdout or status, and the same ending", () => {
  const trial = {
    observation: seen({ code: 0, stdout: "1" }),
    reference: seen({ code: 0, stdout: "2" }),
  };
  const decision = decideFailure({ differsFrom: ["cc"] }, [trial, trial], { inputs: [] });
  const matcher = createMatcher(kept(decision));
  const differs = (a: string | Uint8Array, reference: Parameters<typeof seen>[0]) =>
    matcher.differs(seen({ code: 0, stdout: a }), seen({ code: 0, ...reference })).matches;
  assert(differs("3", { stdout: "4" }));
  assert(differs(new Uint8Array([0xfe]), { stdout: new Uint8Array([0xff]) }));
  assert(!differs("3", { stdout: "3", stderr: "other" }));
  assert(!differs("/copy/1", { stdout: "/é/2", workspace: "/é/2" }));
  assert(!differs("3", { stdout: "4", code: 1 }));
  assert(!differs("3", { outcome: { kind: "timeout" } }));
});

Deno.test("--differs-from is refused when stdout differs from run to run", () => {
  const trials = [0, 2].map((n) => ({
    observation: seen({ code: 0, stdout: `${n}` }),
    reference: seen({ code: 0, stdout: `${n + 1}` }),
  }));
  const decision = decideFailure({ differsFrom: ["cc"] }, trials, { inputs: [] });
  assertStringIncludes(refusalOf(decision), "baseline-unstable");
});

Deno.test("a crash has one signature whatever the input, and an error has none", () => {
  const of = (stderr: string, code = 1) => crashSignature(seen({ stderr, code }));
  assertEquals(of(ICE), "internal compiler error: in fold, at fold.cc:12");
  assertEquals(of(`b.c:9:9: error: x\n${ICE.replace("1:2", "7:7")}`), of(ICE));
  assertEquals(of("", 139), "SIGSEGV");
  assertEquals(of("a.c:1:2: error: expected ‘;’\n"), undefined);
  assertEquals(crashSignature(seen({ outcome: { kind: "timeout" }, stderr: ICE })), undefined);
  const clang = (name: string) => of(`Stack dump:\n #4 0x01 ${name}(int) (/lib/clang.so+0x1)\n`);
  assert(clang("clang::Sema::A") !== clang("clang::Sema::B"));
});

Deno.test("missing files are named as tools name them", () => {
  for (
    const [stderr, name] of [
      ["a.c:1:10: fatal error: inc/config.h: No such file or directory", "inc/config.h"],
      ["ModuleNotFoundError: No module named 'helper'", "helper"],
      ["FileNotFoundError: [Errno 2] No such file or directory: 'my data.csv'", "my data.csv"],
      ["Error: Cannot find module './lib/util.js'", "lib/util.js"],
      ['error: Module not found "file:///copy/1/dep.ts".', "dep.ts"],
      ["Can't locate My/Lib.pm in @INC", "My/Lib.pm"],
      ["error[E0583]: file not found for module `parser`", "parser"],
    ]
  ) assert(missingFileNames(seen({ stderr })).includes(name), stderr);
  assertEquals(missingFileNames(seen({ stderr: "a.c:1: error: expected ‘;’" })), []);
});
