import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { crashOf } from "../../src/predicate/output/reported_signal.ts";
import { transcribe } from "../../src/predicate/output/transcript.ts";
import { inSandbox, isInstalled, isWindows } from "../e2e/harness.ts";
import { accepts, decide, kept, seen } from "./observations.ts";

const FILES = {
  "die": '#!/bin/sh\necho "[info] loading" >&2\nulimit -c 0\nkill -$SIGNAL $$\n',
  "Makefile": "direct:\n\t./die\nshell:\n\t./die; exit $$?\n",
  "build.ninja": "rule r\n  command = ./die\nbuild x: r\n",
  "CTestTestfile.cmake": "add_test(one ./die)\n",
  "package.json": '{"scripts":{"test":"./die || false"}}',
  "run.py": 'import subprocess\nsubprocess.run("./die", check=True)\n',
  "test_run.py": "def test():\n    import run\n",
  "go.mod": "module a\n",
  "a.go": "package main\nfunc main() {}\n",
  "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n[lib]\npath = "a.rs"\n',
  "a.rs": "",
  ".cargo/config.toml": `[target.'cfg(all())']\nrunner = "./die"\n`,
};

for (
  const line of [
    "make direct",
    "make shell",
    "ninja",
    "ctest",
    "npm test",
    "python3 run.py",
    "pytest-3 -q",
    "go run -exec ./die .",
    "cargo test --offline --lib",
    "bash -c './die; exit 1'",
    "sh -c './die; exit 1'",
  ]
) {
  const ignore = isWindows || !isInstalled(line.split(" ")[0]);
  Deno.test(
    `a child's crash is seen through ${line}`,
    { ignore },
    () =>
      inSandbox(FILES, async ({ folder: cwd }) => {
        for (const name of ["SEGV", "ABRT", "FPE"]) {
          const options = { args: ["-c", line], cwd, env: { SIGNAL: name, LC_ALL: "C" } };
          const run = seen(await new Deno.Command("sh", options).output());
          assertEquals(kept(decide({}, [run])).expect, { kind: "signal", signal: `SIG${name}` });
        }
      }),
  );
}

Deno.test("the reports of cargo, go and pytest are read, and talk of a crash is not", () => {
  for (
    const [stderr, signal] of [
      ["  process didn't exit successfully: `r` (signal: 11, SIGSEGV: invalid memory)", "SIGSEGV"],
      ["signal: segmentation fault (core dumped)", "SIGSEGV"],
      ["E    +  where -6 = CompletedProcess(args=['./a'], returncode=-6).returncode", "SIGABRT"],
      ["sh: line 1: 31 Segmentation fault: 11  ./a", "SIGSEGV"],
      ["signal: killed", undefined],
      ["make: *** [Makefile:2: all] Error 11", undefined],
      ["a.c:1:1: internal compiler error: Segmentation fault", undefined],
      ["Segmentation fault handling is on", undefined],
      ["Aborted by the user", undefined],
    ]
  ) assertEquals(crashOf(transcribe(seen({ stderr }))), signal, stderr);
});

Deno.test("--expect crash holds through a wrapper, but not when all ends well", () => {
  const stderr = "make: *** [Makefile:2: run] Segmentation fault\n";
  const failure = kept(decide({ expect: { kind: "crash" } }, [seen({ code: 2, stderr })]));
  assert(!accepts(failure, { code: 2, stderr: "make: *** [Makefile:2: run] Error 1\n" }));
  assert(!accepts(failure, { code: 0, stderr }));
});

Deno.test("a log line or a wrapper's closing line is no signature", () => {
  for (
    const stderr of [
      "[info] loading\nmake: *** [Makefile:2: run] Error 1\n",
      "2031-01-02T03:04:05Z INFO start\nFAILED: out/a.o\nninja: build stopped: subcommand failed.\n",
      'time=1 level=info msg="up"\n ELIFECYCLE  Command failed with exit code 1.\n',
    ]
  ) {
    const decision = decide({}, [seen({ stderr })]);
    assertEquals(kept(decision).signature, undefined, stderr);
    assertStringIncludes(decision.kind === "keep" ? decision.notices[0] : "", "too little");
  }
});

Deno.test("what a build says before the program runs is not the program's failure", () => {
  const input = 'int main(void) { int x; puts("total is off by 7"); return 1; }';
  const cargo = "   Compiling a v0.1.0 (/copy/1)\n";
  const running = "    Finished `dev` profile in 0.39s\n     Running `target/debug/a`\n";
  for (
    const stderr of [
      cargo + running,
      `${cargo}warning: unused variable: \`x\`\n --> in.txt:1:17\n  |\n1 | int x;\n` +
      `  |     ^ help: if this is intentional, prefix it with an underscore: \`_x\`\n\n${running}`,
      "in.txt: In function 'main':\nin.txt:1:22: warning: unused variable 'x' [-Wunused-variable]\n",
      "in.txt:1:22: warning: unused variable 'x' [-Wunused-variable]\n1 warning generated.\n",
    ]
  ) {
    const stdout = "total is off by 7\n";
    const failure = kept(decide({}, [seen({ stdout, stderr })], input));
    assert(accepts(failure, { stdout }), stderr);
    assert(!accepts(failure, { stderr }), stderr);
  }
});

Deno.test("a name of the input is masked inside a mangled symbol", () => {
  for (
    const [symbol, renamed, other] of [
      ["_ZN6Ledger4postEi", "_ZN1a1bEi", "_ZN6Ledger5auditEi"],
      [
        "_ZN4post17h0123456789abcdefE",
        "_ZN1a17hfedcba9876543210E",
        "_ZN5audit17h0123456789abcdefE",
      ],
      ["_RNvCs1x9Z_3app4post", "_RNvCsb7_3app1a", "_RNvCs1x9Z_3app5audit"],
      ["_M0FP21u1m9post__all", "_M0FP21u1m1a", "_M0FP21u1m5audit"],
    ]
  ) {
    const run = (name: string) => ({ stderr: `error: cannot lower ${name} here\n` });
    const failure = kept(decide({}, [seen(run(symbol))], "Ledger post post_all audit"));
    assert(accepts(failure, run(renamed)), symbol);
    assert(!accepts(failure, run(other)), symbol);
  }
});

Deno.test("a text rule that fails on cut output names --output-limit", () => {
  for (const kind of ["contains", "regex", "not-contains"] as const) {
    const run = seen({ stdout: "start\nend\n", truncated: true });
    const decision = decide({ text: [{ kind, text: "middle" }] }, [run]);
    assertStringIncludes(
      decision.kind === "refused" ? decision.refusal.hint! : "",
      "--output-limit",
    );
  }
});

Deno.test("a notebook's runner is looked through, to the error of the cell", () => {
  const failing = (error) => ({
    stderr: `Traceback (most recent call last):
  File "/lib/nbclient/client.py", line 915, in _check_raise_for_error
    raise CellExecutionError.from_cell_and_msg(cell, exec_reply_content)
nbclient.exceptions.CellExecutionError: An error occurred while executing the following cell:
------------------
total(basket)
------------------

${error.split(":")[0]}                                  Traceback (most recent call last)
Cell In[6], line 1
----> 1 total(basket)

${error}
`,
  });
  const failure = kept(decide({}, [seen(failing("KeyError: 'tea'"))], "total(basket)"));
  assert(accepts(failure, failing("KeyError: 'tea'")));
  assert(!accepts(failure, failing("NameError: name 'total' is not defined")));
});
