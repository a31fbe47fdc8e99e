import type { Companion } from "../run_summary.ts";

interface Ecosystem {
  /** The manifest, at the top of the project. */
  readonly file: string;
  /** What it holds if there is anything to install. */
  readonly lists: RegExp;
  readonly step: string;
  /** The step for a project that has one of these files as well. */
  readonly with?: Readonly<Record<string, string>>;
}

const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    file: "package.json",
    lists: /"\w*ependencies"\s*:\s*\{\s*"/,
    step: "npm install",
    with: {
      "pnpm-lock.yaml": "pnpm install",
      "yarn.lock": "yarn install",
      "bun.lock": "bun install",
    },
  },
  { file: "requirements.txt", lists: /^\s*[^#\s]/m, step: "pip install -r requirements.txt" },
  {
    file: "pyproject.toml",
    lists: /^dependencies\s*=\s*\[\s*["']|^\[tool\.poetry\.dependencies]/m,
    step: "pip install .",
    with: { "uv.lock": "uv sync", "poetry.lock": "poetry install" },
  },
  { file: "Cargo.toml", lists: /^\[[^\]\n]*dependencies(?:\.|]\s*\w)/m, step: "cargo fetch" },
  { file: "go.mod", lists: /^require\b/m, step: "go mod tidy" },
  { file: "Gemfile", lists: /^\s*gem(?:spec)?\b/m, step: "bundle install" },
  { file: "composer.json", lists: /"require[\w-]*"\s*:\s*\{\s*"/, step: "composer install" },
  { file: "moon.mod.json", lists: /"deps"\s*:\s*\{\s*"/, step: "moon update" },
  { file: "moon.mod", lists: /^import\s*\{(?:\s|\/\/.*\n)*"/m, step: "moon update" },
];

const LOCK_FILE =
  /(?:^|\/)(?:[^/]+\.lock|(?:package|pnpm)-lock\.(?:json|yaml)|npm-shrinkwrap\.json|go\.sum)$/;

/** Installing makes it anew, so a report can do without it. */
export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path);
}

export function isManifest(path: string): boolean {
  return ECOSYSTEMS.some(({ file }) => `/${path}`.endsWith(`/${file}`));
}

/** The commands that fetch what the manifests among these files ask for. */
export function installSteps(files: readonly Companion[]): string[] {
  const byPath = new Map(files.map(({ path, bytes }) => [path, bytes]));
  return ECOSYSTEMS.filter(({ file, lists }) =>
    lists.test(new TextDecoder().decode(byPath.get(file)))
  ).map(({ step, with: others = {} }) =>
    Object.entries(others).find(([file]) => byPath.has(file))?.[1] ?? step
  );
}
