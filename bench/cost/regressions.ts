import { cpSync, existsSync } from "node:fs";
import { join } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import { unpacked } from "../findings/packages.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

/** A bug that one release of an npm package brought, and a later one fixed. */
interface Regression {
  readonly name: string;
  readonly versions: readonly [good: string, bad: string, fixed: string];
  /** The code that is reduced: files and folders of the package. The first is its entry. */
  readonly paths: readonly string[];
  readonly dependency?: string;
  /** An expression over the package, `it`, that is true in the good and the fixed release. */
  readonly broken: string;
  /** One that is true in all three. Only a guarded run shows it to mbr. */
  readonly sound: string;
}

export const REGRESSIONS: readonly Regression[] = [
  {
    name: "acorn",
    versions: ["8.10.0", "8.11.0", "8.11.1"],
    paths: ["dist/acorn.js"],
    broken:
      `(t => (it.parse("new A", { ecmaVersion: 2020, onToken: t }), t[0].type.label))([]) == "new"`,
    sound: `it.parse("function f() { new.target; import('a') }", { ecmaVersion: 2020 }).body[0]`,
  },
  {
    name: "cookie",
    versions: ["0.6.0", "0.7.0", "0.7.1"],
    paths: ["index.js"],
    broken: `it.serialize("a", "b", { domain: ".example.com" }) == "a=b; Domain=.example.com"`,
    sound: `it.serialize("a", "b", { domain: "example.com" }) == "a=b; Domain=example.com"`,
  },
  {
    name: "debug",
    versions: ["4.3.7", "4.4.0", "4.4.1"],
    paths: ["src/index.js", "src"],
    dependency: "ms@2.1.3",
    broken: `(it.enable("a b c"), it.enabled("c"))`,
    sound: `(it.enable("a,b:*,-b:x"), it.enabled("a") && it.enabled("b:y") && !it.enabled("b:x"))`,
  },
  {
    name: "dotenv",
    versions: ["14.3.2", "15.0.0", "15.0.1"],
    paths: ["lib/main.js"],
    broken: `it.parse('A=""').A === ""`,
    sound: `it.parse('A="x"\\nB=y').A == "x" && it.parse('A="x"\\nB=y').B == "y"`,
  },
  {
    name: "mustache",
    versions: ["3.0.1", "3.0.2", "3.0.3"],
    paths: ["mustache.js"],
    broken:
      `it.render("  {{>p}}", { f: () => (t) => t }, { p: "{{#f}}abc{{/f}}" }).includes("abc")`,
    sound: `it.render("a {{>p}}", { x: 1 }, { p: "{{x}}" }).endsWith("1")`,
  },
  {
    name: "semver",
    versions: ["7.6.3", "7.7.0", "7.7.1"],
    paths: ["index.js", "classes", "functions", "internal", "ranges"],
    broken: `it.inc("1.0.0", "prepatch", "canary.661.2207bf") == "1.0.1-canary.661.2207bf.0"`,
    sound: `it.inc("1.0.0", "prepatch", "beta") == "1.0.1-beta.0"`,
  },
  {
    name: "shell-quote",
    versions: ["1.6.2", "1.7.1", "1.7.2"],
    paths: ["index.js"],
    broken: String.raw`it.quote(["a\\b"]) == "a\\\\b"`,
    sound: `it.quote(["a b", "c"]) == "'a b' c"`,
  },
  {
    name: "underscore",
    versions: ["1.8.3", "1.9.0", "1.9.1"],
    paths: ["underscore.js"],
    broken: `Array.isArray(it.first([], 2))`,
    sound: `it.first([1, 2, 3], 2).join() == "1,2" && it.first([4]) == 4`,
  },
];

export interface RegressionRow {
  readonly id: string;
  readonly hunks: number;
  readonly tests: number;
  readonly hunksLeft: number;
  /** Whether the result adds a line of the bad release that the fixed one no longer has. */
  readonly holdsCause: boolean;
  readonly keepsSound: boolean;
}

export const COMMIT = "git init -q && git add . && " +
  "git -c user.name=bench -c user.email=bench@example.com commit -qm release";

async function copyRelease(pinned: string, paths: readonly string[], to: string): Promise<void> {
  const folder = join(await unpacked(`npm:${pinned}`), "package");
  for (const path of paths) cpSync(join(folder, path), join(to, path), { recursive: true });
}

/** If `isGuarded`, the command also reports the sound claim, as a test runner would. */
export function reduceRegression(
  regression: Regression,
  isGuarded: boolean,
  cap: number,
): Promise<RegressionRow> {
  const { name, versions: [good, bad, fixed], paths, dependency, broken, sound } = regression;
  const asserting = (claim: string) => [
    "node",
    "-e",
    `const it = require("./${paths[0]}"); require("assert").ok(${claim}, "wrong result")`,
  ];
  return withScratch(async (work) => {
    const [top, output, mended] = ["project", "out", "fixed"].map((name) => join(work, name));
    const holds = async (claim: string, folder: string) =>
      (await supervise(asserting(claim), folder, { cap })).exitCode === 0;
    const install = async (folder: string) => {
      if (!dependency) return;
      await copyRelease(dependency, ["."], join(folder, "node_modules", dependency.split("@")[0]));
    };
    for (const [version, folder] of [[good, top], [bad, top], [fixed, mended]]) {
      await copyRelease(`${name}@${version}`, paths, folder);
      await install(folder);
      if (await holds(broken, folder) !== (version !== bad) || !await holds(sound, folder)) {
        throw new Error(`${name} ${version} does not behave as its case says`);
      }
      if (folder === top) await supervise(["sh", "-c", COMMIT], top, { cap });
    }
    const claim = isGuarded ? `((${sound}) && console.log("ok 1 - sound"), ${broken})` : broken;
    const flags = ["--since", "HEAD~", "-j1", "-o", output];
    await supervise([...MBR, ".", ...flags, "--", ...asserting(claim)], top, { cap });
    const { tests, since }: Report = JSON.parse(Deno.readTextFileSync(join(output, "report.json")));
    await install(join(output, "reduced"));
    return {
      id: `${name} ${good} to ${bad}${isGuarded ? ", guarded" : ""}`,
      hunks: since!.originalHunks,
      tests: tests.executed,
      hunksLeft: since!.finalHunks,
      holdsCause: addsMendedLine(Deno.readTextFileSync(join(output, "reduction.diff")), mended),
      keepsSound: await holds(sound, join(output, "reduced")),
    };
  });
}

function addsMendedLine(diff: string, mended: string): boolean {
  return diff.split(/^\+\+\+ b\//m).slice(1).some((section) => {
    const [path, ...lines] = section.split("\n");
    const file = join(mended, path);
    const kept = new Set(existsSync(file) ? Deno.readTextFileSync(file).split("\n") : []);
    return lines.some((line) => /^\+\s*[^\s/*]/.test(line) && !kept.has(line.slice(1)));
  });
}
