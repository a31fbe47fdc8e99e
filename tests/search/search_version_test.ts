import { createHash } from "node:crypto";
import { assertEquals } from "@std/assert";
import { SEARCH_VERSION } from "../../src/search/session.ts";
import { hasAll, reduceFiles } from "../reducing.ts";

/** A released version's fingerprint never changes. Raise the version, and add a line. */
const FINGERPRINTS = { 2: "d25e388f5621d904", 3: "289718f7b315e362" };

const SAMPLES = [
  [{
    "a.c": '#include "b.h"\nstruct P { int x, y; };\nstatic int get(struct P *p, int k) {\n' +
      "  for (int i = 0; i < 3; i++) { if (k > i) { return p->x / k; } }\n  return 2 * 21;\n}\n" +
      'int main() { struct P p = {1, 2}; printf("%d\\n", get(&p, ZERO)); }\n',
    "b.h": "#ifdef A\n#define ZERO 1\n#else\n#define ZERO 0\n#endif\n",
  }, ["/ k", "printf"]],
  [{
    "a.py": "class Box:\n    def __init__(self, items):\n        self.items = items\n\n" +
      "    def at(self, index):  # unchecked\n        return self.items[index]\n\n" +
      "box = Box([1, 2, 3])\nfor turn in range(5):\n    print(box.at(turn + 1))\n",
  }, ["items[", "range("]],
  [{
    "a.mbt": "enum Shape { Dot; Line(Int) }\nfn size(s : Shape) -> Int {\n  match s {\n" +
      "    Dot => 0\n    Line(n) => n * 2\n  }\n}\nfn main {\n  println(size(Line(4)))\n}\n",
  }, ["match", "* 2"]],
  [{
    "a.unknown": "-- totals\nproc add(a, b)\n  when a > b\n    show a\n  endwhen\nendproc\n" +
      "proc other(c)\n  show 'text'\nendproc\nadd(1, 2)\n",
  }, ["a > b", "add(1"]],
  [{ "a.json": '{"rows": [{"id": 1, "tag": "one"}, {"id": 22, "tag": "two"}], "n": null}' }, [
    "22",
  ]],
];

function fingerprint() {
  const hash = createHash("sha256");
  for (const [texts, needed] of SAMPLES) {
    const hints = { positions: [{ path: Object.keys(texts)[0], line: 4 }] };
    for (const options of [{}, { givens: { hints } }, { strategy: "classic" }]) {
      reduceFiles(texts, (candidate, { id }) => {
        hash.update(id);
        return hasAll(...needed)(Object.values(candidate).join(""));
      }, options);
    }
  }
  return hash.digest("hex").slice(0, 16);
}

Deno.test("the requests change only with SEARCH_VERSION", () => {
  assertEquals(fingerprint(), FINGERPRINTS[SEARCH_VERSION]);
});
