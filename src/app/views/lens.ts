import type { Answer } from "../../model/verdict.ts";
import { digest } from "../../search/digest.ts";
import type { TestRequest } from "../../search/session.ts";
import { realFiles } from "../../source/argument_list.ts";
import { isSpace } from "../../source/byte_string.ts";
import { type Candidate, candidateFiles, unedited } from "../../source/candidate.ts";
import { type FileSet, sameFiles, type SourceFile } from "../../source/file_set.ts";
import { isUtf8 } from "../../source/utf8.ts";
import type { Tester } from "../run/drive.ts";
import type { Wakeup } from "../run/waiting.ts";

/** A readable layout of what is inside may make the files this much larger. */
const LAYOUT_GROWTH = 1.1;
/** An acceptance holds its files, so few are remembered. To forget one only costs a test. */
const ROOM = { acceptances: 16, rejections: 10_000 };
const UNENCODABLE: Answer = { verdict: "uninteresting", hints: { rejection: "syntax" } };

export interface Sight {
  /** The real files for the search's files. Without any, the candidate is rejected untested. */
  encode(files: FileSet, signal?: AbortSignal): Promise<FileSet | undefined>;
  /** Whether these files, which are an edit of `base`, are worth a test. */
  allows(files: FileSet, base: FileSet): Promise<boolean>;
  /** A secret file is open, so no value of a run may reach the search, which could copy it. */
  readonly hidesValues: boolean;
  /** The real files that are the best result now. */
  best(): FileSet;
}

/** Answers a search of decoded files by tests of the encoded ones. */
export class Lens implements Tester {
  /** Both are by the digest of the encoded files, which several candidates may share. */
  readonly #rejections = new Map<string, Answer>();
  readonly #acceptances = new Map<string, { files: FileSet; answer: Answer }>();
  /** What was tested, by the digest of the decoded files. */
  readonly #tested = new Map<string, FileSet>();

  constructor(private readonly tester: Tester, private readonly sight: Sight) {}

  get capacity(): number {
    return this.tester.capacity;
  }

  get wakeup(): Wakeup | undefined {
    return this.tester.wakeup;
  }

  recall(request: TestRequest): Answer | undefined {
    return this.tester.recall?.(request);
  }

  async test(request: TestRequest, signal: AbortSignal): Promise<Answer> {
    if (request.asks) return await this.tester.test(request, signal);
    const decoded = candidateFiles(request.candidate);
    const files = await this.#encoded(request, decoded, signal);
    const answer = files
      ? this.#told(await this.#answer(request, { ...unedited(files), decoded }, signal))
      : UNENCODABLE;
    signal.throwIfAborted();
    if (files && answer.verdict === "interesting" && !request.isProbe) {
      remember(this.#tested, digest(unedited(decoded)), files, ROOM.acceptances + this.capacity);
    }
    this.tester.record?.(request, answer);
    return answer;
  }

  /**
   * The very bytes that were tested for these, if they are still at hand. Less may encode to more,
   * so there are none if they are heavier than `rival`.
   */
  resultOf(decoded: FileSet, rival = this.sight.best()): FileSet | undefined {
    const files = this.#tested.get(digest(unedited(decoded)));
    return files && weightOf(files) <= weightOf(rival) ? files : undefined;
  }

  /** Tests files that the search has not asked about, unless that has been done. */
  async check(decoded: FileSet, signal: AbortSignal): Promise<Answer> {
    const candidate = unedited(decoded);
    const request = { id: digest(candidate), pass: "views", candidate, bytes: 0, isProbe: false };
    return await this.test(request, signal);
  }

  #told({ verdict, hints }: Answer): Answer {
    const { values: _, probed: __, ...others } = hints ?? {};
    return { verdict, hints: hints && this.sight.hidesValues ? others : hints };
  }

  async #encoded(request: TestRequest, decoded: FileSet, signal: AbortSignal) {
    const { encode, allows } = this.sight;
    if (!await allows(decoded, request.candidate.base)) return undefined;
    const files = await encode(decoded, signal);
    const compact = files && request.pass === "layout" &&
      await encode(request.candidate.base, signal);
    return compact && weightOf(files) > LAYOUT_GROWTH * weightOf(compact) ? undefined : files;
  }

  async #answer(request: TestRequest, candidate: Candidate, signal: AbortSignal): Promise<Answer> {
    const files = candidate.base;
    const id = digest(candidate);
    const accepted = this.#acceptances.get(id);
    const known = accepted && sameFiles(accepted.files, files)
      ? accepted.answer
      : this.#rejections.get(id);
    if (known) return known;
    const answer = await this.tester.test({ ...request, id, candidate }, signal);
    signal.throwIfAborted();
    if (answer.verdict === "uninteresting") remember(this.#rejections, id, answer, ROOM.rejections);
    // Its positions are true only of these decoded files, and others may encode to the same.
    if (answer.verdict === "interesting" && !answer.hints?.positions) {
      remember(this.#acceptances, id, { files, answer }, ROOM.acceptances);
    }
    return answer;
  }
}

function remember<T>(memory: Map<string, T>, id: string, value: T, room: number): void {
  if (memory.set(id, value).size > room) memory.delete(memory.keys().next().value!);
}

export function isText({ bytes }: SourceFile): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

const weights = new WeakMap<SourceFile, number>();

/** The bytes of these files, less the whitespace of those that are text. */
export function weightOf(files: FileSet): number {
  return realFiles(files).reduce((sum, file) => {
    if (!weights.has(file)) {
      const blanks = isText(file)
        ? file.bytes.reduce((count, byte) => count + +isSpace(byte), 0)
        : 0;
      weights.set(file, file.bytes.length - blanks);
    }
    return sum + weights.get(file)!;
  }, 0);
}
