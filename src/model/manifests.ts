/**
 * A project's manifests and lock files. An installed package stays in the copy when its entry goes,
 * so no test can tell whether that is needed. Only `prune-manifests` sees them, and it goes by uses.
 */
export interface Manifests {
  readonly paths: ReadonlySet<string>;
  /** The words of the commands and of the support files, which may use packages too. */
  readonly wordsOutside: ReadonlySet<string>;
  /** The other names by which a package is used. */
  readonly aliases: ReadonlyMap<string, readonly string[]>;
  /** A manifest is among the support, and may need any entry of a lock file. */
  readonly keepsLocks: boolean;
}
