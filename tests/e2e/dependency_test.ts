import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { e2e, line, MAY_RUN, MBR } from "./harness.ts";

const PACKAGE = {
  "package.json": '{ "dependencies": { "shelf": "1.0.0" } }\n',
  "node_modules/shelf/package.json": '{ "name": "shelf", "version": "1.0.0" }\n',
  "node_modules/shelf/index.js": `
class Row {
  constructor(text) { this.text = text; }
  width(unit) { return { em: 1 }[unit].toFixed(); }
}
exports.Shelf = class {
  #rows = [];
  add(text) { this.#rows.push(new Row(text)); return this; }
  async each(visit) { await 0; for (const row of this.#rows) visit(row); }
};
exports.login = (settings) => settings.key.length > 3 && settings.realm.name;
`,
};
/** Stops soon after the call is written. */
const BRIEF = [".", "-j1", "--max-tests", "16", ...MAY_RUN];
const ONLY_CALL = [".", "-j1", "--only-pass", "extract", ...MAY_RUN];
const writtenCall = (box) => JSON.parse(box.read("mbr-out/state/run.json")).failure.directCall.text;

e2e("a module's calls on an instance, in a callback and awaited, stand alone", {
  ...PACKAGE,
  "main.mjs": 'import { measure } from "./lib/measure.mjs";\nawait measure(["a", "b"]);\n',
  "lib/measure.mjs": `import { Shelf as Store } from "shelf";
const unit = ["p", "x"].join("");
export async function measure(texts) {
  const store = new Store();
  for (const text of texts) store.add(text.toUpperCase());
  await store.each((row) => console.log(row.width(unit)));
}
`,
}, async (box) => {
  await box.mbr(4, [...BRIEF, "--", "node", "main.mjs"]);
  assertMatch(
    writtenCall(box),
    /^import \{ Shelf \} from "shelf";\n[^]*\.add\("A"\)[^]*\.width\("px"\)/,
  );
  assertEquals(box.list("mbr-out/reduced"), ["main.mjs", "package.json"]);

  const worker = line([...MBR, "worker", "-j1"]);
  await box.mbr(4, ["resume", "mbr-out", "--max-tests", "6", "-j0", "--worker", worker]);
  assertEquals(box.list("mbr-out/reduced"), ["main.mjs", "package.json"]);
}, { needs: ["node"] });

e2e("a recorded call holds no secret, nothing made from one, and nothing random", {
  ...PACKAGE,
  "main.js": 'require("./session")();\n',
  "session.js": `const { login } = require("shelf");
const key = process.env.SHELF_TOKEN;
module.exports = () => login({ key, [key]: 1, check: key.charCodeAt(4) * 7, nonce: Math.random() });
`,
}, async (box) => {
  const env = { SHELF_TOKEN: "sk_Zq81vLw7Tn" };
  await box.mbr(0, [...ONLY_CALL, "--", "node", "main.js"], { env });
  assertEquals(
    writtenCall(box),
    'require("shelf").login({key: "aa_Aa11aAa1Aa", aa_Aa11aAa1Aa: 1, check: 0, nonce: 0});\n',
  );
  assertNotMatch(
    JSON.stringify(box.tree("mbr-out/reduced")) + box.read("mbr-out/report.md"),
    /Zq81/,
  );
}, { needs: ["node"] });

e2e("Python's calls stand alone, with the user's subclass and a coroutine", {
  "main.py": "import asyncio\nfrom forms import check\nasyncio.run(check({'age': 3}))\n",
  "forms.py": `from shelf import Form
LIMIT = 2
class Person(Form):
    most = LIMIT
async def check(record):
    form = Person()
    form.hooks["age"] = lambda age: age + 1
    return await form.load(record, strict=True)
`,
}, async (box) => {
  box.write(
    "../site-packages/shelf.py",
    `class Form:
    def __init__(self): self.hooks = {}
    async def load(self, record, strict=False):
        return [0] * self.most and [0][strict and self.hooks["age"](record["age"])]
`,
  );
  const env = { PYTHONPATH: box.path("../site-packages") };
  await box.mbr(4, [...BRIEF, "--", "python3", "main.py"], { env });
  assertMatch(
    writtenCall(box),
    /Form = shelf\.Form\n[^]*class Person\(Form\)[^]*asyncio\.run\(.*strict=True/,
  );
  assertEquals(box.list("mbr-out/reduced"), ["main.py"]);
}, { needs: ["python3"], posix: true });

e2e("where the calls alone do not fail, a notice says so and the files are reduced", {
  ...PACKAGE,
  "node_modules/shelf/index.js": "exports.open = () => globalThis.broken && null.door;\n",
  "main.js": 'globalThis.broken = true;\nrequire("shelf").open();\n',
}, async (box) => {
  const { stderr } = await box.mbr(4, [...BRIEF, "--", "node", "main.js"]);
  assertStringIncludes(stderr, "since its recorded calls alone do not fail");
}, { needs: ["node"] });
