import { assertEquals } from "@std/assert";
import { executedFile } from "../../../src/app/confine/executed.ts";
import { splitWords } from "../../../src/app/startup/split_words.ts";
import { loadSnapshot } from "../../../src/workspace/load_snapshot.ts";
import { e2e } from "../../e2e/harness.ts";

const FILES = {
  ...Object.fromEntries(
    ["a.c", "a.py", "A.PY", "a.js", "a.sh", "a.go", "a.json", "Makefile", "main.js"].map((
      name,
    ) => [name, "x"]),
  ),
  "compiles.sh": "#!/bin/sh\n# python a.py\ngcc -c a.c 2>&1 | grep -q error\n",
  "runs.sh": "#!/bin/sh\r\ngcc a.c &&\r\n  timeout 5 ./a.out\r\n",
  "calls.sh": '#!/bin/sh\n"./runs.sh"\n',
};

/** The reducible file, the command, and whether that executes it. */
const CASES = [
  ["a.py", "python3 -X dev a.py", true],
  ["A.PY", "env LANG=C python3.12 ./A.PY", true],
  ["a.py", "python -m pytest -q", true],
  ["a.py", "uv run pytest", true],
  ["a.js", "node main.js", true],
  ["a.js", "deno run -A a.js", true],
  ["a.sh", "bash a.sh", true],
  ["a.sh", "sh -c 'cat a.c; . a.sh'", true],
  ["a.sh", "timeout 5 ./a.sh", true],
  ["a.sh", "bash -euo pipefail a.sh", true],
  ["a.py", "python3 a.py check", true],
  ["a.go", "go test ./...", true],
  ["Makefile", "make -j4", true],
  ["a.c", "sh -c 'gcc a.c && ./a.out'", true],
  ["a.c", "sh -c 'gcc a.c -o /tmp/a && /tmp/a'", true],
  ["a.c", `sh -c 'gcc a.c -o "\${d}/a" && timeout 5 "\${d}/a"'`, true],
  ["a.c", "sh -c 'gcc a.c -o $f && $f'", true],
  ["a.c", "sh -c 'make && build/a'", true],
  ["a.c", `sh -c 'gcc a.c; test "$(./a.out)" = 1'`, true],
  ["a.c", "./runs.sh", true],
  ["a.c", "sh calls.sh", true],
  ["a.c", "gcc -c a.c", false],
  ["a.c", "./compiles.sh", false],
  ["a.c", "make", false],
  ["a.c", "sh -c '${CC} a.c -o ${out}'", false],
  ["a.c", "sh -c '$(which cc) a.c -o $(mktemp)'", false],
  ["a.c", "sh -c 'gcc a.c 2>&1 | grep -o gcc'", false],
  ["a.c", `sh -c "grep -q 'f(1)' a.c"`, false],
  ["a.py", "./compiles.sh", false],
  ["a.py", "python -m mypy a.py", false],
  ["a.py", "ruff check a.py", false],
  ["a.js", "node --check a.js", false],
  ["a.js", "node node_modules/eslint/bin/eslint.js a.js", false],
  ["a.sh", "bash -n a.sh", false],
  ["a.sh", "shellcheck a.sh", false],
  ["a.go", "go vet a.go", false],
  ["a.json", "node main.js a.json", false],
];

e2e("what a command executes is told from what it only reads", FILES, (box) => {
  for (const [path, command, isExecuted] of CASES) {
    const options = {
      cwd: box.folder,
      workspace: ".",
      paths: [path],
      commands: [splitWords(command)],
    };
    assertEquals(
      executedFile(loadSnapshot(options).snapshot),
      isExecuted ? path : undefined,
      command,
    );
  }
}, { posix: true });
