import { testTools } from "./tools.ts";

const CRASH = "int deref(int *p) { return *p; }\nint main(void) { return deref(0); }\n";

testTools({
  cargo: {
    files: {
      "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n',
      "src/main.rs": 'fn main() {\n    panic!("ledger is off");\n}\n',
    },
    command: ["cargo", "run", "-q"],
    failure: "is off",
  },
  go: {
    files: {
      "go.mod": "module a\n\ngo 1.19\n",
      "a.go": 'package main\n\nfunc main() { panic("ledger is off") }\n',
    },
    command: ["go", "run", "."],
    failure: "is off",
  },
  npm: {
    files: {
      "package.json": '{"name": "a", "scripts": {"test": "node a.js"}}\n',
      "a.js": 'throw new RangeError("ledger is off");\n',
    },
    command: ["npm", "test"],
    failure: "RangeError",
  },
  pytest: {
    files: {
      "test_a.py": "import multiprocessing\ndef test_a(tmp_path):\n    multiprocessing.Lock()\n" +
        "    (tmp_path / 'a').write_text('')\n    1 / 0\n",
    },
    command: ["pytest", "-q"],
    failure: "ZeroDivisionError",
  },
  ccache: {
    files: { "a.c": "void f(void) { const int zero = 0; zero = 1; }\n" },
    command: ["ccache", "gcc", "-c", "a.c"],
    failure: "read-only",
  },
  gdb: {
    files: { "a.c": CRASH },
    command: [
      "sh",
      "-c",
      "gcc -g a.c && gdb -nx -q -batch -ex 'break deref' -ex run -ex c -ex 'quit 1' ./a.out 2>&1 | grep SIGSEGV && exit 1",
    ],
    failure: "SIGSEGV",
    needs: ["gdb"],
  },
  // LeakSanitizer traces its own process, and finds its threads in /proc.
  sanitizers: {
    files: { "a.c": "#include <stdlib.h>\nint main(void) { return !malloc(7); }\n" },
    command: ["sh", "-c", "gcc -g -fsanitize=address,undefined a.c && ./a.out"],
    failure: "leak",
    needs: ["gcc"],
  },
});
