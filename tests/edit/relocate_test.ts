import { assertEquals } from "@std/assert";
import { replace } from "../../src/edit/changes.ts";
import { relocated } from "../../src/edit/project/relocate.ts";
import { Revision } from "../../src/search/revision.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { fileSet, textsOf } from "../reducing.ts";

const MODEL = "import math\nfrom tax import RATE\ndef root(a):\n  return math.sqrt(a * RATE)\n";

function jumpFrom(texts, caller, code) {
  const revision = Revision.original(
    fileSet({ "model.py": MODEL, "tax.py": "RATE=1\n", ...texts }),
  );
  const positions = [{ path: "model.py", line: 4 }, caller];
  const document = revision.document.withHints({ positions });
  const [model] = document.files;
  const cuts = [replace(model.nodes[0].children.at(-1), "")];
  const changes = relocated(document, model, cuts, code, new Set(code.match(/\w+/g)));
  const after = changes && textsOf(candidateFiles(revision.draft(changes)));
  return after && Object.entries(after).map(([path, text]) => [path, text.split(/\n+/).join("\n")]);
}

const SCRIPT = [{ "run.py": "from model import root\nroot(-1)\n" }, { path: "run.py", line: 2 }];

Deno.test("a jump leaves only the file that the command starts", () => {
  assertEquals(jumpFrom(...SCRIPT, "math.sqrt(-1)"), [["run.py", "import math\nmath.sqrt(-1)\n"]]);
});

Deno.test("it stays where it is if it needs another file", () => {
  assertEquals(jumpFrom(...SCRIPT, "math.sqrt(-RATE)"), undefined);
});

Deno.test("under a test runner it becomes the body of the failing test", () => {
  const head = "class T(unittest.TestCase):\n  def test_a(self):\n";
  const texts = {
    "tests/__init__.py": "",
    "tests/test_a.py": `import unittest\nfrom model import root\n${head}    a = -1\n    root(a)\n`,
  };
  assertEquals(jumpFrom(texts, { path: "tests/test_a.py", line: 6 }, "math.sqrt(-1)"), [
    ["tests/__init__.py", ""],
    ["tests/test_a.py", `import math\nimport unittest\n${head}    math.sqrt(-1)\n`],
  ]);
});
