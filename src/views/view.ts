import type { FileSet, SourceFile } from "../source/file_set.ts";

/**
 * A way to reduce a file as something else: a gzip file as its content, a zip as its members. The
 * search sees the decoded files, and each candidate is encoded again for its test. A decoded file
 * may have a view of its own.
 */
export interface View {
  /** Unique, and stored with a run: `gzip`. */
  readonly name: string;
  /** The last cuts, which are made on the bytes, must leave a file that this view can open. */
  readonly staysValid?: boolean;
  /** Whether such a cut leaves a malformed file, as with an unclosed fence. It then gets no test. */
  spoils?(cut: SourceFile, before: SourceFile): boolean;
  /** A quick look, such as at a magic number. It is taken of every file that a test needs. */
  claims(file: SourceFile): boolean;
  /**
   * Decodes a file that it claims, always in the same way. Of several decodings, the first that
   * keeps the failure when it is encoded again is used, so the one that leaves out most comes
   * first. Without any, the file is of another kind after all. If it throws, the user is told why.
   */
  open(file: SourceFile, resources: Resources): Decoding[] | Promise<Decoding[]>;
}

/** One file, decoded. */
export interface Decoding {
  /** Ends the sentence "FILE is reduced as ...": `the 12 members of a zip archive`. */
  readonly description: string;
  /** At least one. Their paths are safe and distinct, and their extensions choose the languages. */
  readonly files: FileSet;
  /** The one of them that is only the text around the others. No report shows it. */
  readonly frame?: string;
  /** The decoded file is of the same format, and this view is not to open it again. */
  readonly isSameFormat?: boolean;
  /** No cuts on the bytes follow, since they could only make the file invalid. */
  readonly isLast?: boolean;
  /**
   * The file that has these in place of `files`. Any may be changed, and all but one may be gone.
   * If it gives nothing or throws, the candidate is rejected without a test. Calls may overlap.
   */
  encode(files: FileSet, signal?: AbortSignal): Encoded | Promise<Encoded>;
  /** An `encode` that writes other labels, if the format has any. */
  relabelled?(relabel: Relabel): Decoding["encode"];
}

/**
 * Changes a label: a text that a file holds beside its decoded files, such as a member's name, its
 * owner or a comment. Both are byte strings.
 */
export type Relabel = (label: string) => string;

/** `encode` and `relabelled` of a decoding, from the latter. */
export function withLabels(
  relabelled: NonNullable<Decoding["relabelled"]>,
): Pick<Decoding, "encode" | "relabelled"> {
  return { relabelled, encode: relabelled((label) => label) };
}

export type Encoded = Uint8Array | undefined;

/** What a view may use. */
export interface Resources {
  /** The most bytes that the decoded files may have in all. */
  readonly room: number;
  /** There are none if the test is a function, which runs with no permission. */
  readonly programs?: Programs;
  /** It needs a temporary folder, so it is missing then too. */
  readonly withDatabase?: WithDatabase;
}

/** Opens an SQLite file, or a new one, and gives what `work` returns and the file as it left it. */
export type WithDatabase = <Result>(
  content: Uint8Array | undefined,
  work: (database: Database) => Result,
) => { result: Result; bytes: Uint8Array };

type Row = Record<string, unknown>;

/** The part of `node:sqlite` that is used. */
export interface Database {
  exec(statements: string): void;
  prepare(statement: string): {
    run(): unknown;
    get(): Row | undefined;
    all(...values: string[]): Row[];
    iterate(): Iterable<Row>;
  };
}

/** Outside programs, which run confined. */
export interface Programs {
  /** Whether it may be installed, and mbr is permitted to run it. */
  has(program: string): boolean;
  /**
   * Gives a program `input` on stdin, and takes its stdout. In an argument, `{in}` and `{out}` stand
   * for files to use instead. It throws what the program said if that fails.
   */
  convert(argv: readonly string[], input: SourceFile, signal?: AbortSignal): Promise<Uint8Array>;
}
