import { lastPart } from "../../syntax/modules/paths.ts";

export interface PackageFile {
  /** A lock file serves the manifests of its family. */
  readonly family: string;
  readonly role: "manifest" | "lock";
  /** How it lists its entries: as nested keys, one a line, or in a way that is not looked into. */
  readonly layout: "nested" | "lines" | "opaque";
}

const FORMATS: readonly [RegExp, string, PackageFile["role"], PackageFile["layout"]][] = [
  [/^package\.json$/, "npm", "manifest", "nested"],
  [/^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/, "npm", "lock", "nested"],
  [/^(?:yarn\.lock|bun\.lock|pnpm-workspace\.yaml)$/, "npm", "lock", "opaque"],
  [/^Cargo\.toml$/, "cargo", "manifest", "nested"],
  [/^Cargo\.lock$/, "cargo", "lock", "nested"],
  [/^pyproject\.toml$/, "python", "manifest", "nested"],
  [/^requirements[\w.-]*\.txt$/, "python", "manifest", "lines"],
  [/^(?:poetry|uv|pdm)\.lock$/, "python", "lock", "opaque"],
  [/^go\.mod$/, "go", "manifest", "lines"],
  [/^go\.sum$/, "go", "lock", "opaque"],
  [/^moon\.mod\.json$/, "moon", "manifest", "nested"],
];

/** What a file is to a package manager, if anything. */
export function packageFileAt(path: string): PackageFile | undefined {
  const format = FORMATS.find(([name]) => name.test(lastPart(path)));
  return format && { family: format[1], role: format[2], layout: format[3] };
}
