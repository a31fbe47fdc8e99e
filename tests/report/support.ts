import { dirname, join } from "@std/path";
import { REPORT_FORMAT } from "../../src/report/report.ts";
import { sizeOf } from "../../src/report/size.ts";

export const bytesOf = (text) => typeof text === "string" ? new TextEncoder().encode(text) : text;
export const textOf = (bytes) => new TextDecoder().decode(bytes);

export function filesOf(contents) {
  return Object.entries(contents).map(([path, text]) => ({ path, bytes: bytesOf(text) }));
}

export function installed(program) {
  return run("sh", ["-c", 'command -v "$0"', program]).code === 0;
}

export function run(program, args, options = {}) {
  const { code, stdout, stderr } = new Deno.Command(program, { args, ...options }).outputSync();
  return { code, stdout: textOf(stdout), stderr: textOf(stderr) };
}

export async function inFolder(action) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    return await action(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

export function writeFiles(folder, files) {
  for (const { path, bytes } of files) {
    Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
    Deno.writeFileSync(join(folder, path), bytes);
  }
}

/** Every file under a folder, sorted by path. */
export function readFiles(folder, prefix = "") {
  return Array.from(Deno.readDirSync(folder)).flatMap(({ name, isDirectory }) =>
    isDirectory
      ? readFiles(join(folder, name), `${prefix}${name}/`)
      : [{ path: prefix + name, bytes: Deno.readFileSync(join(folder, name)) }]
  ).sort(byPath);
}

export const byPath = (a, b) => a.path < b.path ? -1 : 1;

export const HOSTILE = "</title></pre><script>alert(1)</script><img src=x onerror=alert(1)>" +
  "\"'`$(touch pwned)```\x1b]0;pwned\x07\x9b2J\u202e@everyone [a](b)\n# pwned\r";

/** A finished run with plain figures. */
export function summaryOf(original, final, more = {}) {
  const [before, after] = [filesOf(original), filesOf(final)];
  const command = more.command ?? ["cc", before[0].path];
  return {
    original: before,
    final: after,
    survivors: more.survivors ?? [],
    companions: more.companions,
    environment: more.environment,
    reproduction: { command, ...more.reproduction },
    observation: more.stderr === undefined ? undefined : {
      outcome: { kind: "exit", code: 1 },
      stdout: { bytes: bytesOf(""), truncated: false },
      stderr: { bytes: bytesOf(more.stderr), truncated: false },
      milliseconds: 1,
      folders: { workspace: "/tmp/copy/work", tmp: "/tmp/copy/tmp" },
    },
    report: {
      format: REPORT_FORMAT,
      version: "1.2.3",
      status: "completed",
      signature: "--expect 1",
      command,
      original: sizeOf(before),
      final: sizeOf(after),
      tests: { executed: 40, cached: 2 },
      seconds: 1.5,
      passes: [{ name: "delete", tests: 40, accepted: 3, bytesRemoved: 10 }],
      history: [{ tests: 9, seconds: 1, bytes: sizeOf(after).bytes, pass: "delete" }],
      otherFailures: [],
      workers: [],
      ...more.report,
    },
  };
}

/** A run with hostile text in every place that the user's text can reach. */
export function hostileSummary() {
  const name = `${HOSTILE}.mermaid`;
  return summaryOf({ [name]: `a\n${HOSTILE}`, [HOSTILE]: "" }, { [name]: HOSTILE }, {
    command: [HOSTILE, HOSTILE],
    stderr: HOSTILE,
    survivors: [{ file: 0, start: 2, end: 60 }],
    companions: [{ path: HOSTILE }, { path: `${HOSTILE}.sh`, bytes: bytesOf(HOSTILE) }],
    environment: { system: HOSTILE, tools: [{ tool: HOSTILE, version: HOSTILE }] },
    reproduction: {
      stdin: name,
      scripts: { "/script": HOSTILE },
      env: { [HOSTILE]: "secret" },
      differsFrom: [HOSTILE],
      requires: [[HOSTILE]],
    },
    report: {
      signature: HOSTILE,
      origins: [{ file: name, line: 1, originalFile: name, originalLine: 2 }],
      workers: [{ name: HOSTILE, tests: 3 }],
      otherFailures: [{ signature: HOSTILE, path: HOSTILE, bytes: 1 }],
    },
  });
}

// deno-lint-ignore no-control-regex
export const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]/;
