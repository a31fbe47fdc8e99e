import { assertEquals, assertLessOrEqual } from "@std/assert";
import { packageFileAt } from "../../src/passes/manifests/formats.ts";
import { reduceFiles } from "../reducing.ts";

const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;

/** Reduces under a test that needs these texts to stay, and that reads no manifest. */
function pruned(texts, needed, { test = () => true, ...outside } = {}) {
  const manifests = {
    paths: new Set(Object.keys(texts).filter(packageFileAt)),
    wordsOutside: new Set(),
    aliases: new Map(),
    keepsLocks: false,
    ...outside,
  };
  const isInteresting = (files) =>
    needed.every((path) => files[path] === texts[path]) && test(files);
  const run = reduceFiles(texts, isInteresting, { givens: { manifests } });
  const own = run.session.passes.find(({ name }) => name === "prune-manifests");
  return { ...run.texts, tests: own?.tests };
}

const NPM = {
  "a.js": 'import "zod";\n',
  "b.js": 'import "left-pad";\n',
  "package.json": json({
    name: "app",
    description: "An app",
    scripts: { start: "node a.js" },
    dependencies: { "left-pad": "^1.0.0", zod: "^3.23.8" },
    devDependencies: { typescript: "5.4.5" },
  }),
  "package-lock.json": json({
    lockfileVersion: 3,
    packages: {
      "": {
        dependencies: { "left-pad": "^1.0.0", zod: "^3.23.8" },
        devDependencies: { typescript: "5.4.5" },
      },
      "node_modules/inner": { version: "2.0.0" },
      "node_modules/left-pad": { version: "1.3.0" },
      "node_modules/typescript": { version: "5.4.5" },
      "node_modules/zod": { version: "3.23.8", dependencies: { inner: "2" } },
    },
  }),
};

Deno.test("a used dependency keeps its entries, and those of what it needs", () => {
  for (const save of [(text) => text, (text) => `\xef\xbb\xbf${text.replaceAll("\n", "\r\n")}`]) {
    const saved = Object.fromEntries(Object.entries(NPM).map(([path, text]) => [path, save(text)]));
    const result = pruned(saved, ["a.js"]);
    const parsed = (path) => JSON.parse(result[path].replace("\xef\xbb\xbf", ""));
    assertEquals(parsed("package.json"), { dependencies: { zod: "^3.23.8" } });
    assertEquals(parsed("package-lock.json").packages, {
      "": { dependencies: { zod: "^3.23.8" } },
      "node_modules/inner": { version: "2.0.0" },
      "node_modules/zod": { version: "3.23.8", dependencies: { inner: "2" } },
    });
    assertLessOrEqual(result.tests, 4);
  }
});

Deno.test("a package is used through its program, and without uses the files go", () => {
  const texts = { ...NPM, "c.ts": "x\n" };
  const aliases = new Map([["typescript", ["tsc"]]]);
  const result = pruned(texts, ["c.ts"], { wordsOutside: new Set(["tsc"]), aliases });
  assertEquals(JSON.parse(result["package.json"]), { devDependencies: { typescript: "5.4.5" } });
  assertEquals(Object.keys(pruned(texts, ["c.ts"])), ["c.ts", "tests"]);
});

Deno.test("a lock file stays whole if a manifest is among the support", () => {
  assertEquals(
    pruned(NPM, ["a.js"], { keepsLocks: true })["package-lock.json"],
    NPM["package-lock.json"],
  );
});

Deno.test("Cargo's lock file changes in step, and knows a renamed package", () => {
  const fetched = (name) => `\n[[package]]\nname = "${name}"\nsource = "registry"\n`;
  const lock = (...names) =>
    `version = 4\n\n[[package]]\nname = "app"\ndependencies = [\n` +
    `${names.map((name) => ` "${name}",\n`).join("")}]\n${names.map(fetched).join("")}`;
  const head = '[package]\nname = "app"\nversion = "0.1.0"\n';
  const result = pruned(
    {
      "Cargo.lock": lock("rand", "real", "serde-json"),
      "Cargo.toml": `${head}license = "MIT"\n\n[dependencies]\nrand = "0.8"\nserde-json = "1"\n\n` +
        '[dependencies.other]\npackage = "real"\n',
      "main.rs": "use serde_json; use other;\n",
    },
    ["main.rs"],
    {
      test: (files) =>
        files["Cargo.toml"].includes("rand") === files["Cargo.lock"].includes("rand"),
    },
  );
  assertEquals(result["Cargo.lock"], lock("real", "serde-json"));
  assertEquals(
    result["Cargo.toml"],
    `${head}\n[dependencies]\nserde-json = "1"\n\n[dependencies.other]\npackage = "real"\n`,
  );
});

