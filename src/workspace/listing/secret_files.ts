import { basename, dirname } from "@std/path";

const anyOf = (...names: string[]) => new RegExp(`^(?:${names.join("|")})$`, "i");

const SECRET_FOLDER = anyOf(String.raw`\.(?:ssh|aws|azure|gnupg|kube|secrets)`);
/** A folder of this name may also be a package, so only the data in it is secret. */
const SECRET_DATA = /(?:^|[\\/])(?:secrets|credentials)[\\/][^\\/.]*(?:\.(?:txt|json|ya?ml))?$/i;
const BACKUP = /(?:~|\.(?:bak|backup|old|orig|save|\d+))+$/i;
const SECRET_FILE = anyOf(
  String.raw`\.env(?:[._-].*|rc)?|.*\.env|\.dev\.vars|\.flaskenv`,
  String.raw`[._]netrc|\.(?:pgpass|pypirc|htpasswd|git-credentials|vault-token|my\.cnf|s3cfg)`,
  String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|kubeconfig|(?:terraform|.*\.auto)\.tfvars`,
  String.raw`client_secret.*\.json`,
  String.raw`.*\.(?:key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|tfstate(?:\.backup)?)`,
  String
    .raw`(?:.*[._-])?(?:secrets?|credentials?)(?:\.(?:json|ya?ml|toml|ini|cfg|conf|txt|xml|properties))?`,
);
/** These are written to be shared, as `.env.example` is. */
const TEMPLATE = /\.(?:example|sample|template|dist)$/i;

/** Files that are secret only if they hold this. A certificate or a plain `.npmrc` is not. */
const BY_CONTENT: readonly (readonly [name: RegExp, content: RegExp])[] = [
  [
    anyOf(String.raw`\.npmrc|\.yarnrc(?:\.yml)?|gradle\.properties|settings\.xml|nuget\.config`),
    /(?:auth|token|password)\w*["']?\s*[=:>]\s*["']?[^\s$"'<]/i,
  ],
  [anyOf(String.raw`config|\.gitconfig|pip\.(?:conf|ini)`), /:\/\/[^\s/@]+:[^\s/@]+@|extraheader/i],
  [/\.pem$/i, /^(?![^]*-----BEGIN )/],
  [anyOf("config.json|auth.json"), /"(?:auths|http-basic|github-oauth)"\s*:/],
  [
    anyOf(
      String
        .raw`\.?[^.]*|.*\.(?:pem|asc|json|txt|priv|ya?ml|toml|ini|cfg|conf|properties|xml|tfvars|ovpn)`,
    ),
    /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----/,
  ],
];

/** Keys and settings are small, so a larger file is not read to see if it is one. */
export const MOST_SECRET_BYTES = 16 * 1024;

export function isSecretFolder(path: string): boolean {
  return SECRET_FOLDER.test(basename(path));
}

/** Whether a file is of a kind that is known to hold keys or passwords. */
export function isSecretFile(path: string, read: () => Uint8Array | undefined): boolean {
  const name = basename(path).replace(BACKUP, "");
  if (TEMPLATE.test(name)) return false;
  if (SECRET_FILE.test(name) || isSecretFolder(dirname(path)) || SECRET_DATA.test(path)) {
    return true;
  }
  const marks = BY_CONTENT.filter(([names]) => names.test(name));
  const bytes = marks.length ? read() : undefined;
  if (!bytes || bytes.length > MOST_SECRET_BYTES) return false;
  const text = new TextDecoder().decode(bytes);
  return marks.some(([, content]) => content.test(text));
}
