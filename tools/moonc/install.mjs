// MoonBit's makers publish the compiler and its core library on npm, as bundles for the browser.
// This takes what a command line needs out of them.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Compiler } from "./compiler.mjs";
import { embeddedFiles } from "./embedded_files.mjs";
import { COMPILER_VERSION, INSTALLATION } from "./settings.mjs";

const COMPILER = {
  name: `@moonbit/moonc-worker@${COMPILER_VERSION}`,
  file: "package/moonc-worker.js",
  sha256: "f8648ef2636eebd06b6eaf0e124356e5db6efe4640c0bf662904835a29f49a86",
};
const EDITOR = {
  name: "@moonbit/moonpad-monaco@0.1.202602255",
  file: "package/dist/moonpad-monaco.js",
  sha256: "b301090cfcfa98eba646033078c3a1c3f240a6b0c9454efa786f8f37e3db29d2",
};

/** Edits to the bundle's glue, never to the compiler proper. The digest pins the minified names. */
const PATCHES = [
  // Return the API instead of serving it to a web page.
  ["LZ0(Fhx);", "return Fhx;"],
  // Take interface and core files as Latin-1 strings, which saves a bytewise copy.
  ["T60(VNe(e[2]))", "e[2]"],
  ["T60(VNe(A))", "A"],
  // Let instances share the library files that they have decoded.
  ["return JB2(zL(r),t)", "return et.decodeOnce(r,t,()=>JB2(zL(r),t))"],
];

function download({ name, file, sha256 }, folder) {
  const options = { cwd: folder, maxBuffer: Infinity, stdio: ["ignore", "pipe", "inherit"] };
  const archive = execFileSync("npm", ["pack", "--loglevel=error", name], options).toString()
    .trim();
  const bytes = execFileSync("tar", ["-xzOf", archive, file], options);
  fs.rmSync(join(folder, archive));
  if (createHash("sha256").update(bytes).digest("hex") !== sha256) {
    throw new Error(`${name} does not hold the expected ${file}`);
  }
  return bytes.toString();
}

function installInto(folder) {
  const save = (name, data) => fs.writeFileSync(join(folder, name), data);
  const patched = PATCHES.reduce(
    (js, [from, to]) => js.replace(from, to),
    download(COMPILER, folder),
  );
  save("compiler.js", `(function (globalThis, require) {${patched}\n})`);

  const library = new Map(embeddedFiles(download(EDITOR, folder)));
  const interfaces = {};
  for (const [path, bytes] of library) {
    const built = path.match(/^_build\/js\/release\/bundle\/(.+)/)?.[1];
    if (built?.endsWith(".mi")) interfaces[dirname(built)] = bytes.toString("latin1");
    if (built?.endsWith("core.core.gz")) save("core.core", gunzipSync(bytes));
  }
  save("interfaces.json", JSON.stringify(interfaces));

  // The library's bundle leaves out this one package, so it is built from its source.
  const compiler = new Compiler(folder);
  const source = (name, text) => ({ name, files: [["a.mbt", text]], imports: [], isMain: false });
  const abort = source("moonbitlang/core/abort", library.get("abort/abort.mbt").toString());
  save("abort.core", Buffer.from(compiler.build(abort, { stdMiFiles: [] }).core, "latin1"));

  // V8 caches only the functions that have run, so a sample goes through every step first.
  const text =
    "struct P { x : Int } derive(Eq)\nfn main { for p in [P::{ x: 1 }] { println(p.x) } }";
  const sample = { ...source("warm/up", text), isMain: true };
  compiler.check(sample);
  compiler.link(sample.name, [compiler.build(sample).core]);
  compiler.saveBytecode();
}

/** The installation appears whole or not at all, so first uses may race. */
export function install() {
  fs.mkdirSync(dirname(INSTALLATION), { recursive: true, mode: 0o700 });
  const folder = fs.mkdtempSync(`${INSTALLATION}.partial-`);
  try {
    installInto(folder);
    fs.renameSync(folder, INSTALLATION);
  } catch (error) {
    fs.rmSync(folder, { recursive: true, force: true });
    if (!fs.existsSync(INSTALLATION)) throw error;
  }
}
