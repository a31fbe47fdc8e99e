import { toByteString } from "../../source/byte_string.ts";
import type { Sample } from "./sample.ts";

const MANIFEST = /^(?:package|moon\.mod)\.json$/;
const DEPENDENCIES = /"(?:\w*ependencies|deps)"\s*:\s*\{[^}]*}/g;
const STRING = /"[^"\n]*"/g;
/** A package's name or version, or a repository on a public host that needs no login. */
const PUBLIC = new RegExp(
  String.raw`^"(?!~?/|\.)(?:(?:npm|jsr|github|workspace):|(?:git\+)?(?:https|git|ssh)://(?:git@)?` +
    String.raw`(?:(?:codeload\.)?github\.com|gitlab\.com|bitbucket\.org|registry\.npmjs\.org)/)?` +
    String.raw`[^:?]*"$`,
);

/** No test misses the list of what is installed, but whoever gets the sample would. */
export function isNeededManifest(path: string, { support }: Sample): boolean {
  return support.length > 0 && MANIFEST.test(path);
}

/** The text by which whoever gets a sample installs its dependencies, as a byte string. */
export function publicDependencies(sample: Sample): string {
  return sample.files.filter(({ path }) => isNeededManifest(path, sample)).map(
    ({ path, bytes }) => {
      const strings = toByteString(bytes).match(DEPENDENCIES)?.join().match(STRING) ?? [];
      return [path, ...strings.filter((text) => PUBLIC.test(text))].join(" ");
    },
  ).join(" ");
}
