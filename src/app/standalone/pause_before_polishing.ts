import type { Verdict } from "../../model/verdict.ts";
import type { Session, TestRequest, Watch } from "../../search/session.ts";

/**
 * Pauses a search at its first fine edit, if `applies` to the best result. The search that follows
 * with the system's headers written in would repeat all the polishing and the last checks.
 */
export class PauseBeforePolishing implements Watch {
  #state: "waiting" | "paused" | "released" = "waiting";

  constructor(
    private readonly inner: Watch,
    private readonly applies: (session: Session) => boolean,
  ) {}

  get isPaused(): boolean {
    return this.#state === "paused" || this.inner.isPaused;
  }

  see(session: Session, request: TestRequest, verdict: Verdict): void {
    this.inner.see(session, request, verdict);
    const { stage = "cutting" } = request.outlook ?? {};
    if (this.#state === "waiting" && stage !== "cutting" && this.applies(session)) {
      this.#state = "paused";
    }
  }

  /** Ends the pause for good, and says whether there was one. */
  release(): boolean {
    const wasPaused = this.#state === "paused";
    this.#state = "released";
    return wasPaused;
  }
}
