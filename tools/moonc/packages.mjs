// Reads the packages to compile. Of the project files, only what compiling needs is looked at.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { EXIT, Failure } from "./settings.mjs";

const readText = (path) => readFileSync(path, "utf8");

function refuse(problem) {
  throw new Failure(EXIT.errors, `moonc: ${problem}`);
}

/** Loose files make one package, and one folder is a module. Dependencies come first. */
export function readPackages(cwd, paths) {
  const first = resolve(cwd, paths[0]);
  if (paths.length === 1 && statSync(first).isDirectory()) return readModule(cwd, first);
  const files = paths.map((path) => [path, readText(resolve(cwd, path))]);
  const isMain = files.some(([, text]) => /(?:^|;)\s*(?:async\s+)?fn\s+main\b/m.test(text));
  return [{ name: "oracle/main", files, imports: [], isMain }];
}

/** A manifest in its own syntax, or else in the older JSON form. */
function readManifest(cwd, path, parse) {
  if (existsSync(path)) return parse(readText(path));
  if (!existsSync(`${path}.json`)) return undefined;
  try {
    const manifest = JSON.parse(readText(`${path}.json`));
    if (manifest.constructor === Object) return manifest;
  } catch { /* Refused like any other value. */ }
  refuse(`${relative(cwd, path)}.json is not a JSON object`);
}

function parseModuleManifest(text) {
  const settings = text.matchAll(/^\s*"?(name|source)"?\s*[=:]\s*"([^"]*)"/gm);
  return Object.fromEntries(Array.from(settings, ([, key, value]) => [key, value]).reverse());
}

function parsePackageManifest(commented) {
  const text = commented.replace(/\/\/.*/g, "");
  const lists = text.match(/\bimport\s*\{[^}]*\}/g) ?? [];
  const imports = lists.flatMap((list) => [...list.matchAll(/"([^"]+)"\s*(?:@([\w/]+))?/g)]);
  return {
    import: imports.map(([, path, alias]) => ({ path, alias })),
    "is-main": /is[-_]main"?\s*:\s*true|kind\s*:\s*"executable"/.test(text),
  };
}

function importsOf(manifest, name) {
  return [manifest.import ?? []].flat()
    .map((entry) => typeof entry === "string" ? { path: entry } : entry)
    .map((entry) => typeof entry?.path === "string" ? entry : refuse(`bad import in ${name}`))
    .filter(({ path }) => !path.startsWith("moonbitlang/core/"))
    .map(({ path, alias }) => ({ path, alias: alias ?? basename(path) }));
}

function* packagesBelow(cwd, folder, name) {
  const paths = readdirSync(folder).sort().map((entry) => join(folder, entry));
  const manifest = readManifest(cwd, join(folder, "moon.pkg"), parsePackageManifest);
  if (manifest) {
    const files = paths.filter((path) => /(?<!_test|_wbtest)\.mbt$/.test(path))
      .map((path) => [relative(cwd, path), readText(path)]);
    yield { name, files, imports: importsOf(manifest, name), isMain: manifest["is-main"] === true };
  }
  for (const path of paths) {
    const skipped = /^(\..*|_build|node_modules)$/.test(basename(path));
    if (skipped || !statSync(path).isDirectory()) continue;
    yield* packagesBelow(cwd, path, `${name}/${basename(path)}`);
  }
}

function readModule(cwd, root) {
  const { name, source = "" } = readManifest(cwd, join(root, "moon.mod"), parseModuleManifest) ??
    refuse("the folder has no moon.mod or moon.mod.json");
  if (!name || typeof name !== "string") refuse("the module has no name");
  return inBuildOrder([...packagesBelow(cwd, join(root, String(source)), name)]);
}

function inBuildOrder(packages) {
  const entered = new Set();
  const ordered = new Set();
  function visit(pkg) {
    if (ordered.has(pkg)) return;
    if (entered.has(pkg)) refuse(`import loop through ${pkg.name}`);
    entered.add(pkg);
    for (const { path } of pkg.imports) {
      const imported = packages.find(({ name }) => name === path);
      visit(imported ?? refuse(`cannot find import '${path}' in ${pkg.name}`));
    }
    ordered.add(pkg);
  }
  packages.forEach(visit);
  return [...ordered];
}
