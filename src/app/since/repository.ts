import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { Refusal } from "../../model/refusal.ts";
import { encode } from "../../source/utf8.ts";
import { isMissingPermission, systemReason } from "../../workspace/file_errors.ts";
import { placeAndParents } from "../../workspace/places.ts";

/** A file or link of a commit. */
export interface Blob {
  readonly kind: "file" | "program" | "link";
  readonly hash: string;
}

/** What a commit holds below one folder, by paths from that folder. */
export interface Tree {
  readonly blobs: ReadonlyMap<string, Blob>;
  readonly submodules: readonly string[];
}

export interface Commit {
  readonly hash: string;
  readonly parents: readonly string[];
  readonly subject: string;
}

const KINDS: Record<string, Blob["kind"]> = { "100755": "program", "120000": "link" };

/** True only if the blob has just these bytes. That spares reading most files. */
export function holds(blob: Blob | undefined, bytes: Uint8Array): boolean {
  return blob?.hash === createHash(blob && blob.hash.length > 40 ? "sha256" : "sha1")
    .update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** A git repository, seen from one folder. It uses only commands of git that write nothing. */
export class Repository {
  /** `place` is the folder's path in the repository. It is empty for the top. */
  private constructor(private readonly folder: string, readonly place: string) {}

  static async at(folder: string): Promise<Repository> {
    const prefix = await new Repository(folder, "").#text(
      ["rev-parse", "--show-prefix"],
      `--since needs a git repository, and ${folder} is in none`,
    );
    return new Repository(folder, prefix.replace(/\/?\n$/, ""));
  }

  async resolve(name: string): Promise<string> {
    const hash = await this.#text(
      ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`],
      `git knows no revision called ${JSON.stringify(name)}`,
    );
    return hash.trim();
  }

  /** The commits of `HEAD` that `base` lacks, `HEAD` first. */
  async commitsSince(base: string): Promise<Commit[]> {
    const listing = await this.#text(
      // `HEAD` is missing on a branch that has no commit yet.
      [
        "rev-list",
        "--ignore-missing",
        "--topo-order",
        // A format with `%` would not get through a git that is a batch file.
        "--parents",
        "--pretty=short",
        "HEAD",
        `^${base}`,
        "--",
      ],
      `git cannot list the commits since ${base}`,
    );
    return Array.from(
      listing.matchAll(/^commit (\w+)(.*)\n(?:[^\n]+\n)*(?:\n {4}([^\n]*))?/gm),
      ([, hash, parents, subject = ""]) => ({
        hash,
        parents: parents.match(/\w+/g) ?? [],
        subject,
      }),
    );
  }

  async tree(commit: string): Promise<Tree> {
    const listing = await this.#text(["ls-tree", "-r", "-z", commit], `git cannot list ${commit}`);
    const blobs = new Map<string, Blob>();
    const submodules: string[] = [];
    for (const line of listing.split("\0")) {
      const [, mode, type, hash, path] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(line) ?? [];
      if (type === "commit") submodules.push(path);
      if (type === "blob") blobs.set(path, { kind: KINDS[mode] ?? "file", hash });
    }
    return { blobs, submodules };
  }

  /**
   * Tells the paths that a sparse checkout leaves out. A path that only other commits have is left
   * out if the whole of its nearest folder is.
   */
  async sparseness(): Promise<(path: string) => boolean> {
    const listing = await this.#text(["ls-files", "-t", "-z"], "git cannot read its index");
    const isSkipped = new Map<string, boolean>();
    for (const entry of listing.split("\0").filter(Boolean)) {
      for (const place of placeAndParents(entry.slice("S ".length))) {
        isSkipped.set(place, entry.startsWith("S") && isSkipped.get(place) !== false);
      }
    }
    return (path) =>
      [...placeAndParents(path)].map((place) => isSkipped.get(place))
        .find((known) => known !== undefined) ?? false;
  }

  /** Files of a tree as a checkout would have them, with their line ends. */
  async read({ blobs }: Tree, paths: readonly string[]): Promise<Map<string, Uint8Array>> {
    const files = new Map<string, Uint8Array>();
    if (paths.length === 0) return files;
    // A header gives the size before the filters, so files are told apart by a mark of our own.
    const mark = crypto.randomUUID();
    // The path only chooses the filters, and has to fit on a line.
    const request = (path: string) =>
      `${blobs.get(path)!.hash} ${this.place ? `${this.place}/` : ""}${path}`.replaceAll("\n", "?");
    const output = await this.#git(
      ["cat-file", "--filters", `--batch=${mark}`],
      "git cannot read the files of a commit",
      paths.map((path) => `${request(path)}\n`).join(""),
    );
    const header = `${mark}\n`;
    const searchable = Buffer.from(output.buffer, output.byteOffset, output.length);
    let at = 0;
    for (const path of paths) {
      if (searchable.indexOf(header, at) !== at) {
        throw new Refusal("git lacks some files of a commit", { hint: "fetch them" });
      }
      const next = searchable.indexOf(header, at + header.length);
      const end = next < 0 ? output.length : next;
      files.set(path, output.slice(at + header.length, end - "\n".length));
      at = end;
    }
    return files;
  }

  async #text(args: string[], cause: string): Promise<string> {
    return new TextDecoder().decode(await this.#git(args, cause));
  }

  async #git(args: string[], cause: string, input = ""): Promise<Uint8Array> {
    let child: Deno.ChildProcess;
    try {
      const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
      child = new Deno.Command("git", { args, cwd: this.folder, ...pipes }).spawn();
    } catch (error) {
      throw new Refusal(`--since cannot start git: ${systemReason(error)}`, {
        hint: isMissingPermission(error) ? "add git to Deno's --allow-run" : "install it",
      });
    }
    // If git ends before it has read all, its exit code tells.
    const fed = ReadableStream.from([encode(input)]).pipeTo(child.stdin).catch(() => {});
    const [run] = await Promise.all([child.output(), fed]);
    if (run.success) return run.stdout;
    throw new Refusal(cause, {
      details: new TextDecoder().decode(run.stderr).split("\n").filter(Boolean).slice(0, 3),
      hint: "in a checkout, give --since a branch, tag or commit on which the command passes",
    });
  }
}
