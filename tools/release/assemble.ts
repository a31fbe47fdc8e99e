// Makes a folder of binaries into the files of a release, and prints its notes:
// deno task assemble FOLDER URL
import { createHash } from "node:crypto";
import { join } from "@std/path";
import config from "../../deno.json" with { type: "json" };
import { ROOT } from "../run.ts";

export const BINARIES: readonly string[] = ["linux", "macos", "windows"].flatMap((system) =>
  ["x64", "arm64"].map((processor) =>
    `mbr-${system}-${processor}${system === "windows" ? ".exe" : ""}`
  )
);

/** Adds the checksums, and an install script that downloads from `url`. */
export function assembleRelease(folder: string, url: string): void {
  const write = (name: string, text: string) => Deno.writeTextFileSync(join(folder, name), text);
  const sums = BINARIES.map((name) => {
    const digest = createHash("sha256").update(Deno.readFileSync(join(folder, name))).digest("hex");
    const line = `${digest}  ${name}\n`;
    write(`${name}.sha256`, line);
    return line;
  });
  write("SHA256SUMS", sums.join(""));
  const script = Deno.readTextFileSync(join(ROOT, "tools/release/install.sh"));
  write("install.sh", script.replace("@RELEASE_URL@", url));
}

/** The changelog's section for the version in `deno.json`. */
export function releaseNotes(): string {
  const heading = `${config.version}\n`;
  const section = Deno.readTextFileSync(join(ROOT, "CHANGELOG.md")).split(/^## /m)
    .find((text) => text.startsWith(heading));
  if (!section) throw new Error(`CHANGELOG.md has no section for ${config.version}`);
  return section.slice(heading.length).trim();
}

if (import.meta.main) {
  if (Deno.args.length !== 2) {
    console.error("usage: deno task assemble FOLDER URL");
    Deno.exit(2);
  }
  assembleRelease(Deno.args[0], Deno.args[1]);
  console.log(releaseNotes());
}