Deno.test("a member of a pnpm workspace keeps its name while another uses it", () => {
  const member = (name, dependencies) =>
    json({ name, version: "1.0.0", license: "MIT", dependencies });
  const link = (name) => `      ${name}:\n        version: link:../${name}\n`;
  const result = pruned({
    "app/index.js": 'import "lib";\n',
    "app/package.json": member("app", { lib: "workspace:*", spare: "workspace:*" }),
    "lib/index.js": "x\n",
    "lib/package.json": member("lib"),
    "package.json": json({ name: "top", private: true }),
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters:\n  app:\n    dependencies:\n" +
      `${link("lib")}${link("spare")}  lib: {}\n  spare: {}\n`,
    "pnpm-workspace.yaml": "packages:\n  - '*'\n",
    "spare/index.js": "y\n",
    "spare/package.json": member("spare"),
  }, ["app/index.js", "lib/index.js"]);
  assertEquals(JSON.parse(result["app/package.json"]), { dependencies: { lib: "workspace:*" } });
  assertEquals(JSON.parse(result["lib/package.json"]), { name: "lib", version: "1.0.0" });
  assertEquals(
    result["pnpm-lock.yaml"],
    `lockfileVersion: '9.0'\nimporters:\n  app:\n    dependencies:\n${link("lib")}  lib: {}\n`,
  );
  assertEquals(Object.keys(result).filter((path) => /spare|workspace/.test(path)), [
    "pnpm-workspace.yaml",
  ]);
});

Deno.test("Python's packages are known by their imports, and plug-ins by their tool", () => {
  const result = pruned(
    {
      "a.py": "import yaml, PIL\n",
      "pyproject.toml": '[project]\nname = "a"\ndependencies = ["PyYAML>=6", "requests"]\n',
      "requirements.txt": "Pillow==10.0\nnumpy\npytest\npytest-asyncio\n",
    },
    ["a.py"],
    { wordsOutside: new Set(["pytest"]) },
  );
  assertEquals(result["pyproject.toml"], '[project]\nname = "a"\ndependencies = ["PyYAML>=6"]\n');
  assertEquals(result["requirements.txt"], "Pillow==10.0\npytest\npytest-asyncio\n");
});

Deno.test("a Go module keeps what it imports, what that needs, and its sums", () => {
  const head = "module app\n\ngo 1.19\n\nrequire (\n\texample.com/used v1.0.0\n";
  const tail = "\texample.com/inner v1.0.0 // indirect\n)\n";
  const result = pruned({
    "go.mod": `${head}\texample.com/spare v1.0.0\n${tail}`,
    "go.sum": "example.com/used v1.0.0 h1:x\n",
    "main.go": 'import "example.com/used/sub"\n',
  }, ["main.go"]);
  assertEquals([result["go.mod"], result["go.sum"]], [
    head + tail,
    "example.com/used v1.0.0 h1:x\n",
  ]);
});

Deno.test("pnpm's aliases keep their entries, in each format and at any depth", () => {
  for (const key of [(n) => `${n}@1.0.0`, (n) => `/${n}@1.0.0`, (n) => `/${n}/1.0.0`]) {
    const kept = "importers:\n  .:\n    dependencies:\n" +
      `      dur:\n        specifier: 'catalog:'\n        version: ${key("ms")}\n` +
      `packages:\n  ${key("ms")}:\n    dependencies:\n      old: '${key("@s/inner")}'\n` +
      `  '${key("@s/inner")}': {}\n`;
    const result = pruned({
      "a.js": 'import "dur";\n',
      "package.json": json({ dependencies: { dur: "catalog:" } }),
      "pnpm-lock.yaml": `${kept}  ${key("spare")}: {}\n`,
    }, ["a.js"]);
    assertEquals(result["pnpm-lock.yaml"], kept);
  }
});

Deno.test("moon.mod keeps its name and the modules that a package imports", () => {
  for (const save of [(text) => text, (text) => `\xef\xbb\xbf${text.replaceAll("\n", "\r\n")}`]) {
    const result = pruned({
      "moon.mod": save(
        'name = "me/shop"\nkeywords = [\n  "a",\n]\nimport {\n  "me/spare@1.0.0",\n' +
          '  "moonbitlang/x@0.4.6",\n}\noptions(\n  source: "src",\n)\n',
      ),
      "moon.pkg": 'import {\n  "moonbitlang/x/uuid",\n}\n',
    }, ["moon.pkg"]);
    assertEquals(
      result["moon.mod"],
      save('name = "me/shop"\nimport {\n  "moonbitlang/x@0.4.6",\n}\n'),
    );
  }
});

Deno.test("Gemfile and composer.json stay whole while their language does", () => {
  const ruby = { "Gemfile": 'gem "rails"\n', "Gemfile.lock": "GEM\n", "a.rb": "1.day\n" };
  const php = {
    "a.php": "<?php Carbon::now();\n",
    "composer.json": json({ require: { "nesbot/carbon": "^3" } }),
    "composer.lock": "{}\n",
  };
  for (const [needed, kept] of [["a.rb", ruby], ["a.php", php]]) {
    const { tests: _, ...result } = pruned({ ...ruby, ...php }, [needed]);
    assertEquals(result, kept);
  }
});
