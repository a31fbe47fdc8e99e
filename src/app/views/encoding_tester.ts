import type { Answer } from "../../model/verdict.ts";
import { digest } from "../../search/digest.ts";
import type { TestRequest } from "../../search/session.ts";
import { type Candidate, candidateFiles, unedited } from "../../source/candidate.ts";
import { type FileSet, sameFiles } from "../../source/file_set.ts";
import type { Tester } from "../run/drive.ts";
import type { Wakeup } from "../run/waiting.ts";
import type { StageEncoder } from "./stage_encoder.ts";
import { weightOf } from "./weight.ts";

/** A readable layout of what is inside may make the files this much larger. */
const LAYOUT_GROWTH = 1.1;
/** An acceptance holds its files, so few are remembered. To forget one only costs a test. */
const ROOM = { acceptances: 16, rejections: 10_000 };
const UNENCODABLE: Answer = { verdict: "uninteresting", hints: { rejection: "syntax" } };

/** Answers a search of decoded files by tests of the encoded ones. */
export class EncodingTester implements Tester {
  /** Both are by the digest of the encoded files, which several candidates may share. */
  readonly #rejections = new Map<string, Answer>();
  readonly #acceptances = new Map<string, { files: FileSet; answer: Answer }>();
  /** What was tested, by the digest of the decoded files. */
  readonly #tested = new Map<string, FileSet>();

  constructor(private readonly tester: Tester, private readonly encoder: StageEncoder) {}

  get capacity(): number {
    return this.tester.capacity;
  }

  get isTimed(): boolean | undefined {
    return this.tester.isTimed;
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
      ? this.#withoutHiddenValues(
        await this.#answer(request, { ...unedited(files), decoded }, signal),
      )
      : UNENCODABLE;
    signal.throwIfAborted();
    if (files && answer.verdict === "interesting" && !request.isProbe) {
      remember(this.#tested, digest(unedited(decoded)), files, ROOM.acceptances + this.capacity);
    }
    this.tester.record?.(request, answer);
    return answer;
  }

  /**
   * The encoded files that were tested for these decoded ones, if they are still remembered.
   * Smaller content may compress worse, so there are none if they are larger than `rival`.
   */
  resultOf(decoded: FileSet, rival = this.encoder.best()): FileSet | undefined {
    const files = this.#tested.get(digest(unedited(decoded)));
    return files && weightOf(files) <= weightOf(rival) ? files : undefined;
  }

  /** Tests files that the search has not asked about, unless that has been done. */
  async check(decoded: FileSet, signal: AbortSignal): Promise<Answer> {
    const candidate = unedited(decoded);
    const request = { id: digest(candidate), pass: "views", candidate, bytes: 0, isProbe: false };
    return await this.test(request, signal);
  }

  #withoutHiddenValues({ verdict, hints }: Answer): Answer {
    const { values: _, probed: __, ...others } = hints ?? {};
    return { verdict, hints: hints && this.encoder.hidesValues ? others : hints };
  }

  async #encoded(request: TestRequest, decoded: FileSet, signal: AbortSignal) {
    const { encode, allows } = this.encoder;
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
