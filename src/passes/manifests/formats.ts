import { lastPart } from "../../syntax/modules/paths.ts";

export interface PackageFile {
  /** A lock file serves the manifests of its family. */
  readonly family: string;
  readonly role: "manifest" | "lock";
  /** How it lists its entries: as nested keys, one a line, in moon's own way, or in an unread one. */
  readonly layout: "nested" | "lines" | "moon" | "opaque";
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
  [/^moon\.mod$/, "moon", "manifest", "moon"],
  [/^(?:Gemfile|.+\.gemspec)$/, "bundler", "manifest", "opaque"],
  [/^Gemfile\.lock$/, "bundler", "lock", "opaque"],
  [/^composer\.json$/, "composer", "manifest", "opaque"],
  [/^composer\.lock$/, "composer", "lock", "opaque"],
];

/**
 * Families whose packages are not used by their names: `nesbot/carbon` is `Carbon\Carbon`, and the
 * gem `rails` brings `active_support`. Any source of the language, or a call of the tool, may need
 * any of them.
 */
export const USED_UNNAMED: Readonly<Record<string, { sources: RegExp; tool: string }>> = {
  bundler: { sources: /\.(?:rb|rake|erb|ru)$|(?:^|\/)Rakefile$/i, tool: "bundle" },
  composer: { sources: /\.(?:php|phtml)$/i, tool: "composer" },
};

/** What a file is to a package manager, if anything. */
export function packageFileAt(path: string): PackageFile | undefined {
  const format = FORMATS.find(([name]) => name.test(lastPart(path)));
  return format && { family: format[1], role: format[2], layout: format[3] };
}
