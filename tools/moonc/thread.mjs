// A worker thread that answers each request with `{ code, stderr, programs }`.
import { basename } from "node:path";
import { parentPort } from "node:worker_threads";
import { Compiler } from "./compiler.mjs";
import { readPackages } from "./packages.mjs";
import { EXIT, failedReply, INSTALLATION } from "./settings.mjs";

const compiler = new Compiler(INSTALLATION);

function formatDiagnostic({ level, error_code, path, loc, message }, files) {
  const [line, column] = loc.split(/[:-]/);
  const [file, text] = files.find(([name]) => basename(name) === basename(path)) ?? [path, ""];
  const label = level === "error" ? "Error" : "Warning";
  const code = String(error_code).padStart(4, "0");
  return `${label}: [${code}] ${file}:${line}:${column}: ${message.replaceAll("\n", "\n    ")}\n` +
    `  ${line} | ${text.split("\n")[line - 1] ?? ""}\n`;
}

function compile({ command, cwd, paths, showWarnings }, print) {
  const built = new Map();
  let errors = 0;
  let warnings = 0;

  for (const pkg of readPackages(cwd, paths)) {
    const direct = pkg.imports.map(({ path }) => path);
    if (!direct.every((name) => built.has(name))) continue;
    const dependencies = [...new Set(direct.flatMap((n) => [...built.get(n).dependencies, n]))];
    const interfaceOf = (name, alias) => [`${name}.mi:${alias}`, built.get(name).mi];
    const result = compiler[command === "check" ? "check" : "build"](pkg, {
      miFiles: pkg.imports.map(({ path, alias }) => interfaceOf(path, alias)),
      indirectImportMiFiles: dependencies.filter((name) => !direct.includes(name))
        .map((name) => interfaceOf(name, name)),
    });
    const failures = result.diagnostics.filter(({ level }) => level === "error");
    for (const d of showWarnings ? result.diagnostics : failures) {
      print(formatDiagnostic(d, pkg.files));
    }
    errors += failures.length;
    warnings += result.diagnostics.length - failures.length;
    if (!failures.length) built.set(pkg.name, { ...pkg, ...result, dependencies });
  }
  if (errors) {
    print(`Failed with ${warnings} warnings, ${errors} errors.\n`);
    return { code: EXIT.errors };
  }

  const programs = [...built.values()].filter(({ isMain }) => isMain && command !== "check")
    .map(({ name, dependencies }) =>
      compiler.link(name, [...dependencies, name].map((each) => built.get(each).core))
    );
  if (command !== "run") print(`Finished with ${warnings} warnings, 0 errors.\n`);
  return { code: EXIT.ok, programs };
}

parentPort.on("message", (request) => {
  let printed = "";
  let reply;
  try {
    reply = compile(request, (text) => printed += text);
  } catch (error) {
    reply = failedReply(error);
  }
  parentPort.postMessage({ ...reply, stderr: printed + (reply.stderr ?? "") });
});
