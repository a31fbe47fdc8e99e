import { assert, assertEquals } from "@std/assert";
import { described, imports, layerOf, modules } from "./modules.ts";

const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  source: ["model"],
  predicate: ["model"],
  views: ["syntax", "source", "model"],
  syntax: ["source"],
  edit: ["syntax", "source", "model"],
  passes: ["edit", "syntax", "source", "model"],
  search: ["passes", "edit", "syntax", "source", "model"],
  workspace: ["source", "model"],
  evaluator: ["workspace", "source", "model"],
  report: ["source", "model"],
  app: [
    "model",
    "source",
    "predicate",
    "views",
    "syntax",
    "edit",
    "passes",
    "search",
    "workspace",
    "evaluator",
    "report",
  ],
  cli: ["app", "report", "model"],
};
/** The terminal is handed the best files by `app`, and has to name their type. */
const MAY_IMPORT_TYPES: Record<string, string[]> = { cli: ["source"] };
/** Within a layer, the folders that are ordered: each may import only the sibling folders here. */
const MAY_IMPORT_SIBLINGS: Record<string, string[]> = {
  "syntax/runtimes": [],
  "syntax/languages": ["runtimes"],
  "syntax/scan": [],
  "syntax/tree": ["scan"],
  "syntax/names": ["tree", "scan"],
  "syntax/learn": ["languages", "tree", "scan"],
  "cli/arguments": [],
  "cli/terminal": ["arguments"],
};
const IMPURE = ["workspace", "evaluator", "app", "cli"];

const WORLD =
  /\b(?:Deno\.|Date\.now|new Date\b|performance\.|setTimeout\(|setInterval\(|Math\.random|fetch\()/;

Deno.test("every source file is in a layer, and its imports are seen", () => {
  assertEquals(
    [...new Set([...modules.keys()].map(layerOf))].sort(),
    Object.keys(MAY_IMPORT).sort(),
  );
  assert(imports.map(described).includes("app/run/drive.ts imports search/session.ts"));
});

Deno.test("a layer imports only the layers that it may", () => {
  const forbidden = imports.filter(({ name, target, local, typeOnly }) => {
    const layer = layerOf(name);
    const allowed = [layer, ...MAY_IMPORT[layer], ...typeOnly && MAY_IMPORT_TYPES[layer] || []];
    return local && !allowed.includes(layerOf(target));
  });
  assertEquals(forbidden.map(described), []);
});

/** `syntax/tree` for a file in that folder, and nothing for one at the top of its layer. */
const folderOf = (name: string) => /^([^/]+\/[^/]+)\//.exec(name)?.[1];

const betweenSiblings = imports.filter(({ name, target, local }) =>
  local && layerOf(name) === layerOf(target) && folderOf(name) && folderOf(target) &&
  folderOf(name) !== folderOf(target)
);

Deno.test("the folders of a layer import each other only in their order", () => {
  const forbidden = betweenSiblings.filter(({ name, target }) =>
    MAY_IMPORT_SIBLINGS[folderOf(name)!]?.includes(target.split("/")[1]) === false
  );
  assertEquals(forbidden.map(described), []);
  const folders = new Set([...modules.keys()].map(folderOf));
  assertEquals(Object.keys(MAY_IMPORT_SIBLINGS).filter((folder) => !folders.has(folder)), []);
});

Deno.test("families of passes share code through src/edit, and never import each other", () => {
  assertEquals(betweenSiblings.filter(({ name }) => layerOf(name) === "passes").map(described), []);
});

Deno.test("profiles are data: they import only other data, and types", () => {
  const isData = (name: string) => /^syntax\/(languages\/|runtime)/.test(name);
  const code = imports.filter(({ name, target, typeOnly }) =>
    isData(name) && !isData(target) && !typeOnly
  );
  assertEquals(code.map(described), []);
});

Deno.test("only the standard library and built-in modules are imported from outside", () => {
  const foreign = imports.filter(({ name, target, local }) => {
    const builtIn = IMPURE.includes(layerOf(name)) ? /^node:/ : /^node:(?:buffer|crypto|vm|zlib)$/;
    return !local && !target.startsWith("@std/") && !builtIn.test(target);
  });
  assertEquals(foreign.map(described), []);
});

Deno.test("the pure layers touch neither Deno, nor a clock, nor chance", () => {
  const touches = [...modules].flatMap(([name, { code }]) => {
    const touch = !IMPURE.includes(layerOf(name)) && name !== "model/system.ts" && WORLD.exec(code);
    return touch ? [`${name} uses ${touch[0]}`] : [];
  });
  assertEquals(touches, []);
});

Deno.test("no module imports itself by any path, even for a type", () => {
  const sound = new Set<string>();
  function visit(name: string, trail: string[]): void {
    assert(!trail.includes(name), `a cycle: ${[...trail, name].join(" -> ")}`);
    if (sound.has(name)) return;
    for (const { target, local } of modules.get(name)?.imports ?? []) {
      if (local) visit(target, [...trail, name]);
    }
    sound.add(name);
  }
  for (const name of modules.keys()) visit(name, []);
});
