import { assert, assertEquals } from "@std/assert";
import { dirname, fromFileUrl, join, relative } from "@std/path";

const SOURCE = fromFileUrl(new URL("../src", import.meta.url));

const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  source: ["model"],
  predicate: ["model"],
  syntax: ["source"],
  edit: ["syntax", "source", "model"],
  passes: ["edit", "syntax", "source", "model"],
  reducer: ["passes", "edit", "syntax", "source", "model"],
  workspace: ["source", "model"],
  evaluator: ["workspace", "source", "model"],
  report: ["source", "model"],
  app: [
    "model",
    "source",
    "predicate",
    "syntax",
    "edit",
    "passes",
    "reducer",
    "workspace",
    "evaluator",
    "report",
  ],
  cli: ["app", "report", "model"],
};
/** The terminal is handed the best files by `app`, and has to name their type. */
const MAY_IMPORT_TYPES: Record<string, string[]> = { cli: ["source"] };
const IMPURE = ["workspace", "evaluator", "app", "cli"];

const IMPORT = /^(?:import|export)( type)? [^;"]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm;
const WORLD =
  /\b(?:Deno\.|Date\.now|new Date\b|performance\.|setTimeout\(|setInterval\(|Math\.random|fetch\()/;

function filesBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesBelow(join(folder, name)) : name.endsWith(".ts") ? [join(folder, name)] : []
  );
}

const nameOf = (path: string) => relative(SOURCE, path).replaceAll("\\", "/");
const layerOf = (name: string) => name.split("/")[0];

const modules = new Map(
  filesBelow(SOURCE).map((path) => {
    const code = Deno.readTextFileSync(path).replace(/^\s*(?:\/\/.*|\/\*[^]*?\*\/)/gm, "");
    const imports = Array.from(code.matchAll(IMPORT), ([, typeOnly, fixed, lazy]) => {
      const specifier = fixed ?? lazy;
      const local = specifier.startsWith(".");
      const target = local ? nameOf(join(dirname(path), specifier)) : specifier;
      return { target, local, typeOnly: Boolean(typeOnly) };
    });
    return [nameOf(path), { code, imports }];
  }),
);

const imports = [...modules].flatMap(([name, { imports }]) =>
  imports.map((one) => ({ name, ...one }))
);
const described = ({ name, target }: { name: string; target: string }) =>
  `${name} imports ${target}`;

Deno.test("every source file is in a layer, and its imports are seen", () => {
  assertEquals(
    [...new Set([...modules.keys()].map(layerOf))].sort(),
    Object.keys(MAY_IMPORT).sort(),
  );
  assert(imports.map(described).includes("app/run/drive.ts imports reducer/session.ts"));
});

Deno.test("a layer imports only the layers that it may", () => {
  const forbidden = imports.filter(({ name, target, local, typeOnly }) => {
    const layer = layerOf(name);
    const allowed = [layer, ...MAY_IMPORT[layer], ...typeOnly && MAY_IMPORT_TYPES[layer] || []];
    return local && !allowed.includes(layerOf(target));
  });
  assertEquals(forbidden.map(described), []);
});

Deno.test("only the standard library and built-in modules are imported from outside", () => {
  const foreign = imports.filter(({ name, target, local }) => {
    const builtIn = IMPURE.includes(layerOf(name)) ? /^node:/ : /^node:(?:buffer|crypto|vm)$/;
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

Deno.test("no module needs itself, by any path, to load", () => {
  const sound = new Set<string>();
  function visit(name: string, trail: string[]): void {
    assert(!trail.includes(name), `a cycle: ${[...trail, name].join(" -> ")}`);
    if (sound.has(name)) return;
    for (const { target, local, typeOnly } of modules.get(name)?.imports ?? []) {
      if (local && !typeOnly) visit(target, [...trail, name]);
    }
    sound.add(name);
  }
  for (const name of modules.keys()) visit(name, []);
});
