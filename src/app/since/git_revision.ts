import { createHash } from "node:crypto";
import { Refusal } from "../../model/refusal.ts";
import { isMissingPermission, systemReason } from "../../workspace/file_errors.ts";

/** A file or link of a revision. */
export interface Blob {
  readonly kind: "file" | "program" | "link";
  readonly hash: string;
}

const KINDS: Record<string, Blob["kind"]> = { "100755": "program", "120000": "link" };

/** One commit, below one folder. It uses only commands of git that write nothing. */
export class GitRevision {
  readonly commit: string;
  /** The folder's path in the repository. It is empty for the top. */
  readonly place: string;
  /** By their paths from the folder. */
  readonly blobs = new Map<string, Blob>();
  readonly submodules: string[] = [];

  constructor(name: string, private readonly folder: string) {
    this.place = new TextDecoder().decode(this.#git(
      ["rev-parse", "--show-prefix"],
      `--since needs a git repository, and ${folder} is in none`,
    )).replace(/\/?\n$/, "");
    this.commit = new TextDecoder().decode(this.#git(
      ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`],
      `git knows no revision called ${JSON.stringify(name)}`,
    )).trim();
    const listing = this.#git(["ls-tree", "-r", "-z", this.commit], `git cannot list ${name}`);
    for (const line of new TextDecoder().decode(listing).split("\0")) {
      const [, mode, type, hash, path] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(line) ?? [];
      if (type === "commit") this.submodules.push(path);
      if (type === "blob") this.blobs.set(path, { kind: KINDS[mode] ?? "file", hash });
    }
  }

  /** True only if it has just these bytes there. That spares reading most files. */
  has(path: string, bytes: Uint8Array): boolean {
    const hash = createHash(this.commit.length > 40 ? "sha256" : "sha1");
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") ===
      this.blobs.get(path)?.hash;
  }

  /** As a checkout would have it, with its line ends. */
  read(path: string): Uint8Array {
    return this.#git(
      ["cat-file", "--filters", `${this.commit}:./${path}`],
      `git cannot read ${path}`,
    );
  }

  #git(args: string[], cause: string): Uint8Array {
    let run: Deno.CommandOutput;
    try {
      run = new Deno.Command("git", { args, cwd: this.folder, stdin: "null" }).outputSync();
    } catch (error) {
      throw new Refusal(`--since cannot start git: ${systemReason(error)}`, {
        hint: isMissingPermission(error) ? "add git to Deno's --allow-run" : "install it",
      });
    }
    if (run.success) return run.stdout;
    throw new Refusal(cause, {
      details: new TextDecoder().decode(run.stderr).split("\n").filter(Boolean).slice(0, 3),
      hint: "in a checkout, give --since a branch, tag or commit on which the command passes",
    });
  }
}
