import type { Status } from "./status.ts";

/** A problem that the user can mend. It is shown with its cause and way out, and no stack. */
export class Refusal extends Error {
  /** Always `Refusal`. */
  override readonly name = "Refusal";
  /** Lines of evidence, such as what the command printed. */
  readonly details: readonly string[];
  /** The way out. */
  readonly hint: string | undefined;
  /** Without one, this is bad usage or a refused input. */
  readonly status: Status | undefined;

  /** `cause` becomes the message. */
  constructor(
    cause: string,
    more: { details?: readonly string[]; hint?: string; status?: Status } = {},
  ) {
    super(cause);
    this.details = more.details ?? [];
    this.hint = more.hint;
    this.status = more.status;
  }
}
