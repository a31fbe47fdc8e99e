import { Buffer } from "node:buffer";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { COMPILER_VERSION, EXIT, Failure } from "./settings.mjs";

const DECODED_FILES_KEPT = 300;
const latin1 = (bytes) => bytes && Buffer.from(bytes).toString("latin1");

/** The steps of the installed compiler. Binary files go in and out as Latin-1 strings. */
export class Compiler {
  #folder;
  #script;
  #instantiate;
  #interfaces;
  #coreLibrary;
  #decoded = new Map();

  constructor(folder) {
    this.#folder = folder;
    const bytecode = join(folder, "compiler.bytecode");
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    this.#script = new Script(this.#read("compiler.js", "utf8"), { cachedData });
    this.#instantiate = this.#script.runInThisContext();
    this.#interfaces = Object.entries(JSON.parse(this.#read("interfaces.json", "utf8")))
      .map(([name, bytes]) => [`/lib/core/${name}:${name}`, bytes]);
  }

  check(pkg, overrides) {
    return this.#compile("check", "check", pkg, overrides);
  }

  build(pkg, overrides) {
    return this.#compile("build-package", "buildPackage", pkg, overrides);
  }

  /** The JavaScript of a program. `cores` has dependencies first and the main package last. */
  link(main, cores) {
    this.#coreLibrary ??= [this.#read("abort.core"), this.#read("core.core")];
    const { result } = this.#step("link-core", "linkCore", {
      main,
      coreFiles: [...this.#coreLibrary, ...cores],
      target: "js",
      outputFormat: "wasm",
      pkgSources: [],
      sources: {},
      exportedFunctions: [],
      testMode: false,
      debug: false,
      noOpt: false,
      sourceMap: false,
      stopOnMain: false,
    });
    return Buffer.from(result).toString();
  }

  saveBytecode() {
    writeFileSync(join(this.#folder, "compiler.bytecode"), this.#script.createCachedData());
  }

  #read(name, encoding = "latin1") {
    return readFileSync(join(this.#folder, name), encoding);
  }

  #compile(step, method, pkg, overrides) {
    const { diagnostics, mi, core } = this.#step(step, method, {
      pkg: pkg.name,
      pkgSources: [`${pkg.name}:.`],
      isMain: pkg.isMain,
      mbtFiles: pkg.files,
      miFiles: [],
      indirectImportMiFiles: [],
      stdMiFiles: this.#interfaces,
      target: "js",
      errorFormat: "json",
      enableValueTracing: false,
      noOpt: false,
      ...overrides,
    });
    return {
      diagnostics: diagnostics.map((d) => JSON.parse(d)),
      mi: latin1(mi),
      core: latin1(core),
    };
  }

  /** The compiler has global state, so each step gets a new instance, as `moon` gives it a process. */
  #step(name, method, parameters) {
    const globals = { ...LANGUAGE_GLOBALS, decodeOnce: this.#decodeOnce };
    try {
      return this.#instantiate(globals, refuseModule)[method](parameters);
    } catch (exception) {
      const report = [
        `failed: moonc ${name}`,
        "Oops, the compiler has encountered an unexpected situation.",
        `Error: ${describeException(exception)}`,
        `moonc version: ${COMPILER_VERSION}`,
      ];
      throw new Failure(EXIT.crash, report.join("\n"));
    }
  }

  /** Instances only read what they decode, so they can share it. The least recently used goes. */
  #decodeOnce = (bytes, offset, decode) => {
    const known = this.#decoded.get(bytes);
    const entry = known?.offset === offset ? known : { offset, value: decode() };
    this.#decoded.delete(bytes);
    this.#decoded.set(bytes, entry);
    const [oldest] = this.#decoded.keys();
    if (this.#decoded.size > DECODED_FILES_KEPT) this.#decoded.delete(oldest);
    return entry.value;
  };
}

/** An instance sees no files and no environment. It logs diagnostics that it also returns. */
const LANGUAGE_GLOBALS = { TextDecoder, TextEncoder, console: { log() {}, warn() {}, error() {} } };
for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
  if (value && /^[A-Z]/.test(name)) LANGUAGE_GLOBALS[name] = value;
}

function refuseModule(name) {
  throw new Error(`the compiler may not load ${name}`);
}

/** js_of_ocaml throws `[248, name, id]`, or `[0, that, ...arguments]`. OCaml prints them like this. */
function describeException(exception) {
  if (/call stack size/.test(exception?.message)) return "Stack overflow";
  if (!Array.isArray(exception)) return String(exception);
  const [, constructor, ...values] = exception[0] === 248 ? [0, exception] : exception;
  const name = String(constructor[1]);
  if (name === "Stack_overflow") return "Stack overflow";
  const located = { Assert_failure: "Assertion failed", Match_failure: "Pattern matching failed" };
  if (name in located) {
    const [, file, line, column] = values[0];
    return `File "${file}", line ${line}, characters ${column}-${column + 6}: ${located[name]}`;
  }
  const show = (value) => Array.isArray(value) ? "_" : JSON.stringify(String(value));
  return values.length ? `${name}(${values.map(show).join(", ")})` : name;
}
